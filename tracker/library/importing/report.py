"""What an import hands back."""

from typing import Literal

from msgspec import Struct

from tracker.core.text import sanitize
from tracker.library.creature import Creature

Scale = Literal["ascending", "descending"]


class Remark(Struct, frozen=True):
    place: str
    text: str

    def __str__(self) -> str:
        return f"{self.place}: {self.text}"


class Report(Struct, frozen=True):
    creatures: tuple[Creature, ...] = ()
    guesses: tuple[Remark, ...] = ()
    skipped: tuple[Remark, ...] = ()
    # Apart from the guesses, which a bestiary's many renamings would bury.
    renamed: tuple[Remark, ...] = ()


def one_line(text: str) -> str:
    return sanitize(" ".join(text.split()))


def clipped(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1].rstrip() + "…"


def cited(text: str) -> str:
    """Someone's text as a message quotes it."""
    return f"`{clipped(one_line(text), 60)}`"
