"""Gathers the entries of every source into one report, with each name used once."""

from collections.abc import Iterable, Iterator
from itertools import chain, count, islice
from typing import NamedTuple

from msgspec.structs import replace

from tracker.core import limits, progress
from tracker.core.refusal import Refusal
from tracker.core.text import fold, sanitize
from tracker.library.importing import bounds
from tracker.library.importing.armour import is_bare_descending
from tracker.library.importing.conversion import Converted, convert
from tracker.library.importing.entry import Entry, Reading
from tracker.library.importing.names import shortened
from tracker.library.importing.report import Remark, Report, Scale, cited


class Source(NamedTuple):
    name: str
    readings: Iterable[Reading]


def gather(sources: Iterable[Source], scale: Scale | None) -> Report:
    converted: list[Converted] = []
    skipped: list[Remark] = []
    for source in sources:
        room = bounds.ENTRIES - len(converted) - len(skipped)
        readings: list[Reading] = []
        for reading in islice(source.readings, room + 1):
            progress.pulse()
            readings.append(reading)
        if len(readings) > room:
            raise Refusal(
                f"{readings[-1].place} takes the import past {bounds.ENTRIES:,} entries; import fewer."
            )
        if scale is None:
            _doubt_the_odd_scale([each for each in readings if isinstance(each, Entry)])
        for done, reading in enumerate(readings):
            progress.report(done, len(readings))
            result = convert(reading, sanitize(source.name), scale) if isinstance(reading, Entry) else reading
            if isinstance(result, Remark):
                skipped.append(result)
            else:
                converted.append(result)
    kept = list(_named_apart(converted))
    return Report(
        creatures=tuple(each.creature for each in kept),
        guesses=tuple(Remark(each.place, text) for each in kept for text in each.guesses),
        skipped=tuple(skipped),
        renamed=tuple(Remark(each.place, each.creature.name) for each in kept if each.renamed),
    )


def _doubt_the_odd_scale(entries: list[Entry]) -> None:
    """A bare 10 is ascending by the rule, but among descending numbers it may well be one of them."""
    if any(is_bare_descending(entry.fields.get("ac", "")) for entry in entries):
        for entry in entries:
            if entry.fields.get("ac") == "10" and not entry.fields.keys() & {"aac", "dac"}:
                entry.guesses.append(
                    "Armour class `10` was read as ascending, though others here are descending; "
                    "state the scale if it is too."
                )


def _named_apart(converted: list[Converted]) -> Iterator[Converted]:
    """Drops exact repeats, and renames the entries that only share a name."""
    taken = {fold(each.creature.name) for each in converted}
    firsts: dict[str, tuple[Converted, Iterator[str]]] = {}
    seen: set[tuple[object, ...]] = set()
    for each in converted:
        name, keys = each.creature.name, each.creature.keys
        identity = (fold(name), *keys.items())
        if identity in seen:
            continue
        seen.add(identity)
        if fold(name) not in firsts:
            # A bare number would pass for a count, or for one copy in a fight.
            firsts[fold(name)] = each, (f" (variant {number})" for number in count(2))
            yield each
            continue
        first, variants = firsts[fold(name)]
        level = keys.get("level")
        by_size = [f" {level} HD"] if level and level != first.creature.keys.get("level") else []
        offers = (shortened(name, limits.NAME - len(tail)) + tail for tail in chain(by_size, variants))
        other = next(offer for offer in offers if fold(offer) not in taken)
        taken.add(fold(other))
        guess = f"It differs from its namesake at {first.place}; kept it as {cited(other)}."
        yield each._replace(creature=replace(each.creature, name=other), guesses=[*each.guesses, guess])
