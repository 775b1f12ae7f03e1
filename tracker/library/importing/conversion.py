"""Turns an entry into a creature, and owns up to each guess."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from tracker.core import limits
from tracker.library.creature import Creature
from tracker.library.importing.armour import read_armour_class
from tracker.library.importing.attacks import attack_line, weapon
from tracker.library.importing.entry import Entry, sentences
from tracker.library.importing.health import read_hit_dice, read_hit_points, with_bonus
from tracker.library.importing.markup import without_markup
from tracker.library.importing.names import easy_name
from tracker.library.importing.report import Remark, Scale, cited, clipped, one_line
from tracker.library.importing.scores import read_initiative, read_morale
from tracker.library.importing.values import DATE_FIX, Read, is_date, plain

_KEY_ORDER = ("level", "hp", "hc", "morale", "init", "attacks", "weapons", "notes")


class Converted(NamedTuple):
    creature: Creature
    place: str
    guesses: list[str]
    renamed: bool


def convert(entry: Entry, source: str, scale: Scale | None) -> Converted | Remark:
    """A creature, or the reason why the entry makes none."""
    fields = entry.fields
    listed = one_line(without_markup(fields.get("name") or fields.get("title", "")))
    place = f"{entry.place} ({clipped(listed, limits.NAME)})" if listed else entry.place
    name = easy_name(listed)
    if not name:
        return Remark(place, "It has no name; give it one.")
    draft = _Draft(fields)
    draft.read_health()
    if "hp" not in draft.keys:
        return Remark(place, " ".join(draft.guesses) or "It has no hit dice or hit points; give it either.")
    draft.read_armour(scale)
    draft.read("morale", "Morale", read_morale)
    draft.read("init", "Initiative", read_initiative)
    draft.read_attacks()
    if "*" in listed:
        draft.notes.append("Its name is starred")
    draft.write_notes(entry.others)
    keys = {key: draft.keys[key] for key in _KEY_ORDER if key in draft.keys}
    return Converted(Creature(name, keys, source), place, [*entry.guesses, *draft.guesses], name != listed)


class _Draft:
    def __init__(self, fields: dict[str, str]) -> None:
        self.fields = fields
        self.keys: dict[str, str] = {}
        self.guesses: list[str] = []
        self.notes: list[str] = []

    def read(self, field: str, heading: str, reader: Callable[[str], Read]) -> None:
        """Adds what a field gives, where nothing read earlier gave it."""
        if value := self.fields.get(field):
            keys, doubt = reader(value)
            self.keys = keys | self.keys
            if doubt:
                self.guess(heading, value, doubt)

    def guess(self, heading: str, value: str, doubt: str) -> None:
        self.guesses.append(f"{heading} {cited(value)} {doubt}.")
        self.notes.append(f"{heading}: {value}")

    def keep(self, field: str, heading: str) -> None:
        if value := self.fields.get(field):
            self.notes.append(f"{heading}: {value}")

    def read_health(self) -> None:
        self.read("hp", "Hit points", read_hit_points)
        stated, self.keys = self.keys, {}
        reader = partial(read_hit_dice, stated_hp=stated.get("hp"))
        if "hd" in self.fields:
            bonus = self.fields.get("hd bonus", "")
            self.read("hd", "Hit dice", lambda dice: reader(with_bonus(dice, bonus)))
            self.keep("level", "Level")
        else:
            self.read("level", "Level", reader)
        self.keys = stated | self.keys

    def read_armour(self, scale: Scale | None) -> None:
        # A label that names its scale outranks both the flag and a label that does not.
        scales: dict[str, Scale | None] = {"aac": "ascending", "dac": "descending", "ac": scale}
        for field, its_scale in (scales | {"armour": scale}).items():
            if "hc" not in self.keys:
                self.read(field, "Armour class", partial(read_armour_class, scale=its_scale))
            elif field == "armour":
                self.keep(field, "Armour")
        if not self.fields.keys() & {*scales, "armour"}:
            self.guesses.append("It has no armour class, so Hit Class is left at the default.")

    def read_attacks(self) -> None:
        attacks, count, damage = (self._undated(field) for field in ("attacks", "attack count", "damage"))
        actions = self.fields.get("actions", "")
        if attacks or (count and not count.isdigit()):
            self.keep("actions", "Actions")
        else:
            attacks = actions
        if line := attack_line(attacks, count, damage):
            self.keys["attacks"] = self._fitted("attacks", line)
        if arm := weapon(attacks or count, damage):
            self.keys["weapons"] = arm

    def write_notes(self, others: list[str]) -> None:
        """What matters in a fight comes first, since the end may be cut."""
        self.keep("move", "Move")
        self.keep("special", "Special")
        description = one_line(without_markup(self.fields.get("description", "")))
        pieces = [*self.notes, *sorted(others), description]
        pieces = [piece for piece in pieces if piece]
        if notes := pieces[0] if len(pieces) == 1 else sentences(pieces):
            self.keys["notes"] = self._fitted("notes", notes)

    def _undated(self, field: str) -> str:
        value = self.fields.get(field, "")
        if not is_date(plain(value)):
            return value
        self.guess(field.capitalize(), value, DATE_FIX)
        return ""

    def _fitted(self, what: str, text: str) -> str:
        if len(text) > limits.TEXT:
            self.guesses.append(f"Cut the {what} to {limits.TEXT:,} characters.")
        return clipped(text, limits.TEXT)
