"""What one player may know of their own character, beyond what all the players see."""

from typing import NamedTuple

from tracker.core import abilities, actions, gear, order, resistances
from tracker.core.display import Section
from tracker.core.text import spaced
from tracker.core.transaction import Actor, Transaction


class Use(NamedTuple):
    """An ability whose uses are counted."""

    name: str
    left: int
    maximum: int


class OwnSheet(NamedTuple):
    """It has none of the GM's notes. Conditions are in their row of the order, where no foe is named."""

    name: str
    title: str
    goes_until_theirs: int | None
    """0 while they are up; None outside a fight, or if the go will not stop at them."""
    uses: list[Use]
    damage_types: list[str]
    sections: list[Section]


def name(who: Actor) -> str:
    return str(who)


def _goes(tx: Transaction) -> list[Actor]:
    coming = [who for who in order.to_come(tx) if not who.data.hidden]
    if tx.up is None:
        return []
    if not tx.up.data.hidden:
        return [tx.up, *coming]
    seen = [who for who in tx.present if not who.data.hidden]
    return [who for who in seen if order.has_acted(who) and order.stops_at(who)][-1:] + coming


def seems_up(who: Actor) -> bool:
    return _goes(who.tx)[:1] == [who]


def damage_types(who: Actor) -> list[str]:
    """Those to choose from; none if the type would make no difference to them."""
    own = resistances.of(who)
    named = {*own.resist, *own.vulnerable, *own.harmed_by, *who.data.regeneration.unless} - {"all"}
    return sorted({*named, *resistances.USUAL_TYPES}) if named or own.immune else []


def project(who: Actor) -> OwnSheet:
    data, goes = who.data, _goes(who.tx)
    uses = [Use(name, abilities.left(who, name), maximum) for name, maximum in data.uses.items()]
    # A game that has a table of abilities lists them in its own sections.
    always = {} if who.rules.abilities else data.abilities
    carried = {
        "Gear": ", ".join(map(gear.describe, data.gear)),
        "Money": f"{data.money} {who.rules.coin}" if data.money else "",
    }
    arms = [row for rules in who.rules.family for row in rules.belongings(who)]
    sections = [
        *who.rules.sections(who),
        Section("Actions", [(spaced(action.name), actions.described(action)) for action in data.actions]),
        Section("Resistances", resistances.described(who)),
        Section("Always at hand", [(spaced(name), f"×{count}") for name, count in always.items()]),
        Section("Arms and gear", [*arms, *((label, text) for label, text in carried.items() if text)]),
    ]
    return OwnSheet(
        name(who),
        who.rules.view.title(who),
        goes.index(who) if who in goes else None,
        uses,
        damage_types(who),
        [section for section in sections if section.rows],
    )
