"""Draws the kit of Rivals."""
