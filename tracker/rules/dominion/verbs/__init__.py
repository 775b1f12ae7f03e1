"""The verbs of Dominion, one module to a group."""
