"""The recap of a fight, as a page."""

from tracker.core.display import Line, Piece
from tracker.reports.recap import Recap
from tracker.ui.views.pages import heading
from tracker.ui.views.text import all_wrapped, joined, table


def recap_lines(told: Recap, width: int) -> list[Line]:
    rows: list[list[Line]] = [[[(title, "dim")] for title in ("", "Over the fight", "Took", "Dealt", "")]]
    for row in told.rows:
        notes: list[Piece] = [
            (row.outcome, "bad"),
            (row.spent and f"spent {row.spent}", "plain"),
            (f"rest: {row.rest}" if row.side != "foe" and row.rest not in ("", "none") else "", "warn"),
        ]
        figures: list[Line] = [[(f"{row.taken:>4}", "plain")], [(f"{row.dealt:>5}", "plain")]]
        story = joined(([note] for note in notes if note[0]), "; ")
        rows.append([[(row.name, "strong")], [(row.spark, row.side)], *figures, story])
    heads, *drawn = table(rows, width)
    lines = [*all_wrapped([[(told.headline, "strong")]], width), [], *heads]
    for title, of_foes in (("The party", False), ("Foes", True)):
        own = [
            line
            for row, some in zip(told.rows, drawn, strict=True)
            if (row.side == "foe") == of_foes
            for line in some
        ]
        lines += [heading(title, width), *own, []] if own else []
    return lines[:-1]
