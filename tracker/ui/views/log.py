"""The log, grouped by round and by go. Only the lines in sight are read and drawn."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from tracker.core import messages
from tracker.core.display import Line
from tracker.core.events import LogLine
from tracker.ui.views.text import padded, wrapped

_IS_UP = messages.UP.text.removeprefix("{who}")
_GUTTER_FROM = 60
"""A narrower log marks where each go starts, and has no room to name it."""


def _is_round(entry: LogLine) -> bool:
    return entry.text == messages.ROUND.text.format(number=entry.round)


def is_told(entry: LogLine) -> bool:
    """Whose go it is, and which round, show in the grouping and take no line of their own."""
    return not (entry.tone == "dim" and entry.text.endswith(_IS_UP)) and not _is_round(entry)


def rule(words: str, width: int) -> Line:
    return [("── ", "frame"), (words, "accent"), (" " + "─" * (width - len(words) - 4), "frame")]


@lru_cache(maxsize=256)
def _entry(entry: LogLine, opens_go: bool, width: int) -> list[Line]:
    names = min(12, width // 7) if width >= _GUTTER_FROM else 0
    start: Line = [(padded(entry.go if opens_go else "", names), "dim")]
    first: Line
    later: Line
    if not entry.round:
        first, later = [("· ", "faint")], [("  ", "plain")]
    elif names:
        first, later = [*start, (" │ ", "frame")], [(" " * names + " │  ", "frame")]
    else:
        first, later = [("▸ " if opens_go else "  ", "dim")], [("  ", "plain")]
    indent = names + 4 if entry.round and names else 2
    if entry.nested:
        first, later, indent = [*first, ("  ", "plain")], [*later, ("  ", "plain")], indent + 2
    head, *rest = wrapped([(entry.text, entry.tone)], width - indent)
    return [[*first, *head], *([*later, *line] for line in rest)]


def backwards(newest_first: Iterable[LogLine], width: int) -> Iterator[Line]:
    """The lines of the log, from the last to the first."""
    entries = filter(is_told, newest_first)
    before = next(entries, None)
    while entry := before:
        before = next(entries, None)
        new_round = before is None or before.round != entry.round
        yield from reversed(_entry(entry, before is None or new_round or before.go != entry.go, width))
        if new_round and entry.round:
            yield rule(f"Round {entry.round}", width)
        elif new_round and before:
            yield rule("After the fight", width)
