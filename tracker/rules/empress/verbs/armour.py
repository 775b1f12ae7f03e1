"""The verb that puts armour on and takes it off."""

from tracker.api import (
    COUNT,
    Actor,
    Kind,
    Refusal,
    Transaction,
    VerbGroup,
    abilities,
    flag,
    key,
    one,
    pick,
    slug,
    word,
)
from tracker.rules.empress import armour, outfitting
from tracker.rules.empress.sheet import EMPRESS

verb = VerbGroup("Empress armour")


@verb(
    "wear Ann mail-armour",
    "Puts on a usual suit of armour or a shield that they carry. It adds to Hit Class.",
    one(rules=EMPRESS),
    word(
        "item",
        Kind("NAME", slug, words=6),
        suggest=lambda context: (name for actor in context.actors for name in armour.wearable(actor)),
    ),
    flag("off", "Take it off"),
    key("price", COUNT, "Buy it first, for this much"),
)
def wear(tx: Transaction, who: Actor, item: str, off: bool, price: int | None) -> None:
    if price is None:
        outfitting.change(who, pick(f"armour or shield of {who}'s", item, armour.wearable(who)), off)
    elif off:
        raise Refusal("price= buys something to put on; leave out `off`.")
    else:
        abilities.require_awake(who)
        outfitting.buy_and_wear(who, item, price)
