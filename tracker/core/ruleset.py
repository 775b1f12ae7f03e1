"""The seam between the core and a game: all that the tracker ever asks of one."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from types import MappingProxyType
from typing import Any, Generic

from msgspec import Struct

from tracker.core.check import Check, Result
from tracker.core.display import Points, Section
from tracker.core.state import Combatant, Save
from tracker.core.threats import Harm
from tracker.core.values import Key, Kind, Option, Values
from tracker.core.view import A, AttackMenu, CharacterBuilder, Offer, View, none_at_all, nothing


class ClockRule(Struct, Generic[A], frozen=True, kw_only=True):
    """A rule on the clock that anyone may be subject to, whatever their sheet."""

    next_due: Callable[[A], Iterable[int]] = none_at_all
    """The coming moments at which `on_due` has something to do."""
    on_due: Callable[[A], None] = nothing
    settle: Callable[[Any], None] = nothing
    """Gets the `Transaction` after each command and each moment, to draw a change's consequences."""


class SharedRules(Generic[A]):
    """Rules with no sheet of their own, which games may require. Every game is one of these too.

    A method is called for each combatant whose game is or requires these rules.
    """

    name: str
    requires: Sequence["SharedRules"] = ()
    verb_modules: Sequence[str] = ()
    """Modules that each hold a `VerbGroup` called `verb`. They are loaded when first needed."""
    fields: Sequence[Key] = ()
    """The keys of `add` and `set`."""
    options: Sequence[Option[Any]] = ()
    conditions: Mapping[str, str] = MappingProxyType({})
    """Each name, with what it does."""
    per_battle: frozenset[str] = frozenset()
    """The named abilities that have uses to count."""
    part_type: type[Struct] | None = None
    """A tagged record that they keep beside a sheet, through `Actor.part`."""
    clock_rules: Sequence[ClockRule] = ()

    @property
    def title(self) -> str:
        return self.name.title()

    @cached_property
    def family(self) -> tuple["SharedRules", ...]:
        """All that these rules require, and then themselves."""
        return tuple(dict.fromkeys([*(one for rules in self.requires for one in rules.family), self]))

    def includes(self, name: str) -> bool:
        return any(rules.name == name for rules in self.family)

    def extra_params(self, verb: str, /) -> Sequence[Any]:
        """Keys and flags, as `Param`s, that they add to a verb of the core which is `extensible`."""
        return ()

    def edit(self, who: A, values: Values, /) -> None:
        """Takes the keys that `set` was given. Shared rules get those of `add` here too."""

    def to_fields(self, who: A, fresh: bool, /) -> dict[str, str]:
        """The keys that `set` would take for them as they are, or that `add` would for a `fresh` copy."""
        return {}

    def public_state(self, who: A, /) -> Mapping[str, object]:
        """Their fields of the JSON state."""
        return {}

    def belongings(self, who: A, /) -> list[tuple[str, str]]:
        """Labelled rows for the whole sheet, above their gear."""
        return []

    def own_attacks(self, who: A, /) -> Sequence[str]:
        """The names of what they can attack with by these rules, besides their actions."""
        return ()

    def attack_menu(self, who: A, target: A, /) -> AttackMenu:
        return AttackMenu()

    def offers(self, tx: Any, /) -> Iterable[Offer]:
        """What the GM may want to do now. It gets the `Transaction` after each command, so it is quick."""
        return ()

    def on_use(self, who: A, ability: str, count: int, /) -> None:
        """Uses are about to be spent, or with a count below 0 given back. It may refuse."""

    def use_note(self, who: A, ability: str, /) -> str:
        """What else limits that ability just now."""
        return ""

    def has_spent(self, who: A, /) -> bool:
        """Whether `on_short_rest` has anything to give back."""
        return False

    def on_short_rest(self, who: A, /) -> None:
        """Their per-battle abilities have come back."""

    def on_fight_end(self, who: A, /) -> None:
        pass

    def on_leave(self, who: A, /) -> None:
        """They are about to leave the order of their own will. It may refuse."""

    def packed(self, combatant: Combatant, /) -> Combatant:
        """Without anything that points at someone else, to be carried to another game."""
        return combatant

    def upgrade(self, stored: dict[str, Any], /) -> None:
        """Changes a combatant as format 1 stored them into what is stored now."""


