"""What a game stores about the time between fights."""

from collections.abc import Mapping

from tracker.core.record import Record


class TableLine(Record, frozen=True):
    """A line of the encounter that wanders: the game's own copy, so that it outlasts the library."""

    name: str
    keys: Mapping[str, str] = {}
    count: str = "1"
    weight: int = 1
    actions: tuple[Action, ...] = ()
    routine: tuple[str, ...] = ()


class Wandering(Record, frozen=True):
    """When to check whether something wanders by, and what it may be."""

    every: int
    chance: int
    since: int  # the turns that had been explored when it was set
    table: str = ""
    lines: tuple[TableLine, ...] = ()


class Wanderers(Record, frozen=True):
    """What the last check brought near. With no `line`, the GM says what it is."""

    at: int
    last_id: int  # whoever is added later has a higher id
    line: TableLine | None = None
    count: int = 0
    ids: tuple[int, ...] = ()  # once they are in the game
    brought: bool = False  # False while they are only in it, hidden, for a roll


class GmTimer(Record, frozen=True):
    """A text that comes up at a reading of the clock, and again `every` so many seconds if that is set."""

    text: str
    due: int
    every: int = 0
    shown: bool = False


class PinnedNote(Record, frozen=True):
    """A text that stays on the screen until it is taken down."""

    text: str
    shown: bool = False


class Exploration(Record, frozen=True):
    """All of it, as one field of the game."""

    turns: int = 0
    wandering: Wandering | None = None
    wanderers: Wanderers | None = None
    timers: tuple[GmTimer, ...] = ()
    notes: tuple[PinnedNote, ...] = ()
    burnt_out: tuple[tuple[int, str], ...] = ()  # whose light of which kind went out as time last passed
    burnt_out_at: int = 0
