"""The verb that puts armour on and takes it off."""

from tracker.api import Actor, Kind, Transaction, VerbGroup, flag, one, pick, slug, word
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
)
def wear(tx: Transaction, who: Actor, item: str, off: bool) -> None:
    outfitting.change(who, pick(f"armour or shield of {who}'s", item, armour.wearable(who)), off)
