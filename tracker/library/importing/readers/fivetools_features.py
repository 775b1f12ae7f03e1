"""The traits and actions of a 5etools monster, and how a `_copy` changes those of its original."""

import re
from functools import partial
from typing import Any

from msgspec import Struct, field

from tracker.library.importing import bounds
from tracker.library.importing.entry import Base, Entry
from tracker.library.importing.features import Feature
from tracker.library.importing.readers.fivetools_text import text_of, without_tags
from tracker.library.importing.report import cited

SECTIONS = {
    "trait": "special",
    "action": "actions",
    "bonus": "bonus actions",
    "reaction": "reactions",
    "legendary": "legendary actions",
    "mythic": "legendary actions",
}
_MODES = {"appendArr", "prependArr", "insertArr", "replaceArr", "removeArr", "replaceTxt"}


class Passage(Struct):
    name: str = ""
    entries: list[Any] = []


class _Change(Struct):
    mode: str
    items: Passage | list[Passage | str] | str = []
    names: str | list[str] = []
    replace: Any = ""
    replacement: str = field(name="with", default="")


class Copy(Struct):
    name: str
    changes: dict[str, _Change | list[_Change] | str] = field(name="_mod", default_factory=dict)
    templates: list[Any] = field(name="_templates", default_factory=list)


def features_of(features: list[Passage], section: str) -> list[Feature]:
    return [
        Feature(section, " ".join(without_tags(each.name).split()), text_of(each.entries))
        for each in features
    ]


def build_on(copy: Copy, entry: Entry) -> None:
    changes: list[tuple[str, _Change]] = []
    for key, listed in copy.changes.items():
        for change in listed if isinstance(listed, list) else [listed]:
            if isinstance(change, _Change) and change.mode in _MODES and (key in SECTIONS or key == "*"):
                changes.append((SECTIONS.get(key, ""), change))
            else:
                entry.guesses.append(f"Left out its change to {cited(key)} of the creature that it copies.")
    if copy.templates:
        entry.guesses.append("Left out the template that it applies to the creature that it copies.")
    entry.base = Base(copy.name, partial(_changed, entry.features, changes))


def _changed(
    own: list[Feature], changes: list[tuple[str, _Change]], inherited: list[Feature]
) -> list[Feature]:
    replaced = {each.section for each in own}
    features = [*(each for each in inherited if each.section not in replaced), *own]
    for section, change in changes:
        items = change.items if isinstance(change.items, list) else [change.items]
        added = features_of([item for item in items if isinstance(item, Passage)], section or "special")
        if change.mode == "replaceTxt":
            # The format allows a pattern, but a stranger's could run for ever. Nearly all are plain words.
            words = re.compile(re.escape(str(change.replace)) or "$^", re.IGNORECASE)
            new = change.replacement[:100].replace("\\", "")
            features = [
                each._replace(text=words.sub(new, each.text)[: bounds.FIELD])
                if section in ("", each.section)
                else each
                for each in features
            ]
            continue
        names = [change.names] if isinstance(change.names, str) else change.names
        gone = {without_tags(name) for name in [*names, str(change.replace)]}
        at = next(
            (at for at, each in enumerate(features) if each.section == section and each.name in gone), None
        )
        features = [each for each in features if not (each.section == section and each.name in gone)]
        at = 0 if change.mode == "prependArr" else len(features) if at is None else at
        features[at:at] = added
    return features
