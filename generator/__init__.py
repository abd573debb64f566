"""Print-and-play kits in Persian and English, checked before they reach paper."""
