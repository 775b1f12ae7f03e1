"""All the actions of an entry, and the text of whatever they leave out."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from msgspec.structs import replace

from tracker.core import limits
from tracker.library.importing.features import SECTIONS, Feature, features_in
from tracker.library.importing.report import cited, clipped, one_line
from tracker.library.importing.stats.action_notes import note_for
from tracker.library.importing.stats.attacks import named_apart, read_terse
from tracker.library.importing.stats.multiattack import read_multiattack
from tracker.library.importing.stats.vocabulary import action_name
from tracker.library.importing.stats.worded_actions import read_worded, rolls_dice
from tracker.library.importing.stats.worded_damage import misprints
from tracker.library.stat_block import Note, StatAction

# An attack with no bonus to hit, in a block whose other actions are sentences.
_BARE_ATTACK = re.compile(r"^(?:melee|ranged)\b.*\d|^\W*(?:\d+ \()?\d*d\d", re.IGNORECASE | re.DOTALL)
# As before `1. Charm Ray.`
_NUMBERING = re.compile(r"^\d\d?(?:[-–]\d\d?)?[.:] ", re.MULTILINE)


@dataclass
class Actions:
    made: list[StatAction] = field(default_factory=list)
    routine: tuple[str, ...] = ()
    guesses: list[str] = field(default_factory=list)
    unplayed: list[str] = field(default_factory=list)
    used_bonus: bool = False
    text_only: list[Feature] = field(default_factory=list)

    def add_terse(self, line: str, count: str, damage: str, level: int | None, bonus: int) -> None:
        terse = read_terse(line, count, damage, level, bonus)
        taken = {action.name for action in self.made}
        for action in terse.actions:
            if action.name not in taken and not self._add(action):
                self._leave(action.name, False)
        kept = {action.name for action in self.made if action.hit is not None}
        self.routine = self.routine or tuple(name for name in terse.routine if name in kept)
        self.guesses += terse.guesses
        self.used_bonus = self.used_bonus or terse.used_bonus
        for name, in_part in terse.unplayed:
            self._leave(name, in_part)

    def add_features(self, features: Sequence[Feature], bonus: int) -> None:
        multiattack = None
        # Attacks come before the saves that traits call for, as they do on a turn.
        for feature in sorted(_opened(features), key=lambda each: each.section != "actions"):
            if re.match(r"multi-?attack", feature.name, re.IGNORECASE) and multiattack is None:
                multiattack = feature
                continue
            if not self._add_feature(feature, bonus):
                self.text_only.append(feature)
        if multiattack:
            self.routine, whole = read_multiattack(multiattack.text, self.made)
            if not (whole and self.routine):
                self.text_only.insert(0, multiattack)
                self._leave(multiattack.name, bool(self.routine))

    def settle_routine(self) -> None:
        """Keeps the routine, unless it says no more than the first attack would. A grab yields to a blow."""
        attacks = [action for action in self.made if action.hit is not None]
        blows = [action.name for action in attacks if action.damage]
        routine = self.routine[: limits.ROUTINE]
        if routine != self.routine:
            self.guesses.append(f"It makes {len(self.routine)} attacks; took the first {limits.ROUTINE}.")
        if len(routine) <= 1 and blows and not set(routine) & set(blows):
            routine = (blows[0],)
        self.routine = () if attacks and routine == (attacks[0].name,) else routine

    def _add_feature(self, feature: Feature, bonus: int) -> bool:
        actions, whole = read_worded(feature.name, feature.text)
        if not actions and feature.section == "actions" and _BARE_ATTACK.match(feature.text):
            actions, whole = read_worded(feature.name, f"{bonus:+} to hit, {feature.text}")
            self.used_bonus = True
        if not actions and feature.section == "legendary actions":
            actions, whole = self._attack_referred_to(feature), True
        if not actions:
            return False
        if len(self.made) + len(actions) > limits.ACTIONS:
            self._leave(feature.name, False)
            return False
        first, *riders = actions
        follow_ups = (f"After a hit, also do {rider.name}." for rider in riders)
        self._add(replace(first, note=" ".join([*follow_ups, note_for(feature, first, whole)])))
        for rider in riders:
            self._add(replace(rider, note=f"After a hit with {feature.name}."))
        self.guesses += misprints(feature.text)
        if len(actions) > 1:
            self.guesses.append(
                f"{cited(feature.name)} also calls for a save; made that {cited(actions[1].name)}."
            )
        if not whole:
            self._leave(feature.name, True)
        return True

    def _attack_referred_to(self, feature: Feature) -> list[StatAction]:
        """`Pounce. It moves, and makes one Rend attack` is that attack under another name."""
        is_one = re.search(r"\bmakes (?:one|an?) ", feature.text) is not None
        names = read_multiattack(feature.text, self.made)[0] if is_one else ()
        attacks = [each for each in self.made if (each.name,) == names]
        name = action_name(feature.name)
        return [
            replace(each, name=name, note=feature.text) for each in attacks if name not in ("", each.name)
        ]

    def _add(self, action: StatAction) -> bool:
        if has_room := len(self.made) < limits.ACTIONS:
            action = replace(action, note=clipped(one_line(action.note), limits.TEXT))
            self.made.append(named_apart(action, [each.name for each in self.made]))
        return has_room

    def _leave(self, name: str, in_part: bool) -> None:
        what = "says more than is played" if in_part else "could not be made an action"
        self.unplayed.append(f"{cited(name)} {what}.")


def is_terse(feature: Feature) -> bool:
    """Whether it is an attack with its damage, such as `claws` and `1d6`, and no sentence of rules."""
    is_action = feature.section == "actions" and not re.match("multi-?attack", feature.name, re.IGNORECASE)
    return is_action and not (rolls_dice(feature.text) and re.search(r"hit:|DC", feature.text, re.IGNORECASE))


def as_note(feature: Feature) -> Note:
    section = SECTIONS[feature.section]
    name = f"{feature.name} [{section}]" if section and feature.name else feature.name
    return Note(one_line(name), one_line(feature.text), is_trait=True)


def _opened(features: Sequence[Feature]) -> Iterator[Feature]:
    """With the choices inside a feature, such as `Breath Weapons`, as features under its limit."""
    heading = ""
    for feature in _with_choices_apart(features):
        last_word = feature.name.rpartition(" ")[2].lower()
        is_choice = rolls_dice(feature.text) and last_word and last_word in heading.lower()
        if is_choice and "(" in heading and "(" not in feature.name:
            yield feature._replace(name=f"{feature.name} {heading[heading.index('(') :]}")
        else:
            heading = "" if rolls_dice(feature.text) else feature.name
            yield feature


def _with_choices_apart(features: Sequence[Feature]) -> Iterator[Feature]:
    for feature in features:
        lead, *parts = features_in(_NUMBERING.sub("", feature.text), feature.section) or [feature]
        if not (lead.name or rolls_dice(lead.text)) and sum(rolls_dice(part.text) for part in parts) > 1:
            yield lead._replace(name=feature.name)
            yield from parts
        else:
            yield feature
