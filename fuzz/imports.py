"""The targets for the importer's readers. Whatever comes in must be fit to add and to attack with."""

import io
import zipfile
from collections.abc import Iterable

from openpyxl import Workbook

from tests.library.importing.support import assert_can_fight
from tests.library.importing.test_fifth_edition import FORMS
from tests.library.importing.test_workbooks import ROWS, ods, ods_row
from tracker.core.refusal import Refusal
from tracker.library.importing import Report, read_pasted
from tracker.library.importing.converting import report_of
from tracker.library.importing.gathering import Settings, Source, gather
from tracker.library.importing.readers.workbooks import read_workbook
from tracker.reports import imports

OLD_SCHOOL_SEEDS = [
    "Ghoul: AC 6 [13], HD 2* (9hp), Att 2 × claw (1d3 + paralysis), THAC0 18 [+1], ML 9",
    "Name,HD,AC,Attacks,Damage,Morale\nImp,1-1,7,2 claws/1 bite,1d4/1d4/1d6,6\nElk;3+1;13",
    "Character,Player,Class,Level,HP,Toughness\nAnn,Sam,Warrior,3,22,14",
    '[{"name": "Imp", "hit dice": "1/2", "armor class": 14, "attacks": ["bite 1d4"],}]',
    "```statblock\nname: Imp\nac: 5 [14]\nhit_dice: 2d8\nspecial: Regenerates 2hp/round\n```",
]
BLOCK_SEEDS = [text for name, text in FORMS.items() if name.endswith((".md", ".txt"))]
RECORD_SEEDS = [text for name, text in FORMS.items() if name.endswith((".json", ".jsonl"))]


def text(pasted: str) -> None:
    try:
        report = read_pasted(pasted)
    except Refusal:
        return
    _check(report)


def _check(report: Report) -> None:
    imports.details(report)
    for creature in report.creatures[:3]:
        # Here a refusal is a find too.
        assert_can_fight(creature)


def _parts(book: io.BytesIO) -> dict[str, bytes]:
    with zipfile.ZipFile(book) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def _xlsx(rows: Iterable[list[object]]) -> io.BytesIO:
    book, saved = Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(saved)
    return saved


_XLSX, _ODS = _parts(_xlsx(ROWS)), _parts(ods(io.BytesIO(), "".join(map(ods_row, ROWS))))
_PARTS = [(_XLSX, name) for name in _XLSX if "sheet" in name or "workbook" in name] + [(_ODS, "content.xml")]
WORKBOOK_SEEDS = [f"{at}{book[name].decode()}" for at, (book, name) in enumerate(_PARTS)]


def workbook(seed: str) -> None:
    """The first letter picks the part that the rest replaces. A changed archive would fail its checksum."""
    book, name = _PARTS[(ord(seed[:1] or "0") - ord("0")) % len(_PARTS)]
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for part, content in (book | {name: seed[1:].encode()}).items():
            archive.writestr(part, content)
    try:
        gathered = gather([[Source("book", read_workbook(packed.getvalue(), "book"))]], Settings())
    except Refusal:
        return
    _check(report_of(gathered, None))
