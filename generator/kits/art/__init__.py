"""Drawings that several kits share."""
