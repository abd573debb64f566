"""The Lost Cities engine."""
