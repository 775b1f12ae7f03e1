"""The players' screen, drawn from their projection alone."""

from tracker.core.display import Line
from tracker.reports.players import Projection, Row
from tracker.ui.views import bars
from tracker.ui.views.log import log_lines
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


def painters(name: str, view: Projection, window: Window, trouble: str) -> dict[str, Painter]:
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
    return {
        "header": lambda width, _: Pane(
            [bars.heading(name, view.round, view.clock, view.up, view.next, [], width)]
        ),
        "order": order,
        "log": lambda width, height: Pane(log_lines(reversed(view.log), width, height), "Log"),
        "banner": lambda *_: Pane([[(trouble, "bad")] if trouble else asked]),
    }
