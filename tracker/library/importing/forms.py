"""Decides which form a text is in: by the file's suffix where that says, else by its looks."""

import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path

from tracker.core.text import inert
from tracker.library.importing.entry import NoCreatures, Reading
from tracker.library.importing.json_tree import parse_json
from tracker.library.importing.records import read_records
from tracker.library.importing.stat_lines import read_stat_lines
from tracker.library.importing.statblocks import read_note
from tracker.library.importing.tables import has_header, read_table, split_markdown_tables
from tracker.library.importing.yaml_tree import parse_yaml

_LOOKS_LIKE_JSON = re.compile(r'\s*+(?:\[\s*+)*+\{\s*+["}]|\s*+\[\s*+["\]]')
# Byte-order marks, soft hyphens, zero-width spaces and the end-of-file mark of DOS.
_INVISIBLE = re.compile("[\ufeff\u00ad\u200b\u2060\x1a]")


def read_any_form(text: str, origin: str, file: Path | None = None) -> Iterator[Reading]:
    origin = inert(origin)
    text = _INVISIBLE.sub("", text).replace("\r\n", "\n").replace("\r", "\n")
    text = unicodedata.normalize("NFC", text)
    if not text.strip():
        raise NoCreatures(origin, "It is empty.")
    suffix = file.suffix.lower() if file else ""
    if suffix in (".json", ".jsonc") or _LOOKS_LIKE_JSON.match(text):
        return read_records(parse_json(text, origin), origin)
    if suffix in (".yaml", ".yml"):
        return read_records(parse_yaml(text, origin), origin)
    if suffix in (".csv", ".tsv", ".tab"):
        return read_table(text, origin)
    if statblocks := read_note(text, origin, file.stem if file else ""):
        return iter(statblocks)
    if has_header(text):
        return read_table(text, origin)
    return _read_prose(text, origin)


def _read_prose(text: str, origin: str) -> Iterator[Reading]:
    tables, rest = split_markdown_tables(text, origin)
    lines = read_stat_lines(rest, origin)
    if not tables and not lines:
        raise NoCreatures(
            origin,
            "It has no statblock, no table with a header such as `Name, HD, AC`, "
            "and no stat line such as `Ghoul: AC 6 [13], HD 2, ML 9`.",
        )
    return iter([*tables, *lines])