class Ruleset(SharedRules[A], ABC):
    """A game. It names its sheet, and writes the abstract methods; all the rest have defaults.

    A `creatures.toml` and a `demo.txt` beside the module of the class are its creatures and its demo.
    """

    sheet_type: type[Struct]
    """A record whose tag is the game's name, and whose fields all have defaults."""
    about: str = ""
    view: View[A] = View()
    coin: str = "coins"
    abilities: Kind[str] | None = None
    """Reads the name of one of the game's own abilities."""
    saves: Kind[str] | None = None
    """Reads the name of one of its saving throws."""
    cause_types: Sequence[type[Struct]] = ()
    """Tagged records for its own causes of a save."""
    initiative_die: str = ""
    """What `option initiative=rolled` adds each round."""

    @abstractmethod
    def create(self, who: A, values: Values, /) -> None:
        """Sets up a new sheet from the keys of `add`."""

    @abstractmethod
    def edit(self, who: A, values: Values, /) -> None: ...

    @abstractmethod
    def to_fields(self, who: A, fresh: bool, /) -> dict[str, str]: ...

    @abstractmethod
    def status(self, who: A, /) -> str:
        """`ok`, `dead`, or a word of the game's own."""

    @abstractmethod
    def points(self, who: A, /) -> Points: ...

    @abstractmethod
    def take_damage(self, who: A, harm: Harm, /) -> None: ...

    @abstractmethod
    def heal(self, who: A, amount: int, working: str, /) -> None:
        """`working` is the dice behind the amount, for the log."""

    @abstractmethod
    def kill(self, who: A, /) -> None: ...

    @abstractmethod
    def revive(self, who: A, /) -> None: ...

    def recompute(self, who: A, /) -> None:
        """Draws the consequences of a change to the sheet, the abilities or the options."""

    def can_act(self, who: A, /) -> bool:
        return self.status(who) == "ok"

    def is_dying(self, who: A, /) -> bool:
        return False

    def needs_aid(self, who: A, /) -> bool:
        """Dying, with nobody tending them."""
        return self.is_dying(who)

    def stabilize(self, who: A, /) -> None:
        pass

    def ailments(self, who: A, /) -> Sequence[str]:
        """Conditions that the sheet keeps itself."""
        return ()

    def curable(self, who: A, /) -> Sequence[str]:
        return ()

    def cure(self, who: A, name: str, /) -> None:
        pass

    def initiative(self, who: A, /) -> int:
        """Their count, if they were given none."""
        return 0

    def on_join_fight(self, newcomers: Sequence[A], /) -> None:
        """A fight is starting, or they are entering one. Round 1 waits for any initiative asked for here."""

    def on_turn_start(self, who: A, /) -> None:
        pass

    def on_turn_end(self, who: A, /) -> None:
        pass

    def on_rest(self, who: A, /) -> None:
        """They are about to rest."""

    def needs_short_rest(self, who: A, /) -> bool:
        """Whether the shortest rest would do their sheet any good."""
        return False

    def rest_needed(self, who: A, /) -> int | None:
        """Seconds of rest that would make them whole, or None if rest alone cannot."""
        points = self.points(who)
        return 0 if points.current == points.maximum else None

    def next_due(self, who: A, /) -> Iterable[int]:
        """The coming readings of the clock at which `on_due` has something to do."""
        return ()

    def on_due(self, who: A, /) -> None:
        pass

    def situations(self, who: A, /) -> Iterable[str]:
        """Those in which their rolls differ."""
        return ()

    def saving_throw(self, who: A, save: Save, /) -> Check:
        """Only a game that has `saves` is asked."""
        raise NotImplementedError

    def save_label(self, save: Save, /) -> str:
        """What a save of one of its own `cause_types` is called. `{save}` stands for "Will save"."""
        return "{save}"

    def after_save(self, who: A, save: Save, result: Result, /) -> bool:
        """Returns True if it has told the result and played what follows; if not, the core does."""
        return False

    def sections(self, who: A, /) -> list[Section]:
        """The game's own part of the whole sheet."""
        fields = self.to_fields(who, False)
        return [Section("Standing", [(name.capitalize(), text) for name, text in fields.items() if text])]

    def builder(self) -> CharacterBuilder[A]:
        """Asked for on first use, so that a fight need never wait for it to load."""
        return CharacterBuilder()
