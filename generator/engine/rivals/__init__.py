"""The Rivals engine."""
