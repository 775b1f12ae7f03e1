"""The players' screen, drawn from their projection alone."""

from itertools import islice

from tracker.core.display import Line
from tracker.reports.players import Projection, Row
from tracker.ui.layout import Box, Place, Tile
from tracker.ui.views import bars
from tracker.ui.views.log import backwards
from tracker.ui.views.pane import Painter, Pane, Window, more
from tracker.ui.views.text import in_columns, joined


def _cells(row: Row, width: int) -> list[Line]:
    figure: Line = [(str(row.points), bars.health_tone(row.points))] if row.points else row.status
    held: list[Line] = [[(name, "warn")] for name in row.conditions]
    return [
        [("▶" if row.up else " ", "accent")],
        [(row.name, "strong" if row.up else "plain")],
        [(row.side, row.side)],
        figure,
        bars.points_bar(row.points, min(20, width // 8)) if row.points else [],
        joined([row.status if row.points else [], *held]),
    ]


def tiles(name: str, view: Projection, window: Window, trouble: str, width: int, height: int) -> list[Tile]:
    def order(width: int, height: int) -> Pane:
        if not view.rows:
            return Pane([[], [("  Nobody is here yet.", "dim")]], "Initiative")
        up = next((index for index, row in enumerate(view.rows) if row.up), None)
        shown = window.over(len(view.rows), height, up)
        lines = in_columns([_cells(view.rows[index], width) for index in shown], 10 * width)
        return Pane(
            lines,
            "Initiative" + more(shown, len(view.rows)),
            up - shown.start if up is not None and up in shown else None,
        )

    asked: Line = [(f" {view.prompts[0]} ", "banner")] if view.prompts else []
    painters: dict[str, Painter] = {
        "header": lambda width, _: Pane(
            [bars.heading(name, view.round, view.clock, view.up, view.next, [], width)]
        ),
        "order": order,
        "log": lambda width, height: Pane(
            list(islice(backwards(reversed(view.log), width), height))[::-1], "Log"
        ),
        "banner": lambda *_: Pane([[(trouble, "bad")] if trouble else asked]),
    }
    boxes = Box(0, 0, width, height).rows([1, height - 8, 6, 1])
    return [
        Place(one, box, "round" if box.height > 1 else "bar").filled(painters[one])
        for one, box in zip(painters, boxes, strict=True)
    ]
