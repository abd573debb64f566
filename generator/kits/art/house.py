"""The colours that make the card games read as one product."""

NIGHT = "#1c2541"
IVORY = "#f6eedc"
GOLD = "#d9a441"
TERRACOTTA = "#b5482a"
TURQUOISE = "#2a9d9b"
