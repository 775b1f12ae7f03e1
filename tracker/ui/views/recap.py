"""The recap of a fight, as a page."""

from tracker.core.display import Line, Piece
from tracker.reports.recap import Recap
from tracker.ui.views.pages import heading
from tracker.ui.views.text import all_wrapped, in_columns, joined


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
    # One table, so that the columns of both sides line up. The party comes first in it.
    party = 1 + sum(row.side != "foe" for row in told.rows)
    heads, *table = in_columns(rows, width)
    starts = [n for n, line in enumerate(table) if line[0][1] == "strong"]
    foes_at = starts[party - 1] if party <= len(starts) else len(table)
    lines = [*all_wrapped([[(told.headline, "strong")]], width), [], heads]
    for title, part in (("The party", table[:foes_at]), ("Foes", table[foes_at:])):
        lines += [heading(title, width), *part, []] if part else []
    return lines[:-1]
