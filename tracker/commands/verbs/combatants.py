"""Verbs that add, correct and remove combatants."""

from collections.abc import Callable, Iterable

from tracker.commands import adding
from tracker.commands import keys as common
from tracker.commands.verb import WORDS, CompletionContext, VerbGroup, flag, who, word
from tracker.commands.verbs.common import query_spelling
from tracker.core import downtime, messages, roster
from tracker.core.dice import Dice, parse_dice
from tracker.core.refusal import Refusal
from tracker.core.transaction import Actor, Transaction
from tracker.core.values import AMOUNT, Key, Values
from tracker.library.catalog import Catalog
from tracker.library.creature import Creature

verb = VerbGroup("Combatants")


def creature_names(context: CompletionContext) -> Iterable[str]:
    return (creature.name for creature in context.catalog().starting(""))


def add_keys(context: CompletionContext) -> list[Key]:
    return common.of(adding.rules_for(context.tx, context.values.get("keys", {})), adding=True)


@verb(
    "add 4 Goblin hp=1d6+1 init=2",
    "Adds foes, unless told otherwise. A name from the library, or its start, brings that sheet.",
    word("count", AMOUNT, "How many", default=None),
    word("name", WORDS, suggest=creature_names),
    flag("side", "", common.SIDES),
    flag("hidden", "Kept off the players' screen"),
    flag("minion", "Dies at 0"),
    keys=add_keys,
    catalog=True,
)
def add(
    tx: Transaction,
    count: Dice | None,
    name: str,
    side: str,
    hidden: bool,
    minion: bool,
    keys: dict[str, str],
    catalog: Callable[[], Catalog],
) -> None:
    flags = {"side": side, "hidden": "yes" if hidden else "", "minion": "yes" if minion else ""}
    given = keys | {key: value for key, value in flags.items() if value}
    name = roster.checked_name(name)
    is_pc = given.get("side", "").lower().startswith("p")
    entry = None if is_pc else adding.look_up(tx, catalog, name, given)
    creature = adding.starting_from(entry, given) if entry else Creature(name, given)
    others = {other.rules.name for other in tx.everyone}
    first, *_ = adding.add(tx, adding.how_many(tx, count), creature, " from the library" if entry else "")
    if not (entry or is_pc) and first.rules.points(first).current is None:
        query_spelling(tx, name, (known.name for known in catalog().creatures.values()))
    if not (entry or keys) and others and first.rules.name not in others:
        tx.emit(messages.OTHER_RULES, rules=first.rules.name.title(), others=others.pop())


def _set_keys(context: CompletionContext) -> list[Key]:
    return list(
        {key.name: key for who in context.actors for key in common.of(who.rules, adding=False)}.values()
    )


@verb(
    "set Orc hp=3 hidden=yes",
    "Corrects a sheet. No save is rolled, and a value above its maximum raises the maximum.",
    who(),
    keys=_set_keys,
)
def correct(tx: Transaction, who: list[Actor], keys: dict[str, str]) -> None:
    if not keys:
        raise Refusal("Say what to set, as in hp=5.")
    rolled: dict[str, Dice] = {}
    for target in who:
        rules = adding.rules_for(tx, {"rules": target.rules.name} | keys)
        values = common.read(keys, common.of(rules, adding=False))
        for name, value in values.items():
            if isinstance(value, Dice) and name not in rolled:
                rolled[name] = parse_dice(str(tx.roll(value).total), signed=True)
        _correct(target, values | {name: dice for name, dice in rolled.items() if name in values})


def _correct(who: Actor, values: Values) -> None:
    before, state = common.to_fields(who, afresh=False), who.state
    common.write(who, values)
    if "init" in values:
        who.update(init=values["init"] and values["init"].lowest, pin=None)
    if values.get("rules", who.rules.name) != who.rules.name:
        who.update(sheet=adding.rules_for(who.tx, values).record(), task=None)
        who.rules.create(who, values)
    else:
        who.rules.edit(who, values)
    who.rules.recompute(who)
    after = common.to_fields(who, afresh=False)
    same_sheet = after["rules"] == before["rules"]
    changes = downtime.changes(
        {name: before.get(name) or "none" for name in (after if same_sheet else before)},
        {name: text or "none" for name, text in after.items()},
    )
    who.emit(
        messages.CORRECTED,
        changes=", ".join([*changes, *([who.state] if who.state != state else [])]) or "no change",
    )


@verb(
    "remove Goblin 1,Orc",
    "Takes combatants out of the game; `remove down` clears the fallen foes.",
    who(),
    aliases=("rm",),
)
def remove(tx: Transaction, who: list[Actor]) -> None:
    roster.remove(tx, who)
