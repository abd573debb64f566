"""Draws the kit of Lost Cities."""
