"""Attacks as a line of text, and a weapon where the damage is plain."""

import re

from tracker.library.importing.values import DICE, RANGE, as_dice, plain

_ROLL = re.compile(rf"(?<![\w/-])(?:{DICE}|{RANGE})")
# What may follow a roll that is damage. In `1d8 spikes` and `1d4 rounds` it is a count.
_AFTER_DAMAGE = re.compile(r" ?(?:$|[,;.)/+*]|(?:or|and|plus|each|damage|dmg|hp)\b)")
_NOT_DAMAGE = re.compile(r" ?(?:/ ?(?:round|rd|turn|day)|to hit|rounds?|turns?|days?|[x×*] ?\d|[-']|\. ?\d)")
_NOT_MELEE = re.compile(r"bow\b|sling|breath|gaze|spit\b|spray|thrown|ranged|missile|arrow|dart\b")


def attack_line(attacks: str, count: str, damage: str) -> str:
    """`2 claws, 1 bite` and `1d4 claw, 1d6 bite` become `2 claws (1d4), 1 bite (1d6)`."""
    if count and attacks and not attacks[0].isdigit():
        attacks = f"{count} × {attacks}" if count.isdigit() and "," not in attacks else f"{count}: {attacks}"
    attacks = attacks or count
    if attacks.isdigit():
        attacks += " attack" if attacks == "1" else " attacks"
    if not attacks or not damage or f"({damage})" in attacks:
        return attacks or damage
    names, rolls = re.split(r" ?[,/] ?", attacks), re.split(r" ?[,/] ?", damage)
    if len(names) == len(rolls) and all(pairs := list(map(_paired, names, rolls))):
        return ", ".join(pairs)
    return f"{attacks}: {damage}" if attacks.endswith(")") else f"{attacks} ({damage})"


def _paired(name: str, damage: str) -> str:
    roll, _, word = damage.partition(" ")
    return f"{name} ({roll})" if name[-1:].isalpha() and _ROLL.fullmatch(roll) and word in name else ""


def weapon(attacks: str, damage: str) -> str | None:
    """The first attack, if it is made in melee and its damage is a roll."""
    attacks = plain(attacks)
    text = plain(damage) or attacks
    match = _ROLL.search(text)
    if match is None or _NOT_DAMAGE.match(text, match.end()):
        return None
    before = text[: match.start()]
    if damage:
        is_damage = not before.strip("( ")
        before = re.split(r"[,/+]| or ", attacks)[0]
    else:
        follows_a_name = bool(before) and _AFTER_DAMAGE.match(text, match.end()) is not None
        is_damage = before.endswith(("(", "doing ", "for ")) or follows_a_name or match[0] == text
        # In `touch (sleep, save in 1d6)` the roll belongs to an effect.
        is_damage &= not re.search(r"\((?!.*hit)[^()]*[a-z]{3}[^()]*$", before)
    dice = as_dice(match[0])
    return f"melee:{dice}" if is_damage and dice and not _NOT_MELEE.search(before) else None
