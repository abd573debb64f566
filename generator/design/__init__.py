"""Reads and checks design files, card lists and options into frozen values."""
