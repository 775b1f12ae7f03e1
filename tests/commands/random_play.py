"""Random commands at a table of both of the first two games."""

from tests.cast import CAST
from tracker.testing import random_command

OPENING = (*CAST, "create Sefa specialist=1 mage=1", "create Wynn rules=dominion", "add Pim pc")


def command(tx, random):
    return random_command(tx, random, often=["strike"])
