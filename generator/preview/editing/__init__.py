"""Changing a design on the page. A draft is a list of edits, laid over the design file's own text."""
