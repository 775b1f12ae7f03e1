"""The seam between the core and a game: all that the tracker ever asks of a sheet."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Generic, NamedTuple

from msgspec import Struct

from tracker.core.display import Choice, Coming, Line, Points, Section
from tracker.core.record import Record
from tracker.core.state import Condition, S
from tracker.core.values import Key, Option, Values

if TYPE_CHECKING:
    from tracker.core.table import Seat, Table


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


class Ask(NamedTuple):
    """A roll that waits for a player's die."""

    serial: int
    who: int
    why: str
    needs: int


def nothing(*_: object) -> None:
    """For a hook that a game has no use for."""


def none_at_all(*_: object) -> tuple[()]:
    return ()


class Timed(Struct, Generic[S], frozen=True, kw_only=True):
    """Rules that run on the clock."""

    due: Callable[[Seat[S]], Iterable[int]]
    """The coming moments at which `fall_due` has something to do."""
    fall_due: Callable[[Seat[S]], None]
    settle: Callable[[Table], None] = nothing
    """Draws the consequences of a change for others, after each command and each moment."""


class Display(Struct, Generic[S], frozen=True, kw_only=True):
    points_name: str
    title: Callable[[Seat[S]], str]
    badges: Callable[[Seat[S]], Line]
    """The state, for a row of the order."""
    summary: Callable[[Seat[S]], list[Line]]
    coming: Callable[[Seat[S]], Iterable[Coming]]
    readings: Callable[[Seat[S]], Mapping[str, object]]
    """Values by label. The difference of two is the account of a rest."""
    state: Callable[[Seat[S]], Mapping[str, object]]
    """The sheet's fields of the public JSON state."""
    load: Callable[[Seat[S]], str] = lambda _: ""
    """What their gear does to them."""
    aid: Callable[[Seat[S]], str] = lambda _: ""
    """The command that their state most likely calls for."""


class Growth(Struct, Generic[S], frozen=True, kw_only=True):
    """How a character is made and raised."""

    keys: Sequence[Key]
    create: Callable[[Seat[S], Values], None]
    budget: Callable[[Seat[S]], str]
    choices: Callable[[Seat[S]], list[Choice]]
    progress: Callable[[Seat[S]], str]
    """A line for the end of an evening."""
    whole: Callable[[Seat[S]], list[Section]]
    """The whole sheet, for its screen and for print."""
    price: Callable[[Seat[S], int, bool], int] = lambda _, listed, crafted: listed
    """What they pay for goods at a list price, bought or of their own crafting."""
    earns_xp: bool = False
    """Whether an evening gives XP, with hooks to check and an MVP."""
    checked: Callable[[Seat[S]], bool] = lambda _: False


class SheetRules(Struct, Generic[S], frozen=True, kw_only=True):
    name: str
    record: type[S]
    keys: Sequence[Key]
    options: Sequence[Option[Any]]
    conditions: Sequence[str]
    coin: str
    abilities: Sequence[str] = ()

    fill: Callable[[Seat[S], Values], None]
    """Sets up a new sheet from the keys of `add`."""
    correct: Callable[[Seat[S], Values], None]
    reckon: Callable[[Seat[S]], None]
    """Draws the consequences of a change to the sheet, the abilities or the options."""
    spell: Callable[[Seat[S], bool], dict[str, str]]
    """The keys that `set` would take for this sheet, or with True those that `add` would."""

    state: Callable[[Seat[S]], str]
    """`ok`, `dead`, or a word of the game's own."""
    able: Callable[[Seat[S]], bool]
    dying: Callable[[Seat[S]], bool]
    untreated: Callable[[Seat[S]], bool]
    points: Callable[[Seat[S]], Points]
    rest_needed: Callable[[Seat[S]], int | None]
    """Seconds of rest that would make them whole, or None if rest alone cannot."""
    winded: Callable[[Seat[S]], bool]
    """Whether ten minutes of rest would do anything."""
    initiative: Callable[[Seat[S]], int] = lambda _: 0
    in_metal: Callable[[Seat[S]], bool] = lambda _: False

    harm: Callable[[Seat[S], Harm], None]
    heal: Callable[[Seat[S], int, str], None]
    knock_out: Callable[[Seat[S], int, bool], None]
    """For so many seconds, and whether they wake woozy."""
    tire: Callable[[Seat[S], int], None] = nothing
    """Spends points of the buffer."""
    stabilize: Callable[[Seat[S]], None]
    kill: Callable[[Seat[S]], None]
    revive: Callable[[Seat[S]], None]
    ailments: Callable[[Seat[S]], Sequence[str]] = none_at_all
    """Conditions that the sheet keeps itself."""
    curable: Callable[[Seat[S]], Sequence[str]] = none_at_all
    cure: Callable[[Seat[S], str], None] = nothing

    save: Callable[[Seat[S], str, int, str, Harm | Affliction], None] | None = None
    """Of which kind, at what modifier, in what situation, and against what."""
    situations: Callable[[Seat[S]], Iterable[str]] = none_at_all
    """Those in which their rolls differ."""
    asks: Callable[[Seat[S]], Sequence[Ask]] = none_at_all
    answer: Callable[[Seat[S], int, int | None], None] = nothing

    go_starts: Callable[[Seat[S]], None] = nothing
    go_ends: Callable[[Seat[S]], None] = nothing
    rest_starts: Callable[[Seat[S]], None] = nothing
    timed: Timed[S]
    for_anyone: Sequence[Timed] = ()
    """Rules of this game that other sheets are subject to as well."""
    display: Display[S]
    growth: Callable[[], Growth[S]]
    """Loaded on first use, so that a fight never waits for it."""


class Rulebook(NamedTuple):
    sheets: Mapping[type, SheetRules]
    shared: Sequence[Timed]
    """Rules that anyone is subject to, whatever their sheet."""
