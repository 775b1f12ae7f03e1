"""Whole pages: the welcome, a full sheet, the recap."""

from collections.abc import Sequence
from itertools import zip_longest

from tracker.core.display import Line, Section, Tone
from tracker.reports.recap import Recap
from tracker.ui.views.bars import Hint
from tracker.ui.views.text import all_wrapped, filled, in_columns

_COLUMN = 37


def welcome(steps: Sequence[Hint], width: int) -> list[Line]:
    rows: list[list[Line]] = [[[(f"  {key}", "accent")], [(what, "plain")]] for key, what in steps]
    return [[], [("  Nobody is here yet. Press:", "strong")], [], *in_columns(rows, width)]


def labelled(rows: Sequence[tuple[str, str]], width: int) -> list[Line]:
    longest = max((len(label) for label, _ in rows), default=0)
    if longest > width * 2 // 5:
        return all_wrapped(([(f"{label}  ", "plain"), (text, "dim")] for label, text in rows), width, 2)
    lines: list[Line] = [[(f"{label:<{longest}}  ", "dim"), (text, "plain")] for label, text in rows]
    return all_wrapped(lines, width, longest + 2)


def sections(parts: Sequence[Section], width: int) -> list[Line]:
    """Side by side where there is room, each under the shortest column so far."""
    count = max(1, min(3, (width + 2) // (_COLUMN + 2)))
    room = (width + 2) // count - 2
    columns: list[list[Line]] = [[] for _ in range(count)]
    for title, rows in parts:
        min(columns, key=len).extend([[(title, "accent")], *labelled(rows, room), []])
    return [
        [piece for cell in cells for piece in filled(cell, room + 2)][:-1]
        for cells in zip_longest(*columns, fillvalue=[])
    ][:-1]


def recap(told: Recap, width: int) -> list[Line]:
    head: list[Line] = [[(title, "dim")] for title in ("", "", "over the fight", "took", "dealt", "")]
    rows = [head]
    for row in told.rows:
        notes: list[tuple[str, Tone]] = [
            (row.outcome, "bad"),
            (row.spent and f"spent {row.spent}", "plain"),
            (f"rest: {row.rest}" if row.side != "foe" and row.rest not in ("", "none") else "", "warn"),
        ]
        story: Line = [
            (f"; {text}" if index else text, tone)
            for index, (text, tone) in enumerate(note for note in notes if note[0])
        ]
        figures: list[Line] = [[(f"{row.taken:>4}", "plain")], [(f"{row.dealt:>5}", "plain")]]
        rows.append(
            [[(row.name, "strong")], [(row.side, row.side)], [(row.spark, row.side)], *figures, story]
        )
    return [*all_wrapped([[(told.headline, "strong")]], width), [], *in_columns(rows, width)]
