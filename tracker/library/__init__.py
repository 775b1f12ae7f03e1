"""Creatures and encounters to add to a fight, and their importers."""
