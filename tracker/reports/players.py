"""All that the players may know of a game. Their screen and their export are drawn from this alone."""

from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

from tracker.core import conditions, order, pending
from tracker.core.display import Line, Points
from tracker.core.events import LogLine
from tracker.core.state import Game, Side
from tracker.core.transaction import Actor, Transaction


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
    points = who.rules.points(who)
    if not who.able:
        return [("down", "dim")]
    return (
        [("hurt", "warn")] if points.taken or points.total != points.maximum_total else [("unhurt", "good")]
    )


def _goes(tx: Transaction, seen: list[Actor]) -> list[Actor]:
    """Who seems to be up, and then next. A gap would give a hidden go away, so it passes as a neighbour's."""
    coming = list(islice((who for who in order.to_come(tx) if not who.data.hidden), 2))
    if tx.up is None:
        return []
    if not tx.up.data.hidden:
        return [tx.up, *coming]
    return [who for who in seen if order.has_acted(who) and order.stops_at(who)][-1:] + coming


def _row(who: Actor, up: Actor | None) -> Row:
    names = [*conditions.names(who), *(["holding"] if who.data.holding else [])]
    if who.data.side == "foe":
        return Row(str(who), "foe", who is up, None, in_words(who), names)
    return Row(str(who), who.data.side, who is up, who.rules.points(who), who.rules.view.badges(who), names)


def project(tx: Transaction, log: Iterable[LogLine]) -> Projection:
    game = tx.game
    seen = [who for who in tx.present if not who.data.hidden]
    up, coming, *_ = [*_goes(tx, seen), None, None]
    prompts = [prompt.text(tx) for prompt in pending.prompts(tx) if tx[prompt.who] in seen]
    rows = [_row(who, up) for who in seen]
    return Projection(
        game.round, game.clock, str(up or ""), str(coming or ""), rows, prompts, heard(game, log)
    )
