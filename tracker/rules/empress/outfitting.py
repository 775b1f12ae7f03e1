"""Changing what someone wears, and telling what it does to their Hit Class."""

from tracker.api import Item, Refusal, gear, spaced
from tracker.rules.empress import armour, messages, stats, vitality, wares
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
    """The book gives armour no Hit Class, so the house values wait to be asked for."""
    if item.name in armour.wearable(who) and item.name not in who.sheet.worn:
        who.emit(messages.NOT_WORN, thing=spaced(item.name))


def buy_and_wear(who: Character, name: str, price: int) -> None:
    if not (wares.armour_named(name) or wares.shield_type(name)):
        raise Refusal(f"`{name}` is no usual armour or shield; `purchase` buys other things.")
    gear.pay(who, price)
    gear.carry(who, Item(name, who.clock))
    change(who, name)


def on_drop(who: Character, item: Item) -> None:
    """What leaves them is not worn again when it comes back."""
    if item.name in who.sheet.worn:
        who.update_sheet(worn=tuple(name for name in who.sheet.worn if name != item.name))
