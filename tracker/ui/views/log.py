"""The log, grouped by round and by go. Only the lines in sight are read and drawn."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from msgspec.structs import replace

from tracker.core import messages
from tracker.core.display import Line
from tracker.core.events import LogLine
from tracker.ui.views.text import padded_name, wrapped

_IS_UP = messages.UP.text.removeprefix("{who}")
_NAMED_FROM = 60
"""A narrower log marks where each go starts, and has no room to name it."""


def is_told(entry: LogLine) -> bool:
    """Whose go it is, and which round, show in the grouping and take no line of their own."""
    is_up = entry.tone == "dim" and entry.text.endswith(_IS_UP)
    return not is_up and entry.text != messages.ROUND.text.format(number=entry.round)


def _rule(words: str, width: int) -> Line:
    return [("── ", "frame"), (words, "accent"), (" " + "─" * (width - len(words) - 4), "frame")]


@lru_cache(maxsize=256)
def _lines(entry: LogLine, opens_go: bool, width: int, named: bool) -> list[Line]:
    names = min(12, width // 8) if named and width >= _NAMED_FROM and entry.round else 0
    indent = "  " if entry.nested else ""
    first: Line
    if names:
        first = [(padded_name(entry.go if opens_go else "", names), "dim"), (" │ " + indent, "frame")]
        later = f"{'':{names}} │  {indent}"
    else:
        first = [(("▸ " if opens_go and entry.go else "  " if entry.nested else "· ") + indent, "dim")]
        later = f"  {indent}"
    text = entry.text.replace(" → ", "\xa0→\xa0")
    head, *rest = wrapped(
        [(text, "dim" if entry.nested and entry.tone == "plain" else entry.tone)], width - len(later)
    )
    continued: list[Line] = [[(later, "frame"), *line] for line in rest]
    return [[*first, *head], *continued]


def _entries(newest_first: Iterable[LogLine], width: int, named: bool) -> Iterator[tuple[list[Line], bool]]:
    """The lines of each entry or heading, and whether it is a detail of the entry before it."""
    entries = filter(is_told, newest_first)
    before = next(entries, None)
    while entry := before:
        before = next(entries, None)
        new_round = before is None or before.round != entry.round
        opens_go = before is None or new_round or (before.go != entry.go and not entry.nested)
        yield _lines(entry, opens_go, width, named), entry.nested
        if new_round and entry.round:
            yield [_rule(f"Round {entry.round}", width)], False
        elif new_round and before:
            yield [_rule("After the fight", width)], False


def backwards(newest_first: Iterable[LogLine], width: int, named: bool = True) -> Iterator[Line]:
    """The lines of the log, from the last to the first. If `named`, each go is headed by whose it is."""
    return (line for lines, _ in _entries(newest_first, width, named) for line in reversed(lines))


def _tidied(newest_first: Iterable[LogLine]) -> Iterator[LogLine]:
    """Only the last entry keeps its plain details, such as each roll of a mob. A `…` marks the others."""
    is_last, folded = True, False
    for entry in filter(is_told, newest_first):
        if entry.fleeting and not is_last:
            continue
        if entry.nested and not is_last and entry.tone in ("plain", "dim"):
            folded = True
        elif entry.nested:
            yield entry
        else:
            yield replace(entry, text=f"{entry.text.removesuffix('.')}\xa0…") if folded else entry
            is_last, folded = is_last and entry.fleeting, False


def latest(newest_first: Iterable[LogLine], width: int, height: int, named: bool = True) -> list[Line]:
    """The last lines. If the last entry is taller than the panel, its start is shown and not its end."""
    shown: list[Line] = []
    is_last = True
    for lines, is_detail in _entries(_tidied(newest_first) if named else newest_first, width, named):
        shown[:0] = lines
        if is_last and is_detail:
            continue
        if is_last and len(shown) > height > 1:
            return [*shown[: height - 1], [(f"  … {len(shown) - height + 1} more lines", "dim")]]
        is_last = False
        if len(shown) >= height:
            break
    return shown[-height:]
