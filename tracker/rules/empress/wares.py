"""The usual weapons, shields and armour. The book lists none, so every number here is a house value."""

from msgspec import Struct

from tracker.rules.blows.body import Ware


class Armour(Struct, frozen=True):
    """A usual suit. Its Protection and Coverage give its encumbrance."""

    price: int
    hit_class: int
    protection: int
    coverage: int
    is_metal: bool = True


ARMS = {
    "dagger": Ware(5, "small:1d4:steel"),
    "club": Ware(1, "melee:1d4:wood"),
    "short-sword": Ware(10, "melee:1d6:steel"),
    "spear": Ware(5, "melee:1d6:steel"),
    "sword": Ware(20, "melee:1d8:steel"),
    "axe": Ware(20, "melee:1d8:steel"),
    "mace": Ware(20, "melee:1d8:iron"),
    "staff": Ware(2, "two-handed:1d6:wood"),
    "polearm": Ware(30, "two-handed:1d8:steel"),
    "great-sword": Ware(50, "two-handed:1d10:steel"),
    "great-axe": Ware(50, "two-handed:1d10:steel"),
    "whip": Ware(10, "leather:1d3"),
    "sling": Ware(1, "thrown:1d4"),
    "javelin": Ware(5, "thrown:1d6:steel"),
    "bow": Ware(25, "bow:1d6"),
    "crossbow": Ware(30, "bow:1d8"),
    "buckler": Ware(5, shield=True),
    "medium-shield": Ware(10, shield=True),
    "large-shield": Ware(20, shield=True),
}
ARMOUR = {
    "leather-armour": Armour(25, 2, 2, 6, is_metal=False),
    "mail-armour": Armour(80, 4, 3, 7),
    "plate-armour": Armour(800, 6, 4, 9),
}
SHIELD_HIT_CLASS = {"buckler": 1, "medium-shield": 2, "large-shield": 3}
SHIELD_OBJECTS = {"buckler": 1, "medium-shield": 3, "large-shield": 6}
_OTHER_NAMES = {
    **dict.fromkeys(("mail", "chain-mail", "chainmail", "chain-armour"), "mail-armour"),
    **dict.fromkeys(("plate", "plate-mail"), "plate-armour"),
}


def armour_named(name: str) -> Armour | None:
    name = name.replace("armor", "armour")
    return ARMOUR.get(_OTHER_NAMES.get(name, name))


def shield_type(name: str) -> str:
    """Which of the three an item is, or nothing if it is no shield. One of no stated size is medium."""
    words = name.split("-")
    if words[-1] not in ("shield", "buckler"):
        return ""
    if words[-1] == "buckler" or "small" in words:
        return "buckler"
    return "large-shield" if "large" in words else "medium-shield"
