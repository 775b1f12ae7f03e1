"""Playing commands against the pure rules, and the little language of `tests/scenarios`.

    ## a title                   starts a scenario, in a fresh game
    damage Ann 3                 a command that must be accepted
    ! use Ann dodge              a command that must be refused
    ~ no dodge left              words that the last log or refusal must hold
    ? Ann hp=7 uses.dodge=1      fields of a combatant's public state
    ? game round=2 order=Ann,Bo  fields of the game; `answer` is the last number in the log

`a=x,y` compares a list, in any order except for `order`, `pending` and `dice`; `a=` is the empty list;
`a~x` and `a!~x` ask whether a list holds x; null is written `none`.
"""

import re

import pytest

from tracker.commands.play import apply
from tracker.core import events
from tracker.core.dice import DiceState
from tracker.core.refusal import Refusal
from tracker.core.state import Game
from tracker.core.transaction import Transaction
from tracker.library.catalog import build_catalog
from tracker.registry import REGISTRY
from tracker.reports.state import public
from tracker.session.session import Session, fresh_history
from tracker.storage.folder import Folder

ORDERED = {"order", "pending", "dice"}


class Play:
    """`Play("add Ann hp=5")["Ann"]["hp"]` is 5. `said` is the last command's log, or its refusal."""

    def __init__(self, *lines, seed=1, catalog=build_catalog):
        self.game = Game(cup=DiceState(seed))
        self.catalog = catalog
        self.log = []
        self.said = ""
        self.run(*lines)

    def run(self, *lines):
        for line in lines:
            outcome = apply(self.game, line, self.catalog)
            told = [events.word(event) for event in outcome.events]
            self.game, self.said = outcome.game, "\n".join(one.text for one in told)
            self.log += told
        return self.said

    def refuse(self, line):
        with pytest.raises(Refusal) as refusal:
            apply(self.game, line, self.catalog)
        self.said = str(refusal.value)
        return self.said

    def attempt(self, line):
        """Whether it was accepted."""
        try:
            self.run(line)
        except Refusal:
            return False
        return True

    @property
    def tx(self):
        return Transaction(self.game, REGISTRY)

    @property
    def state(self):
        return public(self.tx)

    @property
    def order(self):
        return [one["name"] for one in self.state["combatants"]]

    def __getitem__(self, name):
        return {one["name"]: one for one in self.state["combatants"]}[name]

    def check(self, scenario):
        for line in filter(None, map(str.strip, scenario.splitlines())):
            if line.startswith("? "):
                self._check_claims(line)
            elif line.startswith("~ "):
                assert line[2:] in self.said
            elif line.startswith("! "):
                self.refuse(line[2:])
            elif not line.startswith("#"):
                self.run(line)
        return self

    def _check_claims(self, line):
        name, *claims = (word.replace('"', "") for word in re.findall(r'(?:[^\s"]|"[^"]*")+', line[2:]))
        assert claims
        for claim in claims:
            key, operator, wanted = re.fullmatch(r"([\w.-]+)(!~|~|=)(.*)", claim).groups()
            value = self._game_fields() if name == "game" else self[name]
            for part in key.split("."):
                value = value[part]
            assert _holds(key, operator, wanted.lower(), value), f"{line}: {key} is {value!r}"

    def _game_fields(self):
        state, numbers = self.state, re.findall(r"\d+", self.said)
        pending = [roll["who"] for roll in state["pending"]]
        return state | {"order": self.order, "pending": pending, "answer": numbers[-1] if numbers else None}


class StoredPlay(Play):
    """The same through a session, so that every command is stored, and undo works."""

    def __init__(self, saves, *lines):
        self.session = Session(Folder(str(saves)), fresh_history(), use_library=False, seed=1)
        super().__init__(*lines)

    def run(self, *lines):
        for line in lines:
            told = self.session.run(line).log
            self.game, self.said = self.session.game, "\n".join(one.text for one in told)
            self.log += told
        return self.said


def _holds(key, operator, wanted, value):
    if not isinstance(value, list):
        return operator == "=" and str(value).lower() == wanted
    items = [str(item).lower() for item in value]
    if operator != "=":
        return (wanted in items) == (operator == "~")
    expected = wanted.split(",") if wanted else []
    return items == expected if key in ORDERED else sorted(items) == sorted(expected)
