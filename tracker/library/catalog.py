"""The library as commands see it: something to look names up in."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from tracker.core.refusal import Refusal, unknown
from tracker.core.text import fold, listed
from tracker.library.creature import Creature, Encounter


class Catalog(NamedTuple):
    """Both are keyed by the folded name."""

    creatures: Mapping[str, Creature]
    encounters: Mapping[str, Encounter]

    def starting(self, text: str) -> list[Creature]:
        """The creatures whose names start so, the shortest first."""
        start = fold(text)
        found = (creature for name, creature in self.creatures.items() if name.startswith(start))
        return sorted(found, key=lambda creature: (len(creature.name), creature.name))

    def entries(self, search: str = "") -> list[Creature | Encounter]:
        """Encounters and creatures whose names hold every word, those that start with the search first."""
        words, start = search.casefold().split(), fold(search)
        entries: list[Creature | Encounter] = [*self.encounters.values(), *self.creatures.values()]
        return sorted(
            (entry for entry in entries if all(word in entry.name.casefold() for word in words)),
            key=lambda one: (
                not fold(one.name).startswith(start),
                isinstance(one, Creature),
                one.name.casefold(),
            ),
        )

    def encounter(self, text: str) -> Encounter:
        if fold(text) in self.encounters:
            return self.encounters[fold(text)]
        found = [encounter for name, encounter in self.encounters.items() if name.startswith(fold(text))]
        if len(found) > 1:
            raise Refusal(f"`{text}` could be {listed([one.name for one in found], 'or', maximum=6)}.")
        if not found:
            raise unknown("encounter", text, (encounter.name for encounter in self.encounters.values()))
        return found[0]


def build_catalog(creatures: Iterable[Creature] = (), encounters: Iterable[Encounter] = ()) -> Catalog:
    """Of two with one name, the later stands."""
    return Catalog({fold(one.name): one for one in creatures}, {fold(one.name): one for one in encounters})
