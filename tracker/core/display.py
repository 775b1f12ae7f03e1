"""What the rules hand to a screen: text with tones, never colours or markup."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple, get_args

from msgspec import Struct

Tone = Literal[
    "plain",
    "strong",
    "dim",
    "faint",
    "accent",
    "good",
    "warn",
    "bad",
    "buffer",
    "pc",
    "ally",
    "foe",
    "caret",
    "banner",
    "qr",
    "qr-light",
    "frame",
    "heading",
]
TONES = get_args(Tone)
Piece = tuple[str, Tone]
Line = list[Piece]


class Points(Struct, frozen=True):
    """What harm wears down. The `buffer` goes first. `current` is None where a player keeps the sheet."""

    current: int | None
    maximum: int | None
    buffer: int = 0
    maximum_buffer: int = 0
    taken: int = 0

    @property
    def total(self) -> int | None:
        return None if self.current is None else self.current + self.buffer

    @property
    def maximum_total(self) -> int | None:
        return None if self.maximum is None else self.maximum + self.maximum_buffer

    def __str__(self) -> str:
        if self.current is None:
            return f"took {self.taken}" if self.taken else "–"
        return f"{self.current}/{self.maximum}" + (f" +{self.buffer}" if self.maximum_buffer else "")


class Timer(NamedTuple):
    """Something due: `what` reads on with "in 4 rounds"."""

    at: int
    what: str


class Section(NamedTuple):
    title: str
    rows: Sequence[tuple[str, str]]


class Choice(NamedTuple):
    """A step of building a character. With a `prompt`, the GM's words finish the command."""

    group: str
    label: str
    note: str
    command: str
    prompt: str = ""
    about: str = ""
    trial: str = "x"
    """Words that would finish it, to find out whether it can be taken at all."""


def pips(left: int, maximum: int) -> str:
    return "●" * left + "○" * (maximum - left) if maximum <= 5 else f"{left}/{maximum}"


def spread(values: Mapping[str, object]) -> Line:
    """Labelled values on one line, which never breaks between a label and its value."""
    line: Line = []
    for label, value in values.items():
        line += [(f"{'  ' * bool(line)}{label}\xa0", "dim"), (str(value).replace(" ", "\xa0"), "plain")]
    return line
