"""A game as the records that are stored, and a command as the records that it changed."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from msgspec import Raw
from msgspec.json import Decoder, encode
from msgspec.structs import replace

from tracker.core.events import LogLine
from tracker.core.state import Combatant, Game, Tally
from tracker.rules import Sheet

VERSION = 1
ABSENT = b"null"


class Change(NamedTuple):
    kind: str
    id: int
    before: Raw
    after: Raw


CHANGES = Decoder(list[Change])
LOG = Decoder(list[LogLine])
_DECODERS: dict[str, Decoder[Any]] = {
    "header": Decoder(Game[Sheet]),
    "lore": Decoder(dict[str, str]),
    "combatant": Decoder(Combatant[Sheet]),
    "tally": Decoder(Tally),
}


def _header(game: Game) -> Game:
    return replace(game, combatants={}, tallies={}, campaign_data={})


def _changed(kind: str, before: Mapping[int, object], after: Mapping[int, object]) -> Iterator[Change]:
    for number in {**before, **after}:
        old, new = before.get(number), after.get(number)
        if old is not new and old != new:
            yield Change(kind, number, Raw(encode(old)), Raw(encode(new)))


def changes(before: Game, after: Game) -> list[Change]:
    return [
        *_changed("header", {0: _header(before)}, {0: _header(after)}),
        *_changed("lore", {0: before.campaign_data}, {0: after.campaign_data}),
        *_changed("combatant", before.combatants, after.combatants),
        *_changed("tally", before.tallies, after.tallies),
    ]


def patched(game: Game, records: Iterable[tuple[str, int, bytes]]) -> Game:
    parts: dict[str, dict[int, Any]] = {
        "header": {0: game},
        "lore": {0: game.campaign_data},
        "combatant": dict(game.combatants),
        "tally": dict(game.tallies),
    }
    for kind, number, body in records:
        if body == ABSENT:
            parts[kind].pop(number, None)
        else:
            parts[kind][number] = _DECODERS[kind].decode(body)
    combatants, tallies = (dict(sorted(parts[kind].items())) for kind in ("combatant", "tally"))
    header: Game = parts["header"][0]
    return replace(header, combatants=combatants, tallies=tallies, campaign_data=parts["lore"][0])
