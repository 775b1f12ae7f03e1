"""Plays a fight many times by the real rules, to say how it is likely to go."""
