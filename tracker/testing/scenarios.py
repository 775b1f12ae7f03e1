"""Playing commands in a test, and the little language of scenarios.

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
from collections.abc import Callable, Sequence
from contextlib import closing
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Self

from tracker.commands.play import apply
from tracker.core import events
from tracker.core.dice import DiceState
from tracker.core.events import LogLine
from tracker.core.refusal import Refusal
from tracker.core.state import Game
from tracker.core.transaction import Transaction
from tracker.library.catalog import Catalog, build_catalog
from tracker.registry import REGISTRY
from tracker.reports.state import public
from tracker.session.session import Session, TrackerBug
from tracker.storage.folder import Folder
from tracker.storage.history import History

_ORDERED = {"order", "pending", "dice"}


def require(holds: object, otherwise: str) -> None:
    """An `assert` that still runs under `python -O`."""
    if not holds:
        raise AssertionError(otherwise)


@cache
def shipped_catalog() -> Catalog:
    """A library of just the creatures that ship with the games in play."""
    return build_catalog(ships=True)


class Play:
    """`Play("add Ann hp=5")["Ann"]["hp"]` is 5. `said` is the last command's log, or its refusal."""

    def __init__(self, *lines: str, seed: int = 1, catalog: Callable[[], Catalog] = build_catalog) -> None:
        self.game = Game(cup=DiceState(seed))
        self.catalog = catalog
        self.log: list[LogLine] = []
        self.said = ""
        self.run(*lines)

    def _play(self, line: str) -> tuple[Game, Sequence[LogLine], str]:
        """The new game, its new log, and any notice."""
        outcome = apply(self.game, line, self.catalog)
        return outcome.game, [events.word(event) for event in outcome.events], ""

    def run(self, *lines: str) -> str:
        """Returns what the last of them said. Raises `Refusal`."""
        for line in lines:
            self.game, told, notice = self._play(line)
            self.said = "\n".join(filter(None, [*(one.text for one in told), notice]))
            self.log += told
        return self.said

    def attempt(self, line: str) -> bool:
        """Whether it was accepted."""
        try:
            self.run(line)
        except Refusal as refusal:
            self.said = str(refusal)
            return False
        return True

    def refuse(self, line: str) -> str:
        """Returns why it is refused, and fails if it is not."""
        require(not self.attempt(line), f"`{line}` should have been refused, but gave: {self.said}")
        return self.said

    @property
    def tx(self) -> Transaction:
        return Transaction(self.game, REGISTRY)

    @property
    def state(self) -> dict[str, Any]:
        """What `tracker run --json` prints as the state."""
        return public(self.tx)

    @property
    def order(self) -> list[str]:
        return [str(who) for who in self.tx.everyone]

    def __getitem__(self, name: str) -> dict[str, Any]:
        by_name: dict[str, dict[str, Any]] = {one["name"]: one for one in self.state["combatants"]}
        return by_name[name]

    def check(self, scenario: str) -> Self:
        """Plays the lines of one scenario."""
        for line in filter(None, map(str.strip, scenario.splitlines())):
            if line.startswith("? "):
                self._check_claims(line)
            elif line.startswith("~ "):
                require(line[2:] in self.said, f"{line}: it said {self.said!r}")
            elif line.startswith("! "):
                self.refuse(line[2:])
            elif not line.startswith("#"):
                require(self.attempt(line), f"`{line}` was refused: {self.said}")
        return self

    def _check_claims(self, line: str) -> None:
        name, *claims = (word.replace('"', "") for word in re.findall(r'(?:[^\s"]|"[^"]*")+', line[2:]))
        require(claims, f"{line}: it claims nothing")
        require(name == "game" or name in self.order, f"{line}: the game has only {self.order}")
        fields = self._game_fields() if name == "game" else self[name]
        for claim in claims:
            parts = re.fullmatch(r"([\w.-]+)(!~|~|=)(.*)", claim)
            if parts is None:
                raise AssertionError(f"{line}: `{claim}` is not FIELD=VALUE, FIELD~VALUE or FIELD!~VALUE")
            key, operator, wanted = parts.groups()
            value: Any = fields
            for part in key.split("."):
                require(isinstance(value, dict) and part in value, f"{line}: there is no {part} in {value!r}")
                value = value[part]
            require(_holds(key, operator, wanted.lower(), value), f"{line}: {key} is {value!r}")

    def _game_fields(self) -> dict[str, Any]:
        state, numbers = self.state, re.findall(r"\d+", self.said)
        pending = [roll["who"] for roll in state["pending"]]
        return state | {"order": self.order, "pending": pending, "answer": numbers[-1] if numbers else None}


class StoredPlay(Play):
    """The same through a session, so that undo and corrections work. Exports go in the folder `saves`."""

    def __init__(
        self, saves: Path | str, *lines: str, seed: int = 1, catalog: Callable[[], Catalog] = build_catalog
    ) -> None:
        history = History.in_memory(Game(cup=DiceState(seed)))
        self.session = Session(Folder(str(saves)), history, use_library=False)
        self.session.catalog = catalog
        super().__init__(*lines, seed=seed, catalog=catalog)

    def _play(self, line: str) -> tuple[Game, Sequence[LogLine], str]:
        try:
            reply = self.session.run(line)
        except TrackerBug as bug:
            raise AssertionError(f"`{line}` raised {bug.__cause__!r}") from bug.__cause__
        return self.session.game, reply.log, reply.notice

    def close(self) -> None:
        self.session.close()


def _holds(key: str, operator: str, wanted: str, value: object) -> bool:
    if not isinstance(value, list):
        return operator == "=" and str(value).lower() == wanted
    items = [str(item).lower() for item in value]
    if operator != "=":
        return (wanted in items) == (operator == "~")
    expected = wanted.split(",") if wanted else []
    return items == expected if key in _ORDERED else sorted(items) == sorted(expected)


def read_scenarios(text: str) -> list[tuple[str, str]]:
    """The title and the lines of each."""
    parts = (part.partition("\n") for part in re.split(r"^## ", text, flags=re.MULTILINE)[1:])
    return [(title.strip(), body) for title, _, body in parts]


def run_scenarios(text: str) -> None:
    """Plays each in a fresh game with seed 1, in which `add` finds the creatures that ship."""
    scenarios = read_scenarios(text)
    require(scenarios, "There is no scenario here; each starts with a line `## its title`.")
    for title, body in scenarios:
        with TemporaryDirectory() as saves, closing(StoredPlay(saves, catalog=shipped_catalog)) as play:
            try:
                play.check(body)
            except AssertionError as failure:
                failure.add_note(f"In the scenario: {title}")
                raise
