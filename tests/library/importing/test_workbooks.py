"""Workbooks, and the limits on what they unpack to."""

import zipfile
from datetime import date

import pytest
from openpyxl import Workbook

from tests.library.importing.support import gathered
from tracker.core import limits
from tracker.core.refusal import Refusal

ROWS = [["Beasts"], [], ["Name", "HD", "AC"], ["Bear, Cave", 7, "5 [14]"], ["Newt", 0.5, 13.0]]
SPACES = " ".join(
    f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for name in ("office", "table", "text")
)


def xlsx(path, **sheets):
    book = Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name == "Secret" else "visible"
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


def with_shared_texts(path, texts, rows):
    """As Excel saves one: each cell holds the index of its text."""
    with zipfile.ZipFile(xlsx(path, Beasts=[])) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    cells = ("".join(f'<c t="s"><v>{index}</v></c>' for index in row) for row in rows)
    data = "".join(f"<row>{row}</row>" for row in cells)
    parts["xl/worksheets/sheet1.xml"] = f"<worksheet><sheetData>{data}</sheetData></worksheet>"
    items = "".join(f"<si><t>{text}</t></si>" for text in texts)
    parts["xl/sharedStrings.xml"] = f'<sst uniqueCount="{len(texts)}">{items}</sst>'
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return path


def ods_row(cells, repeated=1):
    filled = "".join(
        f'<table:table-cell office:value-type="string"><text:p>{cell}</text:p></table:table-cell>'
        if isinstance(cell, str)
        else f'<table:table-cell office:value-type="float" office:value="{cell}"/>'
        for cell in cells
    )
    empty = '<table:table-cell table:number-columns-repeated="16000"/>'
    return f'<table:table-row table:number-rows-repeated="{repeated}">{filled}{empty}</table:table-row>'


def ods(path, rows):
    table = f'<office:spreadsheet><table:table table:name="Beasts">{rows}</table:table></office:spreadsheet>'
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml",
            f"<office:document-content {SPACES}><office:body>{table}</office:body></office:document-content>",
        )
    return path


def summaries(found):
    return [(each.block.name, each.block.hit_points, each.block.armour) for each in found.blocks]


def test_both_formats_give_the_same_creatures(tmp_path):
    # LibreOffice pads a formatted sheet with a million empty rows.
    padded = "".join(map(ods_row, ROWS)) + ods_row([], 1_048_000)
    for path in (xlsx(tmp_path / "m.xlsx", Beasts=ROWS), ods(tmp_path / "m.ods", padded)):
        found = gathered(path)
        assert summaries(found) == [("Cave Bear", "7d8", 14), ("Newt", "1d4", 13)]
        assert found.blocks[1].place == f"{path.name} row 5 (Newt)"


def test_shared_texts_are_read_and_a_missing_one_is_damage(tmp_path):
    texts = ["Name", "HD", "Imp", "2"]
    assert summaries(gathered(with_shared_texts(tmp_path / "m.xlsx", texts, [[0, 1], [2, 3]]))) == [
        ("Imp", "2d8", None)
    ]
    with pytest.raises(Refusal, match="damaged"):
        gathered(with_shared_texts(tmp_path / "m.xlsx", texts, [[0, 1], [2, 9]]))


def test_every_shown_sheet_is_read_and_the_rest_are_named(tmp_path):
    dated = [["Name", "HD"], ["Imp", date(2024, 1, 1)], ["Orc", date(2024, 1, 2)]]
    found = gathered(
        xlsx(tmp_path / "m.xlsx", About=[["By me"]], Beasts=ROWS, Dated=dated, Secret=ROWS, Empty=[])
    )
    assert [(name, hp) for name, hp, _ in summaries(found)] == [
        ("Cave Bear", "7d8"),
        ("Newt", "1d4"),
        ("Imp", "1d8-1"),
    ]
    places = [each.place.removeprefix("m.xlsx sheet ") for each in found.skipped]
    assert places == ["`Dated` row 3 (Orc)", "`Secret`", "`About`"]


def test_a_workbook_that_unpacks_too_large_is_refused(tmp_path):
    with pytest.raises(Refusal, match="over 20 MB when unpacked"):
        gathered(ods(tmp_path / "m.ods", " " * limits.FILE_BYTES))


def test_a_value_far_out_is_refused_before_the_sheet_is_laid_out(tmp_path):
    book = Workbook()
    book.active["A1"], book.active["ZZ1048576"] = "Name", "x"
    book.save(tmp_path / "m.xlsx")
    for path in (tmp_path / "m.xlsx", ods(tmp_path / "m.ods", ods_row(ROWS[2] * 2, 1_000_000))):
        with pytest.raises(Refusal, match="5,000,000 cells"):
            gathered(path)


def test_text_is_measured_as_often_as_cells_repeat_it(tmp_path):
    long = "x" * 30_000
    books = [
        with_shared_texts(tmp_path / "shared.xlsx", [long], [[0] * 10] * 100),
        ods(tmp_path / "rows.ods", ods_row([long], 1_000)),
        ods(tmp_path / "spaces.ods", ods_row(['<text:s text:c="30000000"/>'])),
    ]
    for path in books:
        with pytest.raises(Refusal, match="over 20 MB when unpacked"):
            gathered(path)
