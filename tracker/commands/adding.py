"""Bringing combatants into the game, from keys and from the library."""

from collections.abc import Callable, Mapping

from tracker.commands import keys
from tracker.core import limits, messages, order, roster
from tracker.core.dice import Dice
from tracker.core.refusal import Refusal
from tracker.core.ruleset import Ruleset
from tracker.core.text import fold, listed
from tracker.core.transaction import Actor, FirstRoll, Transaction
from tracker.core.values import Values
from tracker.library.catalog import Catalog
from tracker.library.creature import Creature
from tracker.rules import GAMES, RULES

_GIVE_POINTS = {key.name for rules in GAMES.values() for key in rules.keys if key.gives_points}


def rules_of(creature: Creature) -> Ruleset:
    return GAMES[RULES.kind.read(creature.keys.get("rules", RULES.default))]


def rules_for(tx: Transaction, given: Mapping[str, str]) -> Ruleset:
    return GAMES[RULES.kind.read(given["rules"]) if "rules" in given else RULES.of(tx.game)]


def look_up(
    tx: Transaction, read_catalog: Callable[[], Catalog], name: str, given: Mapping[str, str]
) -> Creature | None:
    """The entry that a newcomer starts from, if the keys given would fit its sheet."""
    wanted, has_points = rules_for(tx, given), bool(_GIVE_POINTS & given.keys())
    try:
        catalog = read_catalog()
    except Refusal as refusal:
        if not has_points:
            raise
        tx.emit(messages.WARNING, text=f"Not looked up in the library: {refusal}")
        return None
    found = [catalog.creatures[fold(name)]] if fold(name) in catalog.creatures else []
    if not found and not has_points:
        singular = catalog.creatures.get(fold(name).removesuffix("s"))
        found = catalog.starting(name) or ([singular] if singular else [])
    own_keys = {key.name for key in wanted.keys} & given.keys()
    for creature in sorted(found, key=lambda creature: rules_of(creature) is not wanted):
        if rules_of(creature) is wanted or not ("rules" in given or own_keys):
            return creature
    return None


def starting_from(entry: Creature, given: Mapping[str, str]) -> Creature:
    return Creature(entry.name, {**entry.keys, "rules": rules_of(entry).name, **given}, entry.source)


def how_many(tx: Transaction, count: Dice | None) -> int:
    if count is not None and not 1 <= count.highest <= limits.COMBATANTS:
        raise Refusal(f"Add from 1 to {limits.COMBATANTS:,} at a time.")
    return 1 if count is None else max(1, tx.roll(count).total)


def add(tx: Transaction, count: int, creature: Creature, origin: str = "") -> list[Actor]:
    rules = rules_for(tx, creature.keys)
    values = keys.read(creature.keys, keys.of(rules, adding=True))
    added = roster.add(tx, creature.name, [rules.record()] * count)
    try:
        _fill(added, values)
    except FirstRoll:
        tx.emit(messages.ADDING, who=added, side=added[0].data.side, origin=origin)
        raise
    _announce(tx, added, origin)
    order.arrive(tx, added)
    return added


def _fill(added: list[Actor], values: Values) -> None:
    for who in added:
        keys.write(who, values)
    for who in added:
        who.rules.create(who, values)
        who.rules.recompute(who)
    if values.get("init") is not None:
        init = added[0].roll(values["init"]).total
        for who in added:
            who.update(init=init)


def _announce(tx: Transaction, added: list[Actor], origin: str) -> None:
    first, points = added[0], [str(who.rules.points(who)) for who in added]
    counted = first.rules.points(first).current is not None
    shown = (
        (points[0] if len(set(points)) == 1 else listed(points, maximum=8)) if counted else "own hit points"
    )
    side = " ".join(filter(None, ("hidden" if first.data.hidden else "", first.data.side)))
    tx.emit(messages.ADDED, who=added, side=side, origin=origin, points=shown, init=first.init)
    if not counted and first.data.side == "foe":
        tx.emit(messages.UNCOUNTED, who=added)
    if first.state != "ok":
        tx.emit(messages.WARNING, text=f"{first} starts out {first.state}.")
