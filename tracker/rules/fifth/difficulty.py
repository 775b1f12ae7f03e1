"""How hard a fight is, by the XP budget of the party."""

from collections.abc import Sequence

from tracker.api import Transaction, counted
from tracker.rules.fifth.sheet import Character, plays

GRADES = ("low", "moderate", "high")
BUDGETS = {
    1: (50, 75, 100),
    2: (100, 150, 200),
    3: (150, 225, 400),
    4: (250, 375, 500),
    5: (500, 750, 1_100),
    6: (600, 1_000, 1_400),
    7: (750, 1_300, 1_700),
    8: (1_000, 1_700, 2_100),
    9: (1_300, 2_000, 2_600),
    10: (1_600, 2_300, 3_100),
    11: (1_900, 2_900, 4_100),
    12: (2_200, 3_700, 4_700),
    13: (2_600, 4_200, 5_400),
    14: (2_900, 4_900, 6_200),
    15: (3_300, 5_400, 7_800),
    16: (3_800, 6_100, 9_800),
    17: (4_500, 7_200, 11_700),
    18: (5_000, 8_700, 14_200),
    19: (5_500, 10_700, 17_200),
    20: (6_400, 13_200, 22_000),
}
"""For one character of each level, at each grade."""


def party(tx: Transaction) -> list[Character]:
    return [who for who in tx.present if who.data.side == "pc" and plays(who) and not who.dead]


def budgets(levels: Sequence[int]) -> dict[str, int]:
    return {grade: sum(BUDGETS[level][place] for level in levels) for place, grade in enumerate(GRADES)}


def grade(xp: int, levels: Sequence[int]) -> str:
    """The lowest grade whose budget covers it."""
    return next((name for name, budget in budgets(levels).items() if xp <= budget), "beyond high")


def in_words(xp: int, levels: Sequence[int]) -> str:
    limits = ", ".join(f"{name} {budget:,}" for name, budget in budgets(levels).items())
    return f"Difficulty: {grade(xp, levels)}, at {xp:,} XP. For {counted(len(levels), 'pc')}: {limits}."
