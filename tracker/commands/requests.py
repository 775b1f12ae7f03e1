"""What a command asks for that is beyond the game itself: history, files, the library, a screen."""

from typing import Literal, NamedTuple

from tracker.library.creature import Creature, Encounter


class UndoRedo(NamedTuple):
    back: bool


class ShowPage(NamedTuple):
    """A screen, or in a script the same as text."""

    at: str
    """Such as `order`, `help`, `sheet`, `history` or `library`."""
    who: tuple[int, ...] = ()
    word: str = ""


class SaveToLibrary(NamedTuple):
    creatures: tuple[Creature, ...] = ()
    encounters: tuple[Encounter, ...] = ()


class Forget(NamedTuple):
    name: str


class Import(NamedTuple):
    path: str
    scale: Literal["ascending", "descending"] | None
    rules: str | None = None
    party: bool = False
    in_full: bool = False


class Export(NamedTuple):
    what: Literal["gm", "players", "game", "character", "sheet"]
    path: str | None
    who: int | None = None


class Enlist(NamedTuple):
    path: str
    name: str | None


class Open(NamedTuple):
    name: str
    copy: bool = False


class Correct(NamedTuple):
    """Another line in the place of a past step, or with none, nothing. Below 0, steps count from the end."""

    step: int
    line: str | None = None


class Quit(NamedTuple):
    pass


Request = UndoRedo | ShowPage | SaveToLibrary | Forget | Import | Export | Enlist | Open | Correct | Quit
