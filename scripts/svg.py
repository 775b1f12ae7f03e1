"""Draws terminal screens as one small SVG, which plays them in turn if there are several."""

from collections.abc import Iterator, Sequence
from html import escape
from itertools import accumulate, groupby
from typing import NamedTuple

from rich.segment import Segment
from rich.style import Style

CELL_WIDTH, CELL_HEIGHT, BASELINE, MARGIN = 9, 18, 14, 10
_FONTS = "Menlo,Consolas,'DejaVu Sans Mono',monospace"


class Frame(NamedTuple):
    """A screen, and how long it stays."""

    lines: Sequence[Sequence[Segment]]
    seconds: float = 0


def _colours(segment: Segment) -> tuple[str, str]:
    style = segment.style or Style()
    ink, paper = (colour.get_truecolor().hex if colour else "" for colour in (style.color, style.bgcolor))
    return (paper, ink) if style.reverse else (ink, paper)


def _shapes(line: Sequence[Segment], background: str) -> Iterator[str]:
    x = 0
    for paper, run in groupby(line, lambda segment: _colours(segment)[1]):
        width = CELL_WIDTH * sum(segment.cell_length for segment in run)
        if paper not in ("", background):
            yield f'<rect x="{x}" width="{width}" height="{CELL_HEIGHT}" fill="{paper}"/>'
        x += width
    column = 0
    for segment in line:
        if text := segment.text.strip():
            start = column + len(segment.text) - len(segment.text.lstrip())
            bold = ' font-weight="bold"' if segment.style and segment.style.bold else ""
            # The stated length keeps the columns straight in whichever font the reader has.
            yield (
                f'<text x="{start * CELL_WIDTH}" y="{BASELINE}" textLength="{len(text) * CELL_WIDTH}" '
                f'fill="{_colours(segment)[0]}"{bold}>{escape(text).replace(" ", chr(0xA0))}</text>'
            )
        column += segment.cell_length


def _animation(frames: Sequence[Frame], width: int) -> str:
    """The frames stand side by side, and the strip jumps from each to the next."""
    *starts, total = accumulate((frame.seconds for frame in frames), initial=0.0)
    steps = "".join(
        f"{100 * start / total:.2f}%{{transform:translateX({-place * width}px)}}"
        for place, start in enumerate(starts)
    )
    return (
        f"@keyframes play{{{steps}}}"
        "@media(prefers-reduced-motion:no-preference)"
        f"{{#strip{{animation:play {total:g}s step-end infinite}}}}"
    )


def draw(frames: Sequence[Frame], title: str) -> str:
    """A line that several frames share is drawn once."""
    first = frames[0].lines
    background = _colours(first[len(first) // 2][0])[1]
    width = CELL_WIDTH * Segment.get_line_length(list(first[0])) + 2 * MARGIN
    height = CELL_HEIGHT * len(first) + 2 * MARGIN
    ids: dict[str, int] = {}
    strip = []
    for place, frame in enumerate(frames):
        strip.append(f'<g transform="translate({place * width + MARGIN} {MARGIN})">')
        for row, line in enumerate(frame.lines):
            if shapes := "".join(_shapes(line, background)):
                strip.append(f'<use href="#l{ids.setdefault(shapes, len(ids))}" y="{row * CELL_HEIGHT}"/>')
        strip.append("</g>\n")
    motion = _animation(frames, width) if len(frames) > 1 else ""
    lines = "".join(f'<g id="l{number}">{shapes}</g>\n' for shapes, number in ids.items())
    # The inner <svg> hides the other frames, even in a window that is wider than the picture.
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}">\n'
        f"<title>{escape(title)}</title>\n"
        f"<style>text{{font-family:{_FONTS};font-size:15px}}{motion}</style>\n"
        f"<defs>\n{lines}</defs>\n"
        f'<rect width="{width}" height="{height}" rx="8" fill="{background}"/>\n'
        f'<svg width="{width}" height="{height}"><g id="strip">\n{"".join(strip)}</g></svg>\n</svg>\n'
    )
