"""Tools for testing a game, with any test runner. A failed check raises `AssertionError`."""

from tracker.testing.checks import check_ruleset, play_at_random
from tracker.testing.random_play import random_command
from tracker.testing.scenarios import Play, StoredPlay, read_scenarios, run_scenarios

__all__ = [
    "Play",
    "StoredPlay",
    "check_ruleset",
    "play_at_random",
    "random_command",
    "read_scenarios",
    "run_scenarios",
]
