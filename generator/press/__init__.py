"""Puts a kit's parts on paper, and writes them to disk."""
