"""Fitting a row's state and conditions into the end of its line."""

import re
from collections.abc import Sequence

from rich.cells import cell_len

from tracker.core.display import Line
from tracker.ui.views.text import joined, padded, width_of

_SHORTEST_WORD = 5
_TIME_LEFT = re.compile(r"(.*?)((?: [0-9]\w*)?)", re.DOTALL)
_MORE: Line = [(" …", "faint")]


def _shortened(remark: Line, cells: int) -> Line:
    """A name loses letters and keeps its time left. A state with marks after it, as of dying, stays whole."""
    if len(remark) != 1 or not (parts := _TIME_LEFT.fullmatch(remark[0][0])):
        return remark
    name, time_left = parts.groups()
    return [(padded(name, min(cells, cell_len(name))) + time_left, remark[0][1])]


def _without_odds(state: Line) -> Line:
    return [piece for place, piece in enumerate(state) if piece[1] != "dim" or not place]


def least_width(state: Line, marks: Sequence[Line], gap: str) -> int:
    """With less room than this, a word is cut."""
    return width_of(joined([_without_odds(state), *marks], gap))


def fitted(state: Line, marks: Sequence[Line], room: int, gap: str) -> Line:
    """The start of every condition tells more than the whole of the first. What is left out leaves a `…`."""
    # With one space between them, `burning` and `torch` would read as one thing.
    joint = gap if len(gap) > 1 else "·"
    whole = joined([state, *marks], joint)
    if width_of(whole) <= room:
        return whole
    # The odds of someone dying give way before their conditions do.
    brief = _without_odds(state)
    remarks = [remark for remark in (brief, *marks) if remark]
    for count in range(len(remarks), 0, -1):
        is_partial = count < len(remarks) or brief != state
        for cells in range(min(room, max(map(width_of, remarks))), _SHORTEST_WORD - 1, -1):
            line = joined([_shortened(remark, cells) for remark in remarks[:count]], joint)
            if is_partial and not line[-1][0].endswith("…"):
                line += _MORE
            if width_of(line) <= room:
                return line
    return whole
