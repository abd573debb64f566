"""The lost places. A module gives the three `SCENES` in which its journey arrives."""
