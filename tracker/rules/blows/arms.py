"""What the rules of blows keep for a combatant, beside their sheet."""

from collections.abc import Mapping
from typing import Any, Literal

from tracker.api import Actor, Moment, Record

Shield = Literal["no", "yes", "unshatterable"]


class Weapon(Record, frozen=True):
    kind: str
    damage: str
    material: str = ""
    name: str = ""
    traits: Mapping[str, int] = {}
    since: Moment | None = None  # from when its material has been carried


class Arms(Record, frozen=True, tag="arms"):
    weapons: tuple[Weapon, ...] = ()
    shield: Shield = "no"
    trained: bool = True  # with everything carried, whatever the abilities say
    streak: tuple[int, int, int] | None = None  # an opponent, the hits on them in a row, and the last's time
    defenses: int = 0  # dodges and parries made this battle
    calls: Mapping[int, int] = {}  # limited calls made this battle, by opponent
    usual: int = 0  # the weapon that a blow uses unless told
    drawn: int | None = None  # the weapon last used or taken in hand
    off_hand: int | None = None  # a weapon held in place of the shield


_UNARMED = Arms()


def of(who: Actor) -> Arms:
    return who.part(_UNARMED)


def update(who: Actor, **fields: Any) -> None:
    who.update_part(_UNARMED, **fields)


def break_streak(who: Actor) -> None:
    if of(who).streak:
        update(who, streak=None)
