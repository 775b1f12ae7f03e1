"""Conditions: those that count goes, those that run on the clock, and those that last until cleared."""

from collections.abc import Callable, Iterator

from msgspec.structs import replace

from tracker.core import limits, words
from tracker.core.clock import ROUND, Span, brief, roughly
from tracker.core.refusal import Refusal
from tracker.core.sheet import Affliction
from tracker.core.state import Condition, Edge
from tracker.core.sums import bracketed
from tracker.core.table import Seat, Table
from tracker.core.text import counted, listed

COMMON = (
    *("asleep", "blessed", "blinded", "burning", "charmed", "confused", "cursed", "dazzled", "deafened"),
    *("frightened", "grappled", "hasted", "invisible", "paralyzed", "prone", "restrained", "silenced"),
    *("slowed", "stunned", "surprised", "unconscious"),
)


def _describes(name: str) -> bool:
    """Whether one *is* it, as with prone, rather than *has* it, as with a curse."""
    return (
        name in COMMON or name.endswith(("ed", "ing", "zy", "berserk")) or name.startswith(("on ", "out-of-"))
    )


def find(who: Seat, name: str) -> Condition | None:
    return next((held for held in who.now.conditions if held.name == name), None)


def clear(who: Seat, name: str) -> None:
    """Ends a condition, or anything else of that name that ails them."""
    if name in who.rules.curable(who):
        who.rules.cure(who, name)
    elif not find(who, name):
        causes = bracketed(listed(who.rules.curable(who), "or"))
        raise Refusal(
            f"That comes from something lasting: `restore` the attribute, or `cure` the cause{causes}."
        )
    end(who, name)


def names(who: Seat) -> list[str]:
    return list(dict.fromkeys([*(held.name for held in who.now.conditions), *who.rules.ailments(who)]))


def put(who: Seat, condition: Condition) -> None:
    """Gives or replaces a condition without a word."""
    held = who.now.conditions
    if find(who, condition.name):
        who.change(conditions=tuple(condition if one.name == condition.name else one for one in held))
    elif len(held) >= limits.LIST:
        raise Refusal(f"{who} has {limits.LIST} conditions already; clear one first.")
    else:
        who.change(conditions=(*held, condition))


def afflict(who: Seat, affliction: Affliction) -> None:
    condition = affliction.condition
    if affliction.seconds is not None:
        condition = replace(condition, ends_at=who.clock + affliction.seconds)
    condition = _refitted(who, condition)
    put(who, condition)
    # The players never hear an anchor, who may be hidden.
    who.tell(
        words.ANCHORED if _is_anchored(condition) else words.CONDITION,
        has="is" if _describes(condition.name) else "has",
        name=condition.name,
        length=_length(who, condition),
    )
    fall_due(who)


def for_span(table: Table, condition: Condition, span: Span) -> Affliction:
    """Rounds count the bearer's goes; any other unit runs on the clock."""
    if span.unit != "r":
        return Affliction(condition, table.seconds(span))
    rounds = table.seconds(span) // ROUND.of(table.game)
    return Affliction(replace(condition, goes=rounds), None if rounds else 0)


def give(
    who: Seat, name: str, seconds: int | None = None, source: Seat | None = None, note: str = ""
) -> None:
    afflict(who, Affliction(Condition(name, source=source.id if source else None, note=note), seconds))


def end(who: Seat, name: str, ran_out: bool = False) -> None:
    """Ends a condition, if it is held, and says so."""
    if find(who, name):
        who.change(conditions=tuple(held for held in who.now.conditions if held.name != name))
        who.tell(
            words.CONDITION_ENDS if _describes(name) else words.THING_ENDS,
            name=name,
            ends="runs out" if ran_out else "ends",
        )


def _expire(who: Seat, condition: Condition) -> None:
    end(who, condition.name, ran_out=True)
    if condition.then:
        give(who, *condition.then)


