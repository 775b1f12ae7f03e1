"""Stat blocks with a column for each kind of a creature, as rule books print their bears."""

import re
from itertools import groupby

from tracker.library.importing.entry import Entry
from tracker.library.importing.labels import field_of
from tracker.library.importing.names import is_title
from tracker.library.importing.readers.stat_marks import marks_in
from tracker.library.importing.report import cited

# More than a page could hold is not such a block.
_MOST_ABREAST, _MOST_ROWS = 12, 40
# A PDF keeps only a space between columns. `3 + 1`, `bite or 1 sting` and `(1d4 + 1 hp)` are one value.
_GAP = re.compile(r"(?<![,:+×/–-])(?<!\bor)(?<!\bto)(?<!\band) (?=-?[\d½])(?![^()]{0,40}\))")


def split_side_by_side(text: str, origin: str) -> tuple[list[Entry], str]:
    """The creatures in such blocks, and the text with those blocks blanked out."""
    entries: list[Entry] = []
    lines = text.split("\n")
    filled = [(index, _row(line)) for index, line in enumerate(lines) if line]
    above: list[int] = []
    for labelled, group in groupby(filled, key=lambda each: each[1] is not None):
        members = list(group)
        indices = [index for index, _ in members]
        if not labelled:
            above = indices[-2:]
            continue
        rows = [row for _, row in members if row]
        width = _width(rows) if len(rows) <= _MOST_ROWS else 1
        names = _names(lines[above[-1]], width) if above and 1 < width <= _MOST_ABREAST else []
        if not names:
            continue
        heading = lines[above[0]].removeprefix("# ") if len(above) == 2 else ""
        family = heading if is_title(heading) and heading[-1] not in ".:" else ""
        place = f"{origin} line {above[-1] + 1}"
        entries += (_column(rows, names, column, family, place) for column in range(width))
        for index in [*(above if family else above[-1:]), *indices]:
            lines[index] = ""
    return entries, "\n".join(lines)


def _row(line: str) -> tuple[str, str] | None:
    """The label and values of a line such as `Hit Dice: 4 5`."""
    mark = next(marks_in(line[:100]), None)
    if mark is None or mark.start or not re.search(r"[:\t]", line[: mark.end]):
        return None
    return mark.label, line[mark.end :]


def _cells(values: str) -> list[str]:
    return re.split(r" ?\t\s*", values) if "\t" in values else _GAP.split(values)


def _width(rows: list[tuple[str, str]]) -> int:
    """How many creatures stand abreast: as many as there are both hit dice and armour classes."""
    stats = [_cells(values) for label, values in rows if field_of(label) in ("hd", "ac")]
    numeric = all(re.match(r"[-–]?[\d½][^:]*$", cell) for cells in stats for cell in cells)
    return len(stats[0]) if len(stats) == 2 and len(stats[0]) == len(stats[1]) and numeric else 1


def _names(line: str, width: int) -> list[str]:
    names = _cells(line) if "\t" in line else line.split()
    return names if len(names) == width else []


def _column(rows: list[tuple[str, str]], names: list[str], column: int, family: str, place: str) -> Entry:
    entry = Entry(place)
    name = names[column]
    entry.add("name", name if family.casefold() in name.casefold() else f"{family}, {name}")
    entry.guesses.append(f"Took it from column {column + 1} of {len(names)} side by side.")
    for label, values in rows:
        cells = _cells(values)
        entry.add(label, cells[column] if len(cells) == len(names) else values)
        if len(cells) not in (1, len(names)) and field_of(label):
            entry.guesses.append(f"{cited(label)} does not divide into {len(names)} columns; took all of it.")
    return entry
