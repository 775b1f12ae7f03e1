"""A QR code in half-block characters, two modules to a cell."""

from functools import lru_cache

import segno

from tracker.core.display import Line, Piece

# By whether the upper and the lower module are dark. The tones are white on black in either theme.
# A light cell is white behind too, or the gaps that many terminals leave between lines would stripe the code.
_BLOCKS: dict[tuple[int, int], Piece] = {
    (0, 0): ("█", "qr-light"),
    (1, 0): ("▄", "qr"),
    (0, 1): ("▀", "qr"),
    (1, 1): (" ", "qr"),
}
_MARGINS = (4, 3, 2, 1)


@lru_cache(maxsize=4)
def qr_lines(text: str, width: int, height: int) -> list[Line]:
    """With as much of the standard's margin as fits; or no lines, if the code itself does not."""
    code = segno.make_qr(text, error="L")
    for margin in _MARGINS:
        rows = [list(row) for row in code.matrix_iter(border=margin)]
        if len(rows) <= min(width, 2 * height):
            rows.append([0] * len(rows))  # A code's side is odd.
            pairs = zip(rows[::2], rows[1::2], strict=True)
            return [[_BLOCKS[cell] for cell in zip(*pair, strict=True)] for pair in pairs]
    return []
