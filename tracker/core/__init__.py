"""Dice, the clock, the order, conditions and abilities. Knows no game."""
