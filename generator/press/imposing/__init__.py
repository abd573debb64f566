"""Cards that were drawn elsewhere, read from pictures or a PDF and made into a deck for the press."""
