"""Workbooks (`.xlsx`, `.ods`), in which each sheet may hold a table."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from datetime import date
from xml.parsers import expat

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from tracker.core import limits, progress
from tracker.core.refusal import Refusal
from tracker.library.importing import bounds
from tracker.library.importing.entry import NoCreatures, Reading
from tracker.library.importing.readers.tables import read_rows
from tracker.library.importing.report import Remark, cited, clipped, one_line

_CELL_NAME = re.compile(r"([A-Za-z]{1,3})(\d{1,9})")
_BROKEN = (
    zipfile.BadZipFile,
    zlib.error,
    expat.ExpatError,
    CalamineError,
    EOFError,
    RuntimeError,
    ValueError,
    OSError,
)


def read_workbook(data: bytes, origin: str) -> Iterator[Reading]:
    try:
        sheets, hidden = _sheets(data, origin)
    except _BROKEN as error:
        raise Refusal(
            f"{origin} is damaged, has a password, or is no .xlsx or .ods workbook "
            f"({clipped(one_line(str(error)), 60)}); save it again, or as CSV."
        ) from error
    passed = [
        Remark(f"{origin} sheet {cited(name)}", "It is hidden; show it to import it.") for name in hidden
    ]
    found = False
    for name, rows in sheets.items():
        place = f"{origin} sheet {cited(name)}" if len(sheets) > 1 else origin
        numbered = ((number, [_text(cell) for cell in row]) for number, row in enumerate(rows, 1))
        try:
            yield from read_rows(numbered, place, "row")
            found = True
        except NoCreatures as nothing:
            passed += [nothing.remark] if rows else []
    if not found:
        raise NoCreatures(
            origin, "No sheet that is shown has a header such as `Name, HD, AC` above some creatures."
        )
    yield from passed


def _sheets(data: bytes, origin: str) -> tuple[dict[str, list[list[object]]], list[str]]:
    _check_size(data, origin)
    sheets: dict[str, list[list[object]]] = {}
    hidden: list[str] = []
    with CalamineWorkbook.from_filelike(io.BytesIO(data)) as book:
        for sheet in (each for each in book.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet):
            progress.pulse()
            if sheet.visible == SheetVisibleEnum.Visible:
                rows = book.get_sheet_by_name(sheet.name).to_python(skip_empty_area=False)
                sheets[sheet.name] = [list(row) for row in rows]
            else:
                hidden.append(sheet.name)
    return sheets, hidden


def _text(cell: object) -> str:
    if isinstance(cell, date):
        return cell.isoformat()[:10]
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell).strip()


def _check_size(data: bytes, origin: str) -> None:
    """Measures the workbook before it is laid out, since a few bytes can stand for a billion cells."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        members = archive.infolist()
        if sum(member.file_size for member in members) > limits.FILE_BYTES:
            raise Refusal(f"{origin} is over {limits.FILE_BYTES // 2**20} MB when unpacked; split it.")
        extent = _Extent(origin)
        for member in members:
            progress.pulse()
            # Reading fails its checksum if the member is larger than it says.
            content = archive.read(member)
            if re.search(rb"<(?:\w+:)?(?:sheetData|table-row)\b", content):
                parser = expat.ParserCreate()
                parser.StartElementHandler = extent.see
                parser.Parse(content, True)


class _Extent:
    """The rectangles that hold the filled cells of the sheets, from the elements of either format."""

    def __init__(self, origin: str) -> None:
        self._origin = origin
        self._cells_before = self._width = self._height = self._row = self._column = 0

    def see(self, tag: str, attributes: dict[str, str]) -> None:
        match tag.rpartition(":")[2]:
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
                self._row += max(1, int(attributes.get("table:number-rows-repeated", 1)))
                self._column = 0
            case "table-cell" | "covered-table-cell":
                self._column += max(1, int(attributes.get("table:number-columns-repeated", 1)))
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
