"""Emblems and patterns that any piece may carry."""
