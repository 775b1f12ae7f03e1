"""Bringing combatants into the game, from keys and from the library."""

from collections.abc import Callable, Mapping

from tracker.commands import keys
from tracker.core import limits, order, roster, words
from tracker.core.dice import Dice
from tracker.core.refusal import Refusal
from tracker.core.sheet import SheetRules
from tracker.core.table import FirstRoll, Seat, Table
from tracker.core.text import fold, listed
from tracker.core.values import Values
from tracker.library.creature import Creature
from tracker.library.shelf import Shelf
from tracker.rules import GAMES, RULES

_GIVE_POINTS = {key.name for rules in GAMES.values() for key in rules.keys if key.gives_points}


def rules_of(creature: Creature) -> SheetRules:
    return GAMES[RULES.kind.read(creature.keys.get("rules", RULES.default))]


def rules_for(table: Table, given: Mapping[str, str]) -> SheetRules:
    return GAMES[RULES.kind.read(given["rules"]) if "rules" in given else RULES.of(table.game)]


def look_up(
    table: Table, read_shelf: Callable[[], Shelf], name: str, given: Mapping[str, str]
) -> Creature | None:
    """The entry that a newcomer starts from, if the keys given would fit its sheet."""
    wanted, has_points = rules_for(table, given), bool(_GIVE_POINTS & given.keys())
    try:
        shelf = read_shelf()
    except Refusal as refusal:
        if not has_points:
            raise
        table.tell(words.WARNING, text=f"Not looked up in the library: {refusal}")
        return None
    found = [shelf.creatures[fold(name)]] if fold(name) in shelf.creatures else []
    if not found and not has_points:
        singular = shelf.creatures.get(fold(name).removesuffix("s"))
        found = shelf.starting(name) or ([singular] if singular else [])
    own_keys = {key.name for key in wanted.keys} & given.keys()
    for creature in sorted(found, key=lambda creature: rules_of(creature) is not wanted):
        if rules_of(creature) is wanted or not ("rules" in given or own_keys):
            return creature
    return None


def starting_from(entry: Creature, given: Mapping[str, str]) -> Creature:
    return Creature(entry.name, {**entry.keys, "rules": rules_of(entry).name, **given}, entry.source)


def how_many(table: Table, count: Dice | None) -> int:
    if count is not None and not 1 <= count.highest <= limits.COMBATANTS:
        raise Refusal(f"Add from 1 to {limits.COMBATANTS:,} at a time.")
    return 1 if count is None else max(1, table.roll(count).total)


def add(table: Table, count: int, creature: Creature, origin: str = "") -> list[Seat]:
    rules = rules_for(table, creature.keys)
    values = keys.read(creature.keys, keys.of(rules, adding=True))
    added = roster.seat(table, creature.name, [rules.record()] * count)
    try:
        _fill(added, values)
    except FirstRoll:
        table.tell(words.ADDING, who=added, side=added[0].now.side, origin=origin)
        raise
    _announce(table, added, origin)
    order.arrive(table, added)
    return added


def _fill(added: list[Seat], values: Values) -> None:
    for who in added:
        keys.write(who, values)
    for who in added:
        who.rules.fill(who, values)
        who.rules.reckon(who)
    if values.get("init") is not None:
        init = added[0].roll(values["init"]).total
        for who in added:
            who.change(init=init)


def _announce(table: Table, added: list[Seat], origin: str) -> None:
    first, points = added[0], [str(who.rules.points(who)) for who in added]
    counted = first.rules.points(first).now is not None
    shown = (points[0] if len(set(points)) == 1 else listed(points, most=8)) if counted else "own hit points"
    side = " ".join(filter(None, ("hidden" * first.now.hidden, first.now.side)))
    table.tell(words.ADDED, who=added, side=side, origin=origin, points=shown, init=first.init)
    if not counted and first.now.side == "foe":
        table.tell(words.UNCOUNTED, who=added)
    if first.state != "ok":
        table.tell(words.WARNING, text=f"{first} starts out {first.state}.")
