"""The verbs of Empress, one module to a group."""
