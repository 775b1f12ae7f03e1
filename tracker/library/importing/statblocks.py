"""Obsidian notes for the Fantasy Statblocks plugin: `statblock` code blocks, or frontmatter."""

import re
from collections.abc import Iterator
from itertools import takewhile

from tracker.core.refusal import Refusal
from tracker.library.importing import bounds
from tracker.library.importing.entry import Entry, Reading
from tracker.library.importing.labels import HEALTH_FIELDS, field_of
from tracker.library.importing.markup import without_markup
from tracker.library.importing.records import entry_of, has_stats
from tracker.library.importing.report import Remark, cited
from tracker.library.importing.tree import Pairs
from tracker.library.importing.yaml_tree import parse_yaml

_FRONTMATTER = re.compile(r"\s*+---[ \t]*+\n(.*?)^(?:---|\.\.\.)[ \t]*+$", re.DOTALL | re.MULTILINE)
# The margin is that of a callout or a list item.
_OPENING = re.compile(r"([ \t>]*+)(?:`{3,}+|~{3,}+)[ \t]*+statblock\s*+", re.IGNORECASE)
_FENCE = re.compile(r"[ \t>]*+(?:```|~~~)")


def read_note(text: str, origin: str, title: str) -> list[Reading]:
    """The statblocks of a note; none, if it is some other text."""
    head = _FRONTMATTER.match(text)
    head_lines = text.count("\n", 0, head.end()) + 1 if head else 0
    prose: list[str] = []
    readings: list[Reading] = []
    for line, block in _blocks(text.split("\n"), head_lines, prose):
        readings.append(_reading(parse_yaml(block, origin, line + 1), f"{origin} line {line}"))
        if len(readings) > bounds.ENTRIES:
            raise Refusal(f"{origin} has over {bounds.ENTRIES:,} statblocks; split it.")
    properties = _properties(head[1]) if head else {}
    # A block may do no more than show the creature that the frontmatter defines.
    if head and _states_health(properties) and not any(isinstance(each, Entry) for each in readings):
        first_line = text.count("\n", 0, head.start(1)) + 1
        record = parse_yaml(head[1], origin, first_line)
        shown_again = 1 if has_stats(record) else 0
        readings = [_reading(record, f"{origin} line {first_line - 1}"), *readings[shown_again:]]
    if len(readings) == 1 and isinstance(only := readings[0], Entry):
        _complete(only, properties.get("name", "") or title, prose)
    return readings


def _blocks(lines: list[str], start: int, prose: list[str]) -> Iterator[tuple[int, str]]:
    """Each block with the line of its fence. The lines outside them are added to `prose`."""
    numbered = enumerate(lines[start:], start + 1)
    for number, line in numbered:
        if opening := _OPENING.fullmatch(line):
            margin = opening[1]
            inside = takewhile(lambda each: not _FENCE.match(each[1]), numbered)
            yield number, "\n".join(_unindented(each, margin) for _, each in inside)
        elif not line.startswith("#"):
            prose.append(line)


def _unindented(line: str, margin: str) -> str:
    return "" if line.strip() == margin.strip() else line.removeprefix(margin)


def _properties(frontmatter: str) -> dict[str, str]:
    """A glance at the keys, so that another plugin's odd frontmatter need not be valid YAML."""
    pairs = (line.partition(":") for line in frontmatter.split("\n") if line[:1].isalpha())
    return {field_of(key) or key.strip().lower(): value.strip(" \t\"'") for key, _, value in pairs}


def _states_health(properties: dict[str, str]) -> bool:
    return bool(properties.keys() & {"hd", "hp"}) or properties.get("statblock", "").lower() == "true"


def _reading(record: object, place: str) -> Reading:
    if not isinstance(record, Pairs):
        return Remark(place, "The statblock has no keys such as `name:` and `hit_dice:`.")
    entry = entry_of(record, place)
    bases = [value for key, value in record if key in ("monster", "creature", "extends")]
    base = cited(str(bases[0])) if bases else ""
    if base and not HEALTH_FIELDS & entry.fields.keys():
        return Remark(place, f"The statblock only refers to {base}; import the note that defines it.")
    if base:
        entry.guesses.append(f"It builds on {base}; took only the values written here.")
    return entry


def _complete(entry: Entry, title: str, prose: list[str]) -> None:
    """A note with one statblock is about that creature."""
    if title and not {"name", "title"} & entry.fields.keys():
        entry.add("name", title)
        entry.guesses.append(f"The statblock has no name; took the note's, {cited(title)}.")
    entry.add("description", without_markup("\n".join(prose)))
