"""Weapons, strikes and defences. They work on any sheet."""

from tracker.rules.blows import escape, rage, tangles
from tracker.rules.blows.options import OPTIONS

CLOCK_RULE = (tangles.CLOCK_RULE, rage.CLOCK_RULE, escape.CLOCK_RULE)
CONDITIONS = ("berserk", "broken-limb", "disarmed", "escaping", "poisoned", "shattered", "tangled", "woozy")

__all__ = ["CONDITIONS", "OPTIONS", "TIMED"]
