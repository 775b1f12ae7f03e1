"""A weapon or a shield that changes hands is the same thing to its next bearer."""

from msgspec.structs import replace

from tracker.api import Actor, Item, limits, slug
from tracker.rules.blows import arms, equipment, holding
from tracker.rules.blows.weapons import label


def as_handed_over(who: Actor, item: Item) -> list[Item]:
    """Those of a lot that they have been using, each as it now is, and then the rest."""
    own = arms.of(who)
    if equipment.is_shield(item) and own.shield == "unshatterable":
        return [replace(item, serves_as=own.shield)]
    used = [_as_gear(who, item, index) for index in equipment.weapons_in(who, item)][: item.count]
    spare = item.count - len(used)
    return [*used, replace(item, count=spare)] if spare else used


def _as_gear(who: Actor, item: Item, index: int) -> Item:
    weapon = arms.of(who).weapons[index]
    name = slug(label(weapon)) if item.name == weapon.kind else item.name
    one = replace(item, name=name, count=1)
    if holding.hindrance(who, index) == "shattered":
        return replace(one, name=f"broken-{name}", material=weapon.material, serves_as=equipment.BROKEN)
    usual = equipment.weapon_of(who, one)
    if usual and equipment.spelled(usual) == equipment.spelled(weapon):
        return replace(one, material=weapon.material)
    return replace(one, material=weapon.material, serves_as=equipment.spelled(weapon))


def on_receive(who: Actor, item: Item) -> None:
    """It is ready for use, though their usual weapon stays what it was."""
    weapons = arms.of(who).weapons
    if equipment.is_shield(item):
        equipment.take_up_shield(who)
    elif (weapon := equipment.weapon_of(who, item)) and len(weapons) < limits.LIST:
        alike = (index for index, one in enumerate(weapons) if one.name == item.name)
        if all(holding.hindrance(who, index) for index in alike):
            equipment.take_up(who, weapon)
