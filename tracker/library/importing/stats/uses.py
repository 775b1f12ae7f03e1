"""The uses that a stat block counts in its prose: legendary ones, and spell slots."""

import re

from tracker.library.importing.entry import Entry
from tracker.library.importing.stats.vocabulary import action_name

_USUAL_LEGENDARY_ACTIONS = 3
_USES = re.compile(r"(?:uses: |can take |^)(\d)\b", re.IGNORECASE)
_SLOTS = re.compile(r"([1-9])(?:st|nd|rd|th)[- ]level \((\d) (?:\w+-level )?slots?\)", re.IGNORECASE)


def legendary_actions(entry: Entry) -> int:
    features = [each for each in entry.features if each.section == "legendary actions"]
    texts = [entry.fields.get("legendary uses", ""), entry.fields.get("legendary actions", "")]
    texts += [each.text for each in features if not each.name or "legendary" in each.name.lower()]
    stated = next(filter(None, map(_USES.search, texts)), None)
    if stated and (features or "legendary actions" in entry.fields):
        return int(stated[1])
    return _USUAL_LEGENDARY_ACTIONS if features else 0


def legendary_costs(entry: Entry) -> dict[str, int]:
    named = {
        action_name(each.name): each.name for each in entry.features if each.section == "legendary actions"
    }
    costs = {name: re.search(r"costs ([1-9])", written, re.IGNORECASE) for name, written in named.items()}
    return {
        name: int(cost[1]) if cost else 1 for name, cost in costs.items() if name and "legendary" not in name
    }


def legendary_resistances(entry: Entry) -> int:
    pattern = re.compile(r"legendary resistances? \((\d)", re.IGNORECASE)
    return next((int(match[1]) for each in entry.features if (match := pattern.match(each.name))), 0)


def spell_slots(entry: Entry) -> tuple[int, ...]:
    slots = {int(level): int(count) for each in entry.features for level, count in _SLOTS.findall(each.text)}
    return tuple(slots.get(level, 0) for level in range(1, max(slots, default=0) + 1))
