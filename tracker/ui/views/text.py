"""Fitting lines of toned text into cells. Wide characters count as two."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from rich.cells import cell_len, chop_cells, set_cell_size

from tracker.core.display import Line, Tone

_SOLID = {"caret", "banner", "qr", "qr-light"}
_WORDS = re.compile(r" +|[^ ]+")


def width_of(line: Line) -> int:
    whole = "".join([text for text, _ in line])
    return len(whole) if whole.isascii() and whole.isprintable() else cell_len(whole)


def padded(text: str, width: int) -> str:
    if cell_len(text) > width > 0:
        return set_cell_size(text, width - 1) + "…"
    return set_cell_size(text, max(0, width))


def padded_name(name: str, width: int) -> str:
    """A copy keeps its number, and loses letters before it."""
    stem, _, number = name.rpartition(" ")
    if cell_len(name) > width > len(number) + 2 and stem and number.isdecimal():
        return f"{padded(stem, width - len(number) - 1)} {number}"
    return padded(name, width)


def clipped(line: Line, width: int) -> Line:
    if width_of(line) <= width:
        return line
    kept: Line = []
    for text, tone in line:
        if cell_len(text) >= width:
            return [*kept, (set_cell_size(text, max(0, width - 1)) + "…", tone)]
        kept.append((text, tone))
        width -= cell_len(text)
    return kept


def filled(line: Line, width: int) -> Line:
    spare = width - width_of(line)
    if spare < 0:
        line = clipped(line, width)
        spare = width - width_of(line)
    return [*line, (" " * spare, "plain")]


def merged(line: Line) -> Line:
    """The same to the eye, in fewer pieces. Everything that draws a line pays by the piece."""
    pieces: Line = []
    for text, tone in line:
        if pieces and (
            tone == pieces[-1][1] or (not text.strip() and _SOLID.isdisjoint((tone, pieces[-1][1])))
        ):
            pieces[-1] = (pieces[-1][0] + text, pieces[-1][1])
        elif text:
            pieces.append((text, tone))
    return pieces


def _wrapped_simply(text: str, tone: Tone, width: int, indent: int) -> list[Line] | None:
    """Most of the log is of one tone, with narrow letters and short words. Anything else gives None."""
    if cell_len(text) != len(text) or "  " in text or text.startswith(" "):
        return None
    lines: list[Line] = []
    margin: Line = []
    room = width
    while len(text) > room:
        gap = text.rfind(" ", 0, room + 1)
        if gap < 0:
            return None
        lines.append([*margin, (text[:gap], tone)])
        text, margin, room = text[gap + 1 :], [(" " * indent, "plain")], width - indent
    return [*lines, [*margin, (text, tone)]] if text else lines


def wrapped(line: Line, width: int, indent: int = 0) -> list[Line]:
    """Lines after the first are indented."""
    if width_of(line) <= width or width <= indent + 1:
        return [line]
    if len(line) == 1 and (simply := _wrapped_simply(*line[0], width, indent)):
        return simply
    lines: list[Line] = [[]]
    used = 0
    pieces = ((piece, tone) for text, tone in line for piece in _WORDS.findall(text))
    for is_gap, run in groupby(pieces, key=lambda piece: piece[0].startswith(" ")):
        word: Line = list(run)
        if is_gap:
            lines[-1].append((" " * max(0, min(width_of(word), width - used)), word[0][1]))
            used += width_of(word)
            continue
        too_long = width_of(word) > width - indent
        parts: list[Line] = (
            [[(bit, tone)] for text, tone in word for bit in chop_cells(text, width - indent)]
            if too_long
            else [word]
        )
        for part in parts:
            if used + width_of(part) > width:
                lines.append([(" " * indent, "plain")])
                used = indent
            lines[-1] += part
            used += width_of(part)
    return lines


def all_wrapped(lines: Iterable[Line], width: int, indent: int = 0) -> list[Line]:
    return [piece for line in lines for piece in wrapped(line, width, indent)]


def joined(parts: Iterable[Line], joint: str = "  ", tone: Tone = "dim") -> Line:
    line: Line = []
    for part in filter(None, parts):
        line += [(joint, tone), *part] if line else part
    return line


def unbroken(text: str) -> str:
    return text.replace(" ", "\xa0")


def table(rows: Sequence[Sequence[Line]], width: int, wrap: bool = True) -> Iterator[list[Line]]:
    """The lines of each row. Columns are as wide as they need, and the last one may `wrap` under itself."""
    widths = [min(max(map(width_of, cells)), width // 3) for cells in zip(*rows, strict=True)][:-1]
    for *cells, last in rows:
        start = [
            piece
            for cell, room in zip(cells, widths, strict=True)
            if room
            for piece in (*filled(cell, room), ("  ", "plain"))
        ]
        first, *more = wrapped(last, width - width_of(start)) if wrap else [last]
        later: list[Line] = [[(" " * width_of(start), "plain"), *line] for line in more]
        yield [[*start, *first], *later]


def in_columns(rows: Sequence[Sequence[Line]], width: int, wrap: bool = True) -> list[Line]:
    return [line for row in table(rows, width, wrap) for line in row]
