"""Changing what someone wears, and telling what it does to their Hit Class."""

from tracker.api import Item, spaced
from tracker.rules.empress import armour, messages, stats, vitality
from tracker.rules.empress.sheet import Character


def change(who: Character, name: str, off: bool = False) -> None:
    (armour.take_off if off else armour.put_on)(who, name)
    vitality.recompute(who)
    who.emit(
        messages.WEARS,
        does="takes off" if off else "puts on",
        thing=spaced(name),
        hc=stats.hit_class(who),
        given="" if who.sheet.hc is None else ", as given by hand; `set` changes it",
    )


def on_purchase(who: Character, item: Item) -> None:
    if item.name in armour.wearable(who):
        change(who, item.name)
