"""Places in the order: rolled initiative, manual moves, and who is next."""

import re
from collections.abc import Hashable, Iterator, Sequence

from tracker.core import words
from tracker.core.options import INITIATIVE, SKIP_STUNNED
from tracker.core.refusal import Refusal
from tracker.core.state import Pin
from tracker.core.table import Seat, Table
from tracker.core.text import added, fold

_NUMBERED = re.compile(r"(.*\S) ([0-9]{1,9})")
_DAZES = ("stunned", "surprised", "unconscious")


def split_number(name: str) -> tuple[str, int | None]:
    match = _NUMBERED.fullmatch(name)
    return (match[1], int(match[2])) if match else (name, None)


def kin(who: Seat) -> Hashable:
    """Equal for copies of one creature."""
    return fold(split_number(who.now.name)[0]), who.now.side


def has_gone(who: Seat) -> bool:
    return who.now.went >= who.game.round


def has_acted(who: Seat) -> bool:
    return has_gone(who) and not (who.now.late or who.now.holding)


def stops_at(who: Seat) -> bool:
    """A player always gets their moment, even if only to roll a death save."""
    if who.now.side == "pc":
        return not who.dead
    dazed = any(held.name in _DAZES for held in who.now.conditions)
    return who.able and not (dazed and SKIP_STUNNED.of(who.game))


def to_come(table: Table) -> Iterator[Seat]:
    """Those that `next` will stop at, from now into the next round."""
    yield from (table[number] for number in reversed(table.game.interrupted) if stops_at(table[number]))
    present = table.present
    yield from (who for who in present if not has_gone(who) and stops_at(who))
    yield from (who for who in present if stops_at(who))


def move(who: Seat, other: Seat, after: bool) -> None:
    if who is other:
        raise Refusal(f"{who} cannot go next to themself; name someone else.")
    if not (who.now.present and other.now.present):
        raise Refusal("Someone who has left has no place in the order; `join` them first.")
    _pin(who, other, after)
    who.tell(words.MOVED, where="after" if after else "before", other=other)


def _pin(who: Seat, other: Seat, after: bool) -> None:
    # Ranks end in 0, so these sort just after or before the other's, the latest move nearest.
    count, side, path = other.place
    serial = who.table.serial()
    who.change(pin=Pin(other.id, after, count, side, (*path, 1, -serial) if after else (*path, -1, serial)))


def roll_initiative(table: Table, rollers: Sequence[Seat]) -> None:
    """Gives each their die for this round, or takes it away where initiative is fixed."""
    mode = INITIATIVE.of(table.game)
    if mode == "fixed":
        if any(who.now.init_roll for who in rollers):
            forget_rolls(table)
        return
    groups: dict[Hashable, list[Seat]] = {}
    for who in rollers:
        groups.setdefault(who.now.side == "foe" if mode == "sides" else (kin(who), who.init), []).append(who)
    for group in groups.values():
        face = _side_die(table, group) if mode == "sides" else table.roll("1d6").total
        by_bonus: dict[int, list[Seat]] = {}
        for who in group:
            who.change(init_roll=face)
            by_bonus.setdefault(who.init, []).append(who)
        for bonus, alike in by_bonus.items():
            table.tell(words.INITIATIVE, who=alike, face=face, bonus=added(bonus), total=face + bonus)
    _follow_pins(table, rollers)


def _side_die(table: Table, group: Sequence[Seat]) -> int:
    """A newcomer takes the die that their side has already thrown."""
    is_foe, rolling = group[0].now.side == "foe", {who.id for who in group}
    thrown = (
        who.now.init_roll
        for who in table.present
        if who.id not in rolling and (who.now.side == "foe") == is_foe
    )
    return next(thrown, 0) or table.roll("1d6").total


def forget_rolls(table: Table) -> None:
    rolled = [who for who in table.everyone if who.now.init_roll]
    for who in rolled:
        who.change(init_roll=0)
    _follow_pins(table, rolled)


def _follow_pins(table: Table, rollers: Sequence[Seat]) -> None:
    """A manual place outlasts a new roll: the moved go with the one they were put beside."""
    pins = [(who, who.now.pin) for who in rollers if who.now.pin]
    for who, _ in pins:
        who.change(pin=None)
    for who, pin in sorted(pins, key=lambda pair: abs(pair[1].path[-1])):
        other = table.find(pin.beside)
        if other and other.now.present:
            _pin(who, other, pin.after)


def arrive(table: Table, newcomers: Sequence[Seat]) -> None:
    """Finds newcomers their place in a round under way."""
    if not table.game.round:
        return
    roll_initiative(table, newcomers)
    late = [who for who in newcomers if not has_gone(who) and who.rank < table.game.reached]
    for who in late:
        who.change(went=table.game.round, late=True)
    if late:
        table.tell(words.TOO_LATE, who=late)
