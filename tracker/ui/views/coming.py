"""Coming up: what falls due in this go and the next ones, soonest first."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from rich.cells import cell_len

from tracker.core import actions, harm, ongoing, order, resting
from tracker.core.clock import MINUTE, ROUND, Rounded, in_turns, rounded
from tracker.core.display import Line, Timer
from tracker.core.state import Condition, Edge, Game
from tracker.core.text import listed, spaced
from tracker.core.transaction import Actor, Transaction
from tracker.reports import between_fights
from tracker.ui.views.text import filled, wrapped

_MOST = 40
_COUNTED_IN_ROUNDS = 2 * MINUTE
_AFTER_EVERY_GO = (2,)
Rounding = Callable[[Game, int], Rounded]


class Due(NamedTuple):
    """Something that will happen. The first three fields sort it."""

    rounds: float
    """How many rounds after this one."""
    rank: tuple[int, ...]
    at_end: bool
    when: str
    who: str
    """Empty where `when` names them already."""
    what: str


def _in_a_go(bearer: Actor, anchor: Actor, edge: Edge, what: str, goes: int = 1, begun: bool = True) -> Due:
    """At an edge of the anchor's next go, or a later one. A go under way counts only if it is `begun`."""
    game = anchor.game
    under_way = anchor.id == game.turn or anchor.id in game.interrupted or anchor.data.holding
    this_round = (under_way and edge == "end" and begun) or not order.has_gone(anchor)
    rounds = goes - 1 if this_round else goes
    if anchor.id == game.turn and not rounds:
        return Due(0, (), True, "This go", str(bearer), what)
    if goes > 1:
        return Due(rounds, anchor.rank, edge == "end", f"Round {game.round + rounds}", str(bearer), what)
    when = f"{anchor}'s next go" if under_way and rounds else f"{anchor}'s go"
    return Due(rounds, anchor.rank, edge == "end", when, "" if anchor is bearer else str(bearer), what)


def _on_the_clock(game: Game, who: str, timer: Timer, rounding: Rounding = rounded) -> Due:
    seconds = max(1, timer.at - game.clock)
    if not game.round or seconds >= _COUNTED_IN_ROUNDS:
        return Due(seconds / ROUND.of(game), (), True, f"In {rounding(game, seconds).words}", who, timer.what)
    # The clock moves as a round ends.
    rounds = (seconds - 1) // ROUND.of(game)
    when = f"End of round {game.round + rounds}" if rounds else "End of round"
    return Due(rounds, _AFTER_EVERY_GO, True, when, who, timer.what)


def _ending(who: Actor, held: Condition) -> Iterator[Due]:
    if held.light and held.ends_at is not None:
        if who.game.round:
            yield _on_the_clock(who.game, str(who), Timer(held.ends_at, f"{held.name} goes out"), in_turns)
    elif held.ends_at is not None:
        yield _on_the_clock(who.game, str(who), Timer(held.ends_at, f"{held.name} ends"))
    elif held.goes:
        yield _in_a_go(
            who, who.tx.find(held.anchor) or who, held.edge, f"{held.name} ends", held.goes, held.armed
        )


def _tasks(tx: Transaction) -> Iterator[Due]:
    for who, task in resting.busy(tx):
        if (left := resting.time_left(who, task)) is not None:
            yield _on_the_clock(tx.game, str(who), Timer(who.clock + left, f"{spaced(task.name)} is done"))


def _each_go(who: Actor) -> Iterator[tuple[Edge, str]]:
    """In the order in which they are played."""
    data, regeneration = who.data, who.data.regeneration
    if regeneration.stopped_by:
        yield "start", f"no regeneration, after {spaced(regeneration.stopped_by)}"
    elif regeneration.points and harm.is_hurt(who):
        yield "start", f"regenerates {regeneration.points}"
    for held in data.conditions:
        if held.damage:
            damage = " + ".join(f"{roll.dice} {spaced(roll.type)}".strip() for roll in held.damage)
            yield "start", f"{held.name}, takes {damage}"
        if held.heal:
            yield "start", f"{held.name}, heals {held.heal}"
    for action in data.actions:
        if action.recharge and actions.is_spent(who, action):
            yield (
                "start",
                f"{spaced(action.name)} is back on {action.recharge}{'-6' if action.recharge < 6 else ''}",
            )
    yield from who.rules.view.each_go(who)
    for held in data.conditions:
        if who.rules.saves and held.ends in who.rules.saves.choices:
            needs = who.rules.saving_throw(who, ongoing.save_to_end(held)).needs
            yield "end", f"{held.ends.title()} save to end {held.name}, needs {needs}"


class Agenda:
    """Remembers what each sheet has coming, since a command changes few of them."""

    def __init__(self) -> None:
        self._known: dict[int, tuple[object, list[Timer], list[tuple[Edge, str]]]] = {}
        self._setting: object = None

    def _of(self, who: Actor) -> Iterator[Due]:
        _, timers, each_go = self._known[who.id]
        yield from (_on_the_clock(who.game, str(who), timer) for timer in timers)
        for edge, what in each_go:
            yield (
                _in_a_go(who, who, edge, what)
                if who.in_fight
                else Due(0, (), False, "Each round", str(who), what)
            )
        for held in who.data.conditions:
            yield from _ending(who, held)

    def due(self, tx: Transaction) -> list[Due]:
        if self._setting != (setting := (tx.game.clock, tx.game.options)):
            self._setting, self._known = setting, {}
        rollers = list(dict.fromkeys(str(tx[roll.who]) for roll in tx.pending.values()))
        found = [Due(-1, (), False, "Now", "", f"{listed(rollers, maximum=6)} must roll")] if rollers else []
        # Out of a fight, the GM's timers and the lights are in a panel of their own.
        if tx.game.round:
            found += (_on_the_clock(tx.game, "", timer) for timer in between_fights.coming_up(tx))
        for number, data in tx.combatants.items():
            known = self._known.get(number)
            if known is None or known[0] is not data:
                who = tx[number]
                known = self._known[number] = data, list(who.rules.view.timers(who)), list(_each_go(who))
            if (known[1] or known[2] or data.conditions) and not tx[number].dead:
                found += self._of(tx[number])
        found += _tasks(tx)
        return sorted(found, key=lambda one: one[:3])


def lines(coming: list[Due], width: int) -> list[Line]:
    """A table where there is room. A time that is too long for its column has a line of its own."""
    if not coming:
        return [[("Nothing falls due.", "dim")]]
    lengths = [cell_len(one.when) for one in coming[:_MOST]]
    column = max((n + 2 for n in lengths if width >= 36 and n <= width // 3), default=1)
    drawn: list[Line] = []
    last = ""
    for one in coming[:_MOST]:
        soon = one.when in ("Now", "This go")
        when: Line = [("" if one.when == last else one.when, "heading" if soon else "dim")]
        what: Line = [(f"{one.who}: " if one.who else "", "plain"), (one.what, "warn")]
        if cell_len(when[0][0]) + 2 > column and when[0][0]:
            drawn.append(when)
            when = []
        drawn += wrapped([*filled(when, column), *what], width, max(2, column))
        last = one.when
    return drawn if len(coming) <= _MOST else [*drawn, [(f"… and {len(coming) - _MOST} later", "dim")]]