def due(who: Seat) -> Iterator[int]:
    return (held.ends_at for held in who.now.conditions if held.ends_at is not None)


def fall_due(who: Seat) -> None:
    for held in who.now.conditions:
        if held.ends_at is not None and held.ends_at <= who.clock:
            _expire(who, held)


def count_go(anchor: Seat, edge: Edge) -> None:
    """At the start or the end of a go, counts down whatever waits for it."""
    table = anchor.table
    counting = [
        (table[bearer.id], held)
        for bearer in table.combatants.values()
        for held in bearer.conditions
        if held.goes and held.ends_at is None and (held.anchor or bearer.id) == anchor.id
    ]
    for bearer, held in sorted(counting, key=lambda pair: pair[0].rank):
        if held.edge == "end" and edge == "start":
            put(bearer, replace(held, armed=True))
        elif held.edge == edge and (held.armed or edge == "start"):
            if held.goes == 1:
                _expire(bearer, held)
            else:
                put(bearer, replace(held, goes=held.goes - 1, armed=False))


def refit(table: Table) -> None:
    """Moves counts of goes onto or off the clock, as a fight or someone's part in it starts or ends."""
    for who in table.everyone:
        _rework(who, _refitted)


def _rework(who: Seat, rework: Callable[[Seat, Condition], Condition]) -> None:
    reworked = tuple(rework(who, held) for held in who.now.conditions)
    if reworked != who.now.conditions:
        who.change(conditions=reworked)


def _refitted(who: Seat, held: Condition) -> Condition:
    if not held.goes:
        return held
    anchor = who.table.find(held.anchor)
    if held.anchor is not None and not (anchor and anchor.now.present):
        held = replace(held, anchor=None, armed=False)
    length = ROUND.of(who.game)
    if who.in_fight and held.ends_at is not None:
        return replace(held, goes=max(1, -((who.clock - held.ends_at) // length)), ends_at=None)
    if not who.in_fight and held.ends_at is None:
        return replace(held, armed=False, ends_at=who.clock + held.goes * length)
    return held


def _until(who: Seat, held: Condition) -> str:
    anchor = who.table.find(held.anchor) or who
    return f"the {held.edge} of {anchor}'s {'' if held.armed else 'next '}go"


def _is_anchored(held: Condition) -> bool:
    return held.anchor is not None or held.edge == "start"


def _length(who: Seat, held: Condition) -> str:
    note = f" ({held.note})" if held.note else ""
    if _is_anchored(held):
        return f"{note} until {_until(who, held)}"
    if held.goes:
        return f"{note} for {counted(held.goes, 'round')}"
    return note if held.ends_at is None else f"{note} for {brief(held.ends_at - who.clock)}"


def remaining(who: Seat, held: Condition) -> str:
    """Short enough for a row: `2r`, `10m`."""
    if held.ends_at is not None:
        return brief(held.ends_at - who.clock).split()[0]
    return f"{held.goes}r" if held.goes and not _is_anchored(held) else ""


def ending(who: Seat, held: Condition) -> tuple[int | None, str]:
    """About when it ends, for sorting, and that in words."""
    if held.ends_at is not None:
        return held.ends_at, f"ends in {roughly(who.game, held.ends_at - who.clock)}"
    if not held.goes:
        return None, ""
    at = who.clock + held.goes * ROUND.of(who.game)
    if _is_anchored(held):
        return at, f"ends at {_until(who, held)}"
    return (
        at,
        "ends with this go" if held.armed and held.goes == 1 else f"ends in {counted(held.goes, 'round')}",
    )


def bearers(table: Table, name: str) -> list[tuple[Seat, Condition]]:
    """Everyone with this condition, in the order."""
    found = [
        (table[now.id], held)
        for now in table.combatants.values()
        for held in now.conditions
        if held.name == name
    ]
    return sorted(found, key=lambda pair: pair[0].rank)
