"""All that the players may know of a game. Their screen and their export are drawn from this alone."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from tracker.core import conditions, order, pending
from tracker.core.clock import reading
from tracker.core.display import Line, Points
from tracker.core.events import LogLine
from tracker.core.state import Game, Side
from tracker.core.transaction import Actor, Transaction
from tracker.reports import between_fights, sheets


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
    prompts: list[str]
    log: list[LogLine]
    time: str = ""
    """The clock, in words."""
    notices: Sequence[Line] = ()
    """The party's lights, and the timers and notes that the GM has shown."""


def secret(game: Game) -> set[int]:
    return {*game.unseen, *(data.id for data in game.combatants.values() if data.hidden)}


def heard(game: Game, log: Iterable[LogLine]) -> list[LogLine]:
    hidden = secret(game)
    return [
        LogLine(
            line.for_players,
            line.tone if line.for_players == line.text else "plain",
            line.round,
            line.clock,
            nested=line.nested,
        )
        for line in log
        if line.for_players and hidden.isdisjoint(line.about)
    ]


def in_words(who: Actor) -> Line:
    """A foe is badly hurt with half their points or fewer."""
    points = who.rules.points(who)
    if not who.able:
        return [("down", "dim")]
    if points.total is not None and points.maximum_total and 2 * points.total <= points.maximum_total:
        return [(who.rules.view.badly_hurt, "bad")]
    return (
        [("hurt", "warn")] if points.taken or points.total != points.maximum_total else [("unhurt", "good")]
    )


def goes(tx: Transaction) -> Iterator[Actor]:
    """Who seems to be up, then the goes to come. A hidden go passes as a neighbour's, so it leaves no gap."""
    if tx.up is None:
        return
    if tx.up.data.hidden:
        seen = (who for who in tx.present if not who.data.hidden)
        yield from [who for who in seen if order.has_acted(who) and order.stops_at(who)][-1:]
    else:
        yield tx.up
    yield from (who for who in order.to_come(tx) if not who.data.hidden)


def _conditions(who: Actor) -> list[str]:
    """The party's have the time that is left. How long a foe's will last is the GM's secret."""
    left = {
        held.name: conditions.remaining(who, held) for held in who.data.conditions if who.data.side != "foe"
    }
    names = [f"{name} {left.get(name, '')}".strip() for name in conditions.names(who)]
    return [*names, "holding"] if who.data.holding else names


def _row(who: Actor, up: Actor | None) -> Row:
    if who.data.side == "foe":
        return Row(str(who), "foe", who is up, None, in_words(who), _conditions(who))
    return Row(str(who), who.data.side, who is up, sheets.points_of(who), sheets.state(who), _conditions(who))


def project(tx: Transaction, log: Iterable[LogLine]) -> Projection:
    game = tx.game
    seen = [who for who in tx.present if not who.data.hidden]
    up, coming, *_ = [*islice(goes(tx), 2), None, None]
    prompts = [prompt.text(tx) for prompt in pending.prompts(tx) if tx[prompt.who] in seen]
    rows = [_row(who, up) for who in seen]
    return Projection(
        game.round,
        game.clock,
        str(up or ""),
        str(coming or ""),
        rows,
        prompts,
        heard(game, log),
        reading(game),
        between_fights.for_players(tx),
    )
