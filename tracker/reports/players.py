"""All that the players may know of a game. Their screen and their export are drawn from this alone."""

from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

from tracker.core import conditions, order
from tracker.core.display import Line, Points
from tracker.core.events import LogLine
from tracker.core.state import Game, Side
from tracker.core.table import Seat, Table


class Row(NamedTuple):
    name: str
    side: Side
    up: bool
    points: Points | None
    """Never a foe's."""
    status: Line
    conditions: list[str]


class Projection(NamedTuple):
    round: int
    clock: int
    up: str
    next: str
    rows: list[Row]
    asks: list[str]
    log: list[LogLine]


def secret(game: Game) -> set[int]:
    return {*game.unseen, *(now.id for now in game.combatants.values() if now.hidden)}


def heard(game: Game, log: Iterable[LogLine]) -> list[LogLine]:
    hidden = secret(game)
    return [
        LogLine(
            line.for_players, line.tone if line.for_players == line.text else "plain", line.round, line.clock
        )
        for line in log
        if line.for_players and hidden.isdisjoint(line.about)
    ]


def in_words(who: Seat) -> Line:
    points = who.rules.points(who)
    if not who.able:
        return [("down", "dim")]
    return [("hurt", "warn")] if points.taken or points.total != points.most_total else [("unhurt", "good")]


def _goes(table: Table, seen: list[Seat]) -> list[Seat]:
    """Who seems to be up, and then next. A gap would give a hidden go away, so it passes as a neighbour's."""
    coming = list(islice((who for who in order.to_come(table) if not who.now.hidden), 2))
    if table.up is None:
        return []
    if not table.up.now.hidden:
        return [table.up, *coming]
    return [who for who in seen if order.has_acted(who) and order.stops_at(who)][-1:] + coming


def _row(who: Seat, up: Seat | None) -> Row:
    names = [*conditions.names(who), *["holding"] * who.now.holding]
    if who.now.side == "foe":
        return Row(str(who), "foe", who is up, None, in_words(who), names)
    return Row(str(who), who.now.side, who is up, who.rules.points(who), who.rules.display.badges(who), names)


def project(table: Table, log: Iterable[LogLine]) -> Projection:
    game = table.game
    seen = [who for who in table.present if not who.now.hidden]
    up, coming, *_ = [*_goes(table, seen), None, None]
    asks = [
        f"{table[ask.who]}'s {ask.why}: needs {ask.needs} on the die"
        for ask in table.asks
        if table[ask.who] in seen
    ]
    rows = [_row(who, up) for who in seen]
    return Projection(game.round, game.clock, str(up or ""), str(coming or ""), rows, asks, heard(game, log))
