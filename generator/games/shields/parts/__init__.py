"""Draws the kit of Raise the Shields."""
