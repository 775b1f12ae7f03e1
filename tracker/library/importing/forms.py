"""Decides which form a text is in: by the file's suffix where that says, else by its looks."""

import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path

from tracker.core.refusal import Refusal
from tracker.core.text import sanitize
from tracker.library.importing import bounds
from tracker.library.importing.entry import NoCreatures, Reading
from tracker.library.importing.json_tree import parse_json
from tracker.library.importing.records import read_records
from tracker.library.importing.stat_lines import read_stat_lines
from tracker.library.importing.statblocks import read_note
from tracker.library.importing.tables import has_header, read_table, split_markdown_tables
from tracker.library.importing.yaml_tree import parse_yaml

_LOOKS_LIKE_JSON = re.compile(r'\s*+(?:\[\s*+)*+\{\s*+["}]|\s*+\[\s*+["\]]')
# Byte-order marks, soft hyphens, zero-width spaces, the end-of-file mark of DOS, and terminal colours.
_INVISIBLE = re.compile(r"[\ufeff\u00ad\u200b\u2060\x1a]|\x1b\[[\d;]{0,20}m")
_TYPESET_SPACE = re.compile(r"[\u00a0\u2002\u2003\u2009\u202f\f]")
_FULL_WIDTH = re.compile("[０-９（）]+")
# Copying from a chat or a web page brings the code fence along.
_FENCED = re.compile(r"(\s*+)```(?:json|csv|tsv|ya?ml|text)?(\n[^`]*+)```\s*+")


def read_any_form(text: str, origin: str, file: Path | None = None) -> Iterator[Reading]:
    origin, text = sanitize(origin), _tidied(text)
    if not text.strip():
        raise NoCreatures(origin, "It is empty; check that the bestiary was saved or copied.")
    if text.count("\n") > bounds.ROWS:
        raise Refusal(f"{origin} has over {bounds.ROWS:,} lines; split it.")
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
    if len(text) > bounds.STAT_TEXT or text.count("\n") > bounds.STAT_LINES:
        raise Refusal(
            f"{origin} has over {bounds.STAT_TEXT:,} characters or {bounds.STAT_LINES:,} lines; split it."
        )
    tables, rest = split_markdown_tables(text, origin)
    lines = read_stat_lines(rest, origin)
    if not tables and not lines:
        raise NoCreatures(
            origin,
            "It has no statblock, no table with a header such as `Name, HD, AC`, "
            "and no stat line such as `Ghoul: AC 6 [13], HD 2, ML 9`.",
        )
    return iter([*tables, *lines])


def _tidied(text: str) -> str:
    text = _TYPESET_SPACE.sub(" ", _INVISIBLE.sub("", text)).replace("\r\n", "\n").replace("\r", "\n")
    text = _FULL_WIDTH.sub(lambda sign: unicodedata.normalize("NFKC", sign[0]), text)
    fenced = _FENCED.fullmatch(text)
    return unicodedata.normalize("NFC", fenced[1] + fenced[2] if fenced else text)
