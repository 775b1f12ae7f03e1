"""Measures a workbook before it is laid out, since a few bytes can stand for a billion cells or letters."""

import io
import re
import zipfile
from collections import Counter
from xml.parsers import expat

from tracker.core import limits, progress
from tracker.core.refusal import Refusal
from tracker.library.importing import bounds

_CELL_NAME = re.compile(r"([A-Za-z]{1,3})(\d{1,9})")
_HOLDS_CELLS = re.compile(rb"<(?:[\w.-]+:)?(?:sheetData|table-row|si)\b")


def check_size(data: bytes, origin: str) -> None:
    too_big = Refusal(f"{origin} is over {limits.FILE_BYTES // 2**20} MB when unpacked; split it.")
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        members = archive.infolist()
        if sum(member.file_size for member in members) > limits.FILE_BYTES:
            raise too_big
        extent, letters = _Extent(origin), _Letters()
        for member in members:
            progress.pulse()
            # Reading fails its checksum if the member is larger than it says.
            content = archive.read(member)
            if _HOLDS_CELLS.search(content):
                _parse(content, extent, letters)
    if letters.total() > limits.FILE_BYTES:
        raise too_big


def _parse(content: bytes, extent: "_Extent", letters: "_Letters") -> None:
    def start(tag: str, attributes: dict[str, str]) -> None:
        extent.start(tag.rpartition(":")[2], attributes)
        letters.start(tag.rpartition(":")[2], attributes)

    parser = expat.ParserCreate()
    parser.buffer_text = True
    parser.StartElementHandler, parser.CharacterDataHandler = start, letters.text
    parser.Parse(content, True)


def _repeats(attributes: dict[str, str], what: str) -> int:
    return max(1, int(attributes.get(f"table:number-{what}-repeated", 1)))


class _Letters:
    """The text of all the cells. An `.xlsx` stores each text once, and an `.ods` counts repeats."""

    def __init__(self) -> None:
        self._shared: list[int] = []
        self._uses: Counter[str] = Counter()
        self._within = ""
        self._repeated = self._rows = self._copies = 0

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        match tag:
            case "si":
                self._within = tag
                self._shared.append(0)
            case "c":
                self._within = "reference" if attributes.get("t") == "s" else ""
            case "table-row":
                self._rows = _repeats(attributes, "rows")
            case "table-cell" | "covered-table-cell":
                self._within, self._copies = "repeat", self._rows * _repeats(attributes, "columns")
                stored = attributes.get("office:string-value", "") + attributes.get("table:formula", "")
                self.text(stored)
            case "s":
                self._repeated += self._copies * abs(int(attributes.get("text:c", 1)))

    def text(self, text: str) -> None:
        if self._within == "si":
            self._shared[-1] += len(text)
        elif self._within == "reference" and text.strip():
            self._uses[text.strip()] += 1
        elif self._within == "repeat":
            self._repeated += self._copies * len(text)

    def total(self) -> int:
        longest = max(self._shared, default=0)
        lengths = {str(index): length for index, length in enumerate(self._shared)}
        return self._repeated + sum(lengths.get(index, longest) * uses for index, uses in self._uses.items())


class _Extent:
    """The rectangles that hold the filled cells of the sheets, from the elements of either format."""

    def __init__(self, origin: str) -> None:
        self._origin = origin
        self._cells_before = self._width = self._height = self._row = self._column = 0

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        match tag:
            case "sheetData" | "table":
                self._cells_before += self._width * self._height
                self._width = self._height = self._row = self._column = 0
            case "row":
                self._row, self._column = int(attributes.get("r", self._row + 1)), 0
            case "c":
                self._move_to(attributes.get("r", ""))
            case "v" | "is":
                self._fill()
            case "table-row":
                self._row += _repeats(attributes, "rows")
                self._column = 0
            case "table-cell" | "covered-table-cell":
                self._column += _repeats(attributes, "columns")
                if any(name.startswith("office:") or name == "table:formula" for name in attributes):
                    self._fill()

    def _move_to(self, name: str) -> None:
        if not name:
            self._column += 1
        elif cell := _CELL_NAME.fullmatch(name):
            self._row, self._column = int(cell[2]), 0
            for letter in cell[1].upper():
                self._column = self._column * 26 + ord(letter) - ord("A") + 1
        else:
            raise ValueError(f"no cell is called {name}")

    def _fill(self) -> None:
        self._width, self._height = max(self._width, self._column), max(self._height, self._row)
        cells = self._cells_before + self._width * self._height
        if self._width > bounds.COLUMNS or self._height > bounds.ROWS or cells > bounds.CELLS:
            raise Refusal(
                f"{self._origin} has a value in row {self._row:,}, column {self._column:,}, which takes it "
                f"past {bounds.COLUMNS:,} columns or {bounds.CELLS:,} cells; delete what lies so far out."
            )
