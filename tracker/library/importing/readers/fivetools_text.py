"""The prose of 5etools: nested entries, with tags such as `{@hit 4}` in their text."""

import re

from tracker.core import limits

_TAG = re.compile(r"\{@(\w+) ?([^{}]*)\}")
_ATTACK_WORDS = {"m": "Melee", "r": "Ranged", "w": "Weapon", "s": "Spell"}
_FIXED = {
    "h": "Hit: ",
    "m": "Miss: ",
    "hom": "Hit or Miss: ",
    "actSaveSuccess": "Success:",
    "actSaveSuccessOrFail": "Failure or Success:",
    "actTrigger": "Trigger:",
    "actResponse": "Response:",
    "hitYourSpellAttack": "your spell attack modifier",
    "dcYourSpellSave": "your spell save DC",
}
_FAILURES = {"1": "First ", "2": "Second ", "3": "Third "}
# In these, what follows a bar is never the text to show. In a link it is the third part.
_SHOW_THE_FIRST = {"damage", "dice", "filter", "book", "adventure", "link", "5etools", "footnote", "chance"}


def without_tags(text: str) -> str:
    """Tags may hold tags, so the innermost go first."""
    for _ in range(limits.NESTING):
        text, found = _TAG.subn(_shown, text)
        if not found:
            break
    return text


def text_of(entry: object) -> str:
    """Each paragraph or item of a list is a line."""
    if isinstance(entry, list):
        return "\n".join(filter(None, map(text_of, entry)))
    if isinstance(entry, dict):
        body = text_of([entry.get(key, "") for key in ("entry", "entries", "items")])
        name = text_of(entry.get("name", "")).rstrip(".:")
        return f"{name}. {body}" if name else body
    return without_tags(str(entry))


def _shown(tag: re.Match[str]) -> str:
    kind, parts = tag[1], tag[2].split("|")
    first = parts[0].strip()
    match kind:
        case "atk" | "atkr":
            reach = " or ".join(
                word for letter, word in _ATTACK_WORDS.items() if letter in "mr" and letter in first
            )
            means = next(
                (word for letter, word in _ATTACK_WORDS.items() if letter in "ws" and letter in first), ""
            )
            return " ".join(filter(None, (reach, means, "Attack Roll:" if kind == "atkr" else "Attack:")))
        case "hit" | "d20":
            return f"+{first}" if first[:1].isdigit() else first
        case "dc":
            return f"DC {first}"
        case "recharge":
            return "(Recharge 6)" if first in ("", "6") else f"(Recharge {first}–6)"
        case "actSave":
            return f"{first.title()} Saving Throw:"
        case "actSaveFail":
            return f"{_FAILURES.get(first, '')}Failure:"
        case "actSaveFailBy":
            return f"Failure by {first} or More:"
    if kind in _FIXED:
        return _FIXED[kind]
    return parts[2] if len(parts) > 2 and parts[2] and kind not in _SHOW_THE_FIRST else first
