"""Whether skill points can be shared out among the levels that gave them, within each level's limits."""

from collections.abc import Sequence

POINTS_PER_LEVEL = 4
MOST_PER_SKILL = 2
MOST_ON_SAVES = 1
SAVES = ""
"""Stands for all five saves, which share one limit."""

Point = tuple[str, int]
"""What a point was spent on, and how many specialist levels they had then."""


def fit(spent: Sequence[Point], wanted: Sequence[Point]) -> bool:
    """A point comes from any level gained by the time it was spent, so earlier ones may move to make room.

    Points that the GM allowed beyond the limits take up no room.
    """
    points = [*spent, *wanted]
    levels: list[list[int]] = [[] for _ in range(max((level for _, level in points), default=0))]

    def rivals(name: str, held: list[int]) -> list[int]:
        """Those of which one must leave a level, for one more point on `name` to come from it."""
        same = [other for other in held if points[other][0] == name]
        if len(same) >= (MOST_ON_SAVES if name == SAVES else MOST_PER_SKILL):
            return same
        return list(held) if len(held) >= POINTS_PER_LEVEL else []

    def place(index: int, moved: set[int]) -> bool:
        name, gained = points[index]
        for held in levels[:gained]:
            if not rivals(name, held):
                held.append(index)
                return True
        for held in levels[:gained]:
            for other in rivals(name, held):
                if other not in moved:
                    moved.add(other)
                    held[held.index(other)] = index
                    if place(other, moved):
                        return True
                    held[held.index(index)] = other
        return False

    for index in range(len(spent)):
        place(index, {index})
    return all(place(index, {index}) for index in range(len(spent), len(points)))
