"""Modes: what the keys mean just now. They stand in a stack, with the fight at the bottom."""
