"""Kinds of weapon, and how a weapon is spelled."""

from collections.abc import Sequence

from msgspec import Struct

from tracker.api import Actor, Harm, Kind, Refusal, items, parse_dice, pick, slug, spaced, whole, with_count
from tracker.rules.blows.arms import Weapon


class WeaponKind(Struct, frozen=True):
    families: tuple[str, ...]
    """The starts of the abilities that apply, the narrowest first."""
    training: tuple[str, ...]
    attack: str = "melee"
    """Its row in the table of defences."""
    strength: bool = True
    body: bool = False
    tangles: bool = False

    @property
    def in_hand(self) -> bool:
        return "melee" in self.families


_ONE_HANDED = "one-handed-melee-weapon"
_FLEXIBLE = ("entangling-weapon",)
KINDS = {
    "small": WeaponKind(("small", "melee"), ("small-melee-weapon", _ONE_HANDED)),
    "melee": WeaponKind(("melee",), (_ONE_HANDED,)),
    "two-handed": WeaponKind(("melee",), ("two-handed-melee-weapon",)),
    "entangling": WeaponKind(("melee",), _FLEXIBLE, tangles=True),
    "leather": WeaponKind(("melee",), _FLEXIBLE, strength=False, tangles=True),
    "net": WeaponKind(("melee",), _FLEXIBLE, tangles=True),
    "weaponless": WeaponKind(("weaponless",), ("weaponless-combat",)),
    "thrown": WeaponKind(("thrown",), ("thrown-weapons",), "thrown"),
    "bow": WeaponKind(("missile",), ("missile-weapon",), "arrow", strength=False, body=True),
    "composite-bow": WeaponKind(("missile",), ("missile-weapon",), "arrow", body=True),
    "firearm": WeaponKind(("firearms",), ("firearms",), "shot", strength=False, body=True),
}
SOFT = ("leather", "net")
FISTS = Weapon("weaponless", "1")
MATERIALS = ("iron", "steel", "silver", "wood", "stone", "bronze", "bone")
MARKS = ("unshatterable", "cannot-shatter", "blunt", "poisoned", "one-handed", "two-handed")
AMOUNTS = ("subdue", "strength")

FAMILIES = ("small", "melee", "weaponless", "missile", "firearms", "thrown")
VITALS_FAMILIES = ("small", "melee", "weaponless", "thrown")
PER_BATTLE = frozenset(
    {"dodge", "parry", "strong-blow", "disarm", "shatter", "tangle-arm", "escape"}
    | {f"{family}-{boost}" for family in FAMILIES for boost in ("proficiency", "doubled-attack")}
    | {f"{family}-vitals-hit" for family in VITALS_FAMILIES}
)


def label(weapon: Weapon) -> str:
    if weapon.name:
        return spaced(weapon.name)
    if weapon.kind in ("net", "bow", "composite-bow", "firearm"):
        return spaced(weapon.kind)
    return "fists" if weapon.kind == FISTS.kind else f"{weapon.kind} weapon"


def harm_of(who: Actor, weapon: Weapon, amount: int) -> Harm:
    """Body damage of a fixed call, with the weapon's metal and poison."""
    return Harm(amount, by=who.id, body=True, material=weapon.material, poisoned="poisoned" in weapon.traits)


def read_tenths(text: str) -> int:
    """Strength as tests measure it, such as `0.2`, in tenths."""
    units, _, tenths = text.partition(".")
    if len(tenths) > 1:
        raise Refusal(f"`{text}` is not a strength; give it to one decimal, as in 0.2.")
    return 10 * whole(0, 100).read(units or "0") + whole(0, 9).read(tenths or "0")


def read_weapon(text: str) -> Weapon:
    word, _, rest = text.partition(":")
    if not any(kind.startswith(slug(word)) for kind in KINDS):
        raise Refusal(
            f"Start with the kind, as in melee:1d8:name={slug(word)}. The kinds: {', '.join(KINDS)}."
        )
    kind = pick("kind of weapon", word, KINDS)
    damage, *extras = rest.split(":")
    damage = damage or {"weaponless": "1", "net": "0"}.get(kind, "")
    if not damage:
        raise Refusal(f"Give the weapon's damage, as in {kind}:2 or {kind}:1d8.")
    material, name, traits = "", "", dict[str, int]()
    for extra in extras:
        key, equals, value = extra.partition("=")
        key = pick("material or trait", key, ("name", *AMOUNTS) if equals else (*MATERIALS, *MARKS))
        if key == "name":
            name = slug(value)
        elif key in MATERIALS:
            material = key
        elif equals:
            traits = with_count(
                traits, key, read_tenths(value) if key == "strength" else whole(0, 100).read(value)
            )
        else:
            traits[key] = 1
    return Weapon(kind, str(parse_dice(damage)), material, name, traits)


def format_weapon(weapon: Weapon) -> str:
    traits = [
        trait if trait in MARKS else f"{trait}={amount / 10 if trait == 'strength' else amount}"
        for trait, amount in weapon.traits.items()
    ]
    name = weapon.name and f"name={weapon.name}"
    return ":".join(part for part in (weapon.kind, weapon.damage, weapon.material, *traits, name) if part)


def format_weapons(weapons: Sequence[Weapon]) -> str:
    return ",".join(map(format_weapon, weapons))


WEAPONS = Kind(
    "KIND:DAMAGE[:MATERIAL],…",
    lambda text: tuple(read_weapon(part) for part in items(text) if part.lower() != "none"),
    tuple(f"{kind}:" for kind in KINDS),
)
