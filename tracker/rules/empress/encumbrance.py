"""The weight of things, armour and shields."""

from tracker.api import Item
from tracker.rules.empress.sheet import Character

POINT_AT_OBJECTS = (6, 11, 16, 21)
POINT_AT_ARMOR = (18, 36)
COINS_PER_OBJECT = 100

_OBJECTS = {"two-handed": 3, "bulky": 6}
_LEAST_LEVEL = {"two-handed": 1, "bulky": 2}
_SHIELDS = {"buckler": 1, "small-shield": 1, "shield": 3, "medium-shield": 3, "large-shield": 6}
_COINS = ("coin", "coins")


def _objects_of(item: Item) -> int:
    return 0 if item.name in _COINS else item.count * (_OBJECTS.get(item.bulk) or _SHIELDS.get(item.name, 1))


def objects(who: Character) -> int:
    gear = who.data.gear
    coins = who.data.money + sum(item.count for item in gear if item.name in _COINS)
    gloom = sum(insanity.objects for insanity in who.sheet.insanities)
    return sum(map(_objects_of, gear)) + coins // COINS_PER_OBJECT + gloom


def level(who: Character) -> int:
    count, armor = objects(who), who.sheet.protection * who.sheet.coverage
    if not count and not armor:
        return 0
    return max(
        sum(count >= step for step in POINT_AT_OBJECTS),
        sum(armor >= step for step in POINT_AT_ARMOR),
        *(_LEAST_LEVEL.get(item.bulk, 0) for item in who.data.gear),
    )


def penalty(who: Character) -> int:
    """Off the Agility score, and off Stealth."""
    return max(0, level(who) - 1)
