"""Empress: hit points below zero, death saves, healing, perils and characters."""

from tracker.rules.empress.ruleset import Empress

EMPRESS = Empress()
