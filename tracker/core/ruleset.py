"""The seam between the core and a game: all that the tracker ever asks of a sheet."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Generic, NamedTuple

from msgspec import Struct

from tracker.core.display import Choice, Line, Points, Section, Timer
from tracker.core.record import Record
from tracker.core.state import Condition, S
from tracker.core.values import Key, Option, Values

if TYPE_CHECKING:
    from tracker.core.transaction import Actor, Transaction


class Harm(Record, frozen=True, tag="harm"):
    """Damage on its way to a sheet, which decides what each of its traits means."""

    amount: int
    working: str = ""
    by: int | None = None
    body: bool = False
    material: str = ""
    poisoned: bool = False
    past_armor: bool = False


class Affliction(Record, frozen=True, tag="affliction"):
    """A condition on its way to someone. Its `seconds` start when it lands."""

    condition: Condition
    seconds: int | None = None


class RollPrompt(NamedTuple):
    """A roll that waits for a player's die."""

    serial: int
    who: int
    why: str
    needs: int


def nothing(*_: object) -> None:
    """For a hook that a game has no use for."""


def none_at_all(*_: object) -> tuple[()]:
    return ()


class ClockRule(Struct, Generic[S], frozen=True, kw_only=True):
    """Rules that run on the clock."""

    due: Callable[[Actor[S]], Iterable[int]]
    """The coming moments at which `fall_due` has something to do."""
    fall_due: Callable[[Actor[S]], None]
    settle: Callable[[Transaction], None] = nothing
    """Draws the consequences of a change for others, after each command and each moment."""


class Display(Struct, Generic[S], frozen=True, kw_only=True):
    points_name: str
    title: Callable[[Actor[S]], str]
    badges: Callable[[Actor[S]], Line]
    """The state, for a row of the order."""
    summary: Callable[[Actor[S]], list[Line]]
    coming: Callable[[Actor[S]], Iterable[Timer]]
    readings: Callable[[Actor[S]], Mapping[str, object]]
    """Values by label. The difference of two is the account of a rest."""
    state: Callable[[Actor[S]], Mapping[str, object]]
    """The sheet's fields of the public JSON state."""
    load: Callable[[Actor[S]], str] = lambda _: ""
    """What their gear does to them."""
    aid: Callable[[Actor[S]], str] = lambda _: ""
    """The command that their state most likely calls for."""


class CharacterBuilder(Struct, Generic[S], frozen=True, kw_only=True):
    """How a character is made and raised."""

    keys: Sequence[Key]
    create: Callable[[Actor[S], Values], None]
    budget: Callable[[Actor[S]], str]
    choices: Callable[[Actor[S]], list[Choice]]
    progress: Callable[[Actor[S]], str]
    """A line for the end of an evening."""
    whole: Callable[[Actor[S]], list[Section]]
    """The whole sheet, for its screen and for print."""
    price: Callable[[Actor[S], int, bool], int] = lambda _, listed, crafted: listed
    """What they pay for goods at a list price, bought or of their own crafting."""
    earns_xp: bool = False
    """Whether an evening gives XP, with hooks to check and an MVP."""
    checked: Callable[[Actor[S]], bool] = lambda _: False


class Ruleset(Struct, Generic[S], frozen=True, kw_only=True):
    name: str
    record: type[S]
    keys: Sequence[Key]
    options: Sequence[Option[Any]]
    conditions: Sequence[str]
    coin: str
    abilities: Sequence[str] = ()

    create: Callable[[Actor[S], Values], None]
    """Sets up a new sheet from the keys of `add`."""
    edit: Callable[[Actor[S], Values], None]
    recompute: Callable[[Actor[S]], None]
    """Draws the consequences of a change to the sheet, the abilities or the options."""
    to_fields: Callable[[Actor[S], bool], dict[str, str]]
    """The keys that `set` would take for this sheet, or with True those that `add` would."""

    state: Callable[[Actor[S]], str]
    """`ok`, `dead`, or a word of the game's own."""
    able: Callable[[Actor[S]], bool]
    dying: Callable[[Actor[S]], bool]
    untreated: Callable[[Actor[S]], bool]
    points: Callable[[Actor[S]], Points]
    rest_needed: Callable[[Actor[S]], int | None]
    """Seconds of rest that would make them whole, or None if rest alone cannot."""
    winded: Callable[[Actor[S]], bool]
    """Whether ten minutes of rest would do anything."""
    initiative: Callable[[Actor[S]], int] = lambda _: 0
    in_metal: Callable[[Actor[S]], bool] = lambda _: False

    harm: Callable[[Actor[S], Harm], None]
    heal: Callable[[Actor[S], int, str], None]
    knock_out: Callable[[Actor[S], int, bool], None]
    """For so many seconds, and whether they wake woozy."""
    tire: Callable[[Actor[S], int], None] = nothing
    """Spends points of the buffer."""
    stabilize: Callable[[Actor[S]], None]
    kill: Callable[[Actor[S]], None]
    revive: Callable[[Actor[S]], None]
    ailments: Callable[[Actor[S]], Sequence[str]] = none_at_all
    """Conditions that the sheet keeps itself."""
    curable: Callable[[Actor[S]], Sequence[str]] = none_at_all
    cure: Callable[[Actor[S], str], None] = nothing

    save: Callable[[Actor[S], str, int, str, Harm | Affliction], None] | None = None
    """Of which kind, at what modifier, in what situation, and against what."""
    situations: Callable[[Actor[S]], Iterable[str]] = none_at_all
    """Those in which their rolls differ."""
    prompts: Callable[[Actor[S]], Sequence[RollPrompt]] = none_at_all
    answer: Callable[[Actor[S], int, int | None], None] = nothing

    go_starts: Callable[[Actor[S]], None] = nothing
    go_ends: Callable[[Actor[S]], None] = nothing
    rest_starts: Callable[[Actor[S]], None] = nothing
    timed: ClockRule[S]
    for_anyone: Sequence[ClockRule] = ()
    """Rules of this game that other sheets are subject to as well."""
    display: Display[S]
    builder: Callable[[], CharacterBuilder[S]]
    """Loaded on first use, so that a fight never waits for it."""


class Rulebook(NamedTuple):
    sheets: Mapping[type, Ruleset]
    shared: Sequence[ClockRule]
    """Rules that anyone is subject to, whatever their sheet."""
