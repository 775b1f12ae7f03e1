"""A combat tracker for Empress and Dominion."""

__version__ = "1.0.0"
