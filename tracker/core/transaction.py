"""A game while one command works on it. The game it started from is never touched."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Generic

from msgspec.structs import replace

from tracker.core import limits
from tracker.core.clock import Span, in_seconds
from tracker.core.dice import Dice, DiceState, Rolled, parse_dice, seeded_face
from tracker.core.events import Event, Phrase
from tracker.core.options import TIES
from tracker.core.refusal import Refusal
from tracker.core.ruleset import RollPrompt, Rulebook, Ruleset
from tracker.core.state import Combatant, Game, S, Side

Rank = tuple[int, ...]


class FirstRoll(Exception):
    """Stops a preview at its first roll. The message gives the range or the odds."""


class Transaction:
    def __init__(
        self, game: Game, rulebook: Rulebook, *, preview: bool = False, like: Transaction | None = None
    ) -> None:
        """`like` only saves work: the ranks that it has worked out are kept for those who are the same."""
        self.before = game
        self.rulebook = rulebook
        self.preview = preview
        self.combatants = dict(game.combatants)
        self.tallies = dict(game.tallies)
        self.game = replace(game, combatants=self.combatants, tallies=self.tallies)
        self.events: list[Event] = []
        self.touched: set[int] = set()
        self.resting: frozenset[int] = frozenset()
        self._actors: dict[int, Actor] = {}
        self._ranks: dict[int, Rank] = {}
        if like and like.game.options == game.options:
            same = (number for number, now in like.combatants.items() if now is game.combatants.get(number))
            self._ranks = {number: like._ranks[number] for number in same if number in like._ranks}
        self._order: list[Actor] | None = None
        self._present: tuple[list[Actor], list[Actor]] | None = None  # with the order that it was taken from
        self._prompts: dict[int, Sequence[RollPrompt]] = {}
        self._unasked = set(self.combatants)  # whose asks have not been looked at since they changed
        self._thrown = 0

    def __getitem__(self, number: int) -> Actor:
        if number not in self._actors:
            self._actors[number] = Actor(self, number)
        return self._actors[number]

    def find(self, number: int | None) -> Actor | None:
        return self[number] if number is not None and number in self.combatants else None

    def update(self, **fields: Any) -> None:
        self.game = replace(self.game, **fields)
        if "options" in fields:
            self._ranks, self._order, self._unasked = {}, None, set(self.combatants)

    def serial(self) -> int:
        self.update(serial=self.game.serial + 1)
        return self.game.serial

    def put(self, combatant: Combatant) -> Actor:
        self.combatants[combatant.id] = combatant
        self.touched.add(combatant.id)
        actor = self[combatant.id]
        actor.rules = self.rulebook.sheets[type(combatant.sheet)]
        self._unasked.add(actor.id)
        rank = self._ranks.pop(actor.id, None)
        if self._order is not None and rank != actor.rank:
            self._order = None
        return actor

    def drop(self, who: Actor) -> None:
        del self.combatants[who.id]
        self._order = None
        self._unasked.add(who.id)

    def rank_of(self, number: int) -> Rank:
        if number not in self._ranks:
            who = self[number]
            count, side, path = who.place
            ties = TIES.of(self.game)
            behind = ties != "entry" and (side == "foe") == (ties == "party")
            self._ranks[number] = (int(not who.data.present), -count, int(behind), *path, 0)
        return self._ranks[number]

    @property
    def everyone(self) -> list[Actor]:
        """In initiative order, with the absent last."""
        if self._order is None:
            self._order = [self[number] for number in sorted(self.combatants, key=self.rank_of)]
        return self._order

    @property
    def present(self) -> list[Actor]:
        if self._present is None or self._present[0] is not self.everyone:
            self._present = self.everyone, [who for who in self.everyone if self.combatants[who.id].present]
        return self._present[1]

    @property
    def up(self) -> Actor | None:
        return self.find(self.game.turn)

    @property
    def prompts(self) -> list[RollPrompt]:
        """Waiting rolls, oldest first."""
        while self._unasked:
            who = self.find(number := self._unasked.pop())
            self._prompts.pop(number, None)
            if who and (prompts := who.rules.prompts(who)):
                self._prompts[number] = prompts
        return sorted(prompt for prompts in self._prompts.values() for prompt in prompts)

    def emit(self, phrase: Phrase, **facts: object) -> None:
        frozen = {key: _as_now(fact) for key, fact in facts.items()}
        self.events.append(Event(phrase, frozen, self.game.round, self.game.clock))

    def roll(self, dice: Dice | str, odds: str = "") -> Rolled:
        """`odds` is what a preview shows in place of the range."""
        dice = parse_dice(dice) if isinstance(dice, str) else dice
        if self.preview and not dice.fixed:
            raise FirstRoll(odds or f"{dice}: {dice.lowest}-{dice.highest}")
        return dice.roll(self._face)

    def require_short(self, span: Span) -> None:
        in_seconds(self.game, span.amount.highest, span.unit)

    def seconds(self, span: Span) -> int:
        self.require_short(span)
        return in_seconds(self.game, self.roll(span.amount).total, span.unit)

    def _face(self, sides: int) -> int:
        self._thrown += 1
        if self._thrown > limits.DICE_PER_COMMAND:
            raise Refusal(f"That takes more than {limits.DICE_PER_COMMAND:,} dice; do it in parts.")
        cup = self.game.cup
        if not cup.queued:
            self.update(cup=DiceState(cup.seed, cup.draws + 1))
            return seeded_face(cup.seed, cup.draws, sides)
        if cup.queued[0] > sides:
            raise Refusal(
                f"The queued face {cup.queued[0]} is too big for a d{sides}; `dice` empties the queue."
            )
        self.update(cup=DiceState(cup.seed, cup.draws, cup.queued[1:]))
        return cup.queued[0]

    def settle(self) -> None:
        for timed in self.rulebook.shared:
            timed.settle(self)


def _as_now(fact: object) -> object:
    if isinstance(fact, list):
        return [_as_now(item) for item in fact]
    return fact.data if isinstance(fact, Actor) else fact


class Actor(Generic[S]):
    """One combatant at a table, always as they are now, so that no rule works on a stale copy."""

    __slots__ = ("id", "rules", "tx")

    def __init__(self, tx: Transaction, number: int) -> None:
        self.tx = tx
        self.id = number
        self.rules: Ruleset[S] = tx.rulebook.sheets[type(tx.combatants[number].sheet)]

    def __str__(self) -> str:
        return self.data.name

    @property
    def data(self) -> Combatant[S]:
        return self.tx.combatants[self.id]

    @property
    def sheet(self) -> S:
        sheet: S = self.tx.combatants[self.id].sheet
        return sheet

    @property
    def game(self) -> Game:
        return self.tx.game

    @property
    def clock(self) -> int:
        return self.tx.game.clock

    @property
    def state(self) -> str:
        return self.rules.state(self)

    @property
    def dead(self) -> bool:
        return self.state == "dead"

    @property
    def able(self) -> bool:
        return self.rules.able(self)

    @property
    def in_fight(self) -> bool:
        return self.game.round > 0 and self.data.present

    @property
    def init(self) -> int:
        given = self.data.init
        return self.rules.initiative(self) if given is None else given

    @property
    def place(self) -> tuple[int, Side, Rank]:
        """The count that they go on, the side that breaks a tie, and what breaks the rest."""
        data = self.data
        if data.pin:
            return data.pin.init, data.pin.side, data.pin.path
        return self.init + data.init_roll, data.side, (data.id,)

    @property
    def rank(self) -> Rank:
        return self.tx.rank_of(self.id)

    def owns(self, ability: str) -> int:
        data = self.data
        return data.abilities.get(ability, 0) + data.uses.get(ability, 0)

    def update(self, **fields: Any) -> None:
        self.tx.put(replace(self.data, **fields))

    def update_sheet(self, **fields: Any) -> None:
        """Changes the sheet."""
        self.update(sheet=replace(self.tx.combatants[self.id].sheet, **fields))

    def emit(self, phrase: Phrase, **facts: object) -> None:
        self.tx.emit(phrase, who=self, **facts)

    def roll(self, dice: Dice | str, odds: str = "") -> Rolled:
        return self.tx.roll(dice, odds)
