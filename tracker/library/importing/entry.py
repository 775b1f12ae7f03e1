"""A creature as its bestiary words it. Every form is read into this, and only this is interpreted."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from tracker.core import limits
from tracker.core.refusal import Refusal
from tracker.core.text import sanitize
from tracker.library.importing.labels import PROSE_FIELDS, field_of, is_bookkeeping, is_numbered, words_of
from tracker.library.importing.report import Remark, cited, one_line

_BLANKS = {"", "-", "--", "–", "—", "n/a", "na", "#n/a", "nan", "null", "nil", "none", "~"}


@dataclass
class Entry:
    place: str
    fields: dict[str, str] = field(default_factory=dict)
    others: list[str] = field(default_factory=list)
    guesses: list[str] = field(default_factory=list)

    def add(self, label: str, value: str) -> None:
        """Files a value under whatever its label means. What has no field of its own is a note."""
        # One past the limit, so that the cut is noticed and reported where the text is used.
        value = one_line(value)[: limits.TEXT + 1]
        meaning = field_of(label)
        if not value or (value.casefold() in _BLANKS and meaning != "name"):
            return
        if meaning is None:
            if not is_bookkeeping(label):
                self.others.append(f"{words_of(label)}: {value}".removeprefix(": "))
        elif meaning not in self.fields:
            self.fields[meaning] = value
        elif meaning in PROSE_FIELDS:
            self.fields[meaning] = sentences([self.fields[meaning], value])[: limits.TEXT + 1]
        elif is_numbered(label):
            self.fields[meaning] += f", {value}"
        elif value != self.fields[meaning]:
            first = cited(self.fields[meaning])
            self.guesses.append(f"{cited(label)} is given twice; took {first}, not {cited(value)}.")
            self.others.append(f"{words_of(label)}: {value}")


# An entry, or the reason why something was passed over.
Reading = Entry | Remark


class NoCreatures(Refusal):
    """A file that was read, but is about something else."""

    def __init__(self, origin: str, cause: str) -> None:
        self.remark = Remark(sanitize(origin), cause)
        super().__init__(str(self.remark))


def sentences(pieces: Iterable[str]) -> str:
    return " ".join(piece if piece[-1] in ".!?…" else piece + "." for piece in pieces if piece)
