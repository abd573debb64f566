"""Images for virtual tables and for card printers."""
