"""The several names of a manoeuvre, a situation or a weapon, so that a perk works under any of them."""

_OTHER_NAMES = {
    "disarm": "disarming disarms",
    "grapple": "grappling grapples wrestle wrestling",
    "overbear": "overbearing",
    "trip": "tripping trips",
    "dirty-trick": "dirty-tricks",
    "injure": "injury injuries injuring called-shot called-shots called-injury",
    "rear": "behind from-behind from-the-rear rear-attack rear-attacks attacks-from-the-rear",
    "blind": "blinded blindness fighting-blind blind-fighting",
    "mounted": "horseback on-horseback from-horseback attacking-from-horseback",
    "surprise": "surprised surprise-attack surprise-attacks ambush",
    "sneaking": "sneak sneaks sneak-past sneaking-past",
    "casting": "spellcasting spell-casting",
    "mishap": "mishaps",
    "inventing": "invent invention inventing-spells",
    "intimidation": "intimidate intimidating",
    "weaponless": "fist fists unarmed",
    "buckler": "small-shield",
    "armor": "armour natural-armor natural-armour",
    "weapon": "weapons natural-weapon",
}
_USUAL = {other: name for name, others in _OTHER_NAMES.items() for other in others.split()}


def usual(name: str) -> str:
    """The name that the rules here use: `grapple` for `grappling`."""
    return _USUAL.get(name, name)


def stem(name: str) -> str:
    """The same for `shove`, `shoves` and `shoving`, and for `greatswords` and `great-sword`."""
    word = usual(name).replace("-", "").removesuffix("s").removesuffix("ing").removesuffix("e")
    return word[:-1] if word[-1:] == word[-2:-1] else word


def situations(text: str) -> list[str]:
    """Those of an `in=`, each once and by its usual name."""
    names = (part.strip("-") for part in text.split(","))
    return list(dict.fromkeys(usual(name) for name in names if name))
