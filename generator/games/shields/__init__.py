"""Raise the Shields."""
