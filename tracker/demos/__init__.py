"""The scripts of the demos, one for each game."""
