"""Solo endgames with printed rolls and exactly one answer."""
