"""The log panel. Only the lines in sight are read and drawn."""

from collections.abc import Iterable

from tracker.core.display import Line
from tracker.core.events import LogLine
from tracker.ui.views.text import wrapped

_GUTTER = 4
_SHORT = 6


def log_lines(newest_first: Iterable[LogLine], width: int, height: int, back: int = 0) -> list[Line]:
    """The last `height + back` lines, or as many as there are."""
    lines: list[Line] = []
    for entry in newest_first:
        # A short log has no room for asides, such as whose go it was.
        if entry.tone == "dim" and height < _SHORT and lines and not back:
            continue
        gutter = f"R{entry.round} " if entry.round else "·"
        lines += reversed(
            wrapped([(f"{gutter:<{_GUTTER}}", "dim"), (entry.text, entry.tone)], width, _GUTTER)
        )
        if len(lines) >= height + back:
            break
    return lines[: height + back][::-1]
