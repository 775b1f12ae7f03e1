"""Which rules on the clock have anyone to watch, so that the others cost a command nothing."""

from collections.abc import Mapping, Sequence

from tracker.core.ruleset import ClockRule
from tracker.core.state import Combatant


class Watchers:
    """It looks again only at those who have `changed`."""

    def __init__(self, rules: Sequence[ClockRule], combatants: Mapping[int, Combatant]) -> None:
        self._combatants = combatants
        self._watched: list[tuple[ClockRule, set[int]]] = [(rule, set()) for rule in rules]
        self._awake: list[ClockRule] = []
        self.changed = set(combatants)

    def learn_from(self, other: "Watchers", changed: set[int]) -> None:
        """`changed` are those who differ from the other's."""
        self._awake = other.awake
        self._watched = [(rule, set(watched)) for rule, watched in other._watched]
        self.changed = changed

    @property
    def awake(self) -> list[ClockRule]:
        if self.changed:
            self._look_again()
        return self._awake

    def _look_again(self) -> None:
        has_moved = False
        for number in self.changed:
            data = self._combatants.get(number)
            for rule, watched in self._watched:
                if data is not None and rule.watches(data):
                    has_moved |= not watched
                    watched.add(number)
                elif number in watched:
                    watched.remove(number)
                    has_moved = True
        self.changed = set()
        if has_moved:
            self._awake = [rule for rule, watched in self._watched if watched]
