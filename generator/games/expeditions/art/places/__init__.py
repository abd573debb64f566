"""One scene for each suit. A module gives the `HOURS` that its journey passes through, and `paint`."""
