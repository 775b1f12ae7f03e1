"""Dominion: health and fatigue, wounds, treatments and point-buy characters."""

from tracker.rules.dominion.ruleset import Dominion

DOMINION = Dominion()
