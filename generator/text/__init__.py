"""One pipeline for every script: messages, digits, bidi, shaping and line breaking."""
