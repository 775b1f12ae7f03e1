"""Stat lines and stat blocks as adventures print them."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator

from tracker.core import limits, progress
from tracker.core.refusal import Refusal
from tracker.library.importing.entry import Entry, Reading
from tracker.library.importing.labels import PROSE_FIELDS
from tracker.library.importing.markup import line_without_markup
from tracker.library.importing.readers.side_by_side import split_side_by_side
from tracker.library.importing.readers.stat_marks import Mark, labels_first, marks_in
from tracker.library.importing.readers.stat_runs import Run, is_unfinished, runs_in
from tracker.library.importing.report import Remark, cited

_TICK_BOXES = re.compile("[☐□❑❏◻]+")
_MARGIN = re.compile(r"[>\s]*+(?:[-*+•▶►▪] )?")
_ADDEND = re.compile(r"[a-z]|\d\S*+(?! [A-Z])")
_HEADING = re.compile(r"#+ ")
_RULE = re.compile(r"[-=_*|: \t]{3,}|```\w*")
_ATTACK_FIELDS = ("attacks", "attack count", "damage")
_ROLL = re.compile(r"\dd\d|\bd\d|\d[-–]\d")
_END_OF_PROSE = re.compile(r"\n\n|\n[A-Z][\w /]{0,40}:")
# In `Move 60', bite 1d8` the roll begins an attack.
_END_OF_MOVE = re.compile(rf"{_END_OF_PROSE.pattern}|[,;](?=[^,;.]{{0,60}}[a-z]\s\(?\d*d\d)(?!\sAct\s)")
_NAMED_LINE = re.compile(r"\n([^\W\d][\w ,'’()-]{0,60}:.*)")


def read_stat_lines(text: str, origin: str) -> list[Reading]:
    """Entries, and remarks on the text between them; nothing, if there are no stats at all."""
    abreast, text = split_side_by_side(_tidied(text, origin), origin)
    text = labels_first(text)
    breaks = [match.end() for match in re.finditer("\n", text)]

    def place(offset: int) -> str:
        return f"{origin} line {bisect_right(breaks, offset) + 1}"

    runs = runs_in(text, list(marks_in(text)))
    readings: list[Reading] = [*abreast]
    done = 0
    for run, limit in zip(runs, [*(run.start for run in runs[1:]), len(text)], strict=False):
        progress.pulse()
        readings += _unread(text, done, run.start, place)
        done = _end_of(run, text, limit)
        readings.append(_entry(run, text, done, place(run.start)))
    if readings:
        readings += _unread(text, done, len(text), place)
    return readings


def _tidied(text: str, origin: str) -> str:
    lines = text.split("\n")
    for index, line in enumerate(lines):
        if len(line) > limits.LINE:
            raise Refusal(f"{origin} line {index + 1} is over {limits.LINE:,} characters long; break it up.")
        progress.pulse()
        line = line_without_markup(_TICK_BOXES.sub("", line[_margin(line) :])).strip()
        if _RULE.fullmatch(line):
            line = ""
        line = _HEADING.sub("# ", line, count=1) if line.startswith("#") else line
        lines[index] = re.sub(" +", " ", line.replace("|", "\t")).strip()
    return "\n".join(lines)


def _margin(line: str) -> int:
    match = _MARGIN.match(line)
    # In a wrapped `1d3` and `+ paralysis)`, the sign is no bullet.
    if match is None or (match[0].endswith("+ ") and _ADDEND.match(line, match.end())):
        return 0
    return match.end()


def _end_of(run: Run, text: str, limit: int) -> int:
    """A block under a heading owns the paragraphs after it. A stat line ends with its own paragraph."""
    first = run.marks[0].start
    stop = re.compile(r"\n# " if "\n" in text[run.start : first] else r"\n\n|\n# ")
    last_stat = max(mark.end for mark in run.marks if mark.is_stat)
    found = stop.search(text, min(last_stat, limit), limit)
    end = found.start() if found else limit
    if text[run.start : first].rstrip().endswith(("(", "[")):
        return min(end, first + _closing(text[first:end]) + 1)
    return end


def _closing(text: str) -> int:
    """Where a bracket that was opened before this text closes."""
    depth = 0
    for bracket in re.finditer(r"[()\[\]]", text):
        depth += 1 if bracket[0] in "([" else -1
        if depth < 0:
            return bracket.start()
    return len(text)


def _unread(text: str, start: int, end: int, place: Callable[[int], str]) -> Iterator[Remark]:
    """One remark for a stretch of whole lines that belong to no creature. Headings need none."""
    for line in re.compile(r"^(?!# ).*\w.*$", re.MULTILINE).finditer(text, start, end):
        if line.end() < end or end == len(text):
            yield Remark(
                place(line.start()), f"No hit dice or armour class in the text from {cited(line[0])}."
            )
            return


def _entry(run: Run, text: str, end: int, place: str) -> Entry:
    entry = Entry(place)
    entry.add("name", run.name)
    if run.guessed:
        entry.guesses.append("Took the name from the text before the stats.")
    marks = _own_marks([mark for mark in run.marks if mark.end <= end], text, end)
    notes = [run.lead]
    for mark, stop in zip(marks, [*(mark.start for mark in marks[1:]), end], strict=True):
        span = text[mark.end : stop]
        if stop == end and _closing(span) == len(span) - 1:
            span = span[:-1]
        if mark.field is None:
            notes.append(f"{mark.label} {_trimmed(span)}")
            continue
        length = _value_length(span, mark)
        entry.add(mark.field, _trimmed(span[:length]))
        notes.append(span[length:])
    notes = [note for note in map(_trimmed, notes) if note]
    if not entry.fields.keys() & _ATTACK_FIELDS:
        _find_unlabelled_attack(entry, notes)
    entry.add("description", "; ".join(notes))
    if "\n" not in text[run.start : marks[0].start]:
        for line in _NAMED_LINE.findall(text, marks[-1].end, end):
            entry.guesses.append(f"{cited(line)} has no stats of its own; kept it in this creature's notes.")
    return entry


def _own_marks(marks: list[Mark], text: str, end: int) -> list[Mark]:
    """Without the labels that are part of another's value, as in `AC 5 (AC 7 from behind)`."""
    own: list[Mark] = []
    seen: set[str] = set()
    in_prose = False
    for mark in marks:
        value = text[max(own[-1].end, mark.start - 200) : mark.start] if own else ""
        ahead = text[mark.start : min(end, mark.start + 80)]
        bracketed = value.count("(") > value.count(")") and _closing(ahead) < len(ahead)
        # Past a blank line, `attacks by night` is a description.
        in_prose = in_prose or "\n\n" in value
        if text[mark.start - 1 : mark.start] == "\n" and not mark.label.islower():
            in_prose = False
        if bracketed or in_prose or (mark.field in seen and mark.field not in PROSE_FIELDS):
            continue
        own.append(mark)
        seen.add(mark.field or "")
    return own


def _value_length(span: str, mark: Mark) -> int:
    """Where a value ends and unlabelled text begins."""
    if mark.field in PROSE_FIELDS:
        ending = (_END_OF_MOVE if mark.field == "move" else _END_OF_PROSE).search(span)
        return ending.start() if ending else len(span)
    depth = 0
    for sign in re.finditer(r"[()\[\],;\n]|\.\s", span[: limits.TEXT]):
        before, after = span[: sign.start()], span[sign.end() : sign.end() + 60].lstrip(" ")
        depth += (sign[0] in "([") - (sign[0] in ")]")
        if sign[0] == "\n" and after.startswith("\n"):
            return sign.start()
        if depth > 0 or sign[0] in ")]":
            continue
        if sign[0] == "\n":
            ends = (after[:1].isupper() or ":" in after.partition("\n")[0]) and not is_unfinished(before)
        elif mark.field in _ATTACK_FIELDS:
            next_attack = sign[0] == ";" and _ROLL.search(after.partition(";")[0])
            ends = sign[0] != "," and not next_attack
        else:
            # `hp 5, 4, 3` is one value; `hp 5, 2 claws` is not.
            ends = sign[0] != "," or not re.match(r"\s?\d+(?:x\d+)?\s?(?:[,;.)]|$|each|and\b)", after)
        if ends:
            return sign.start()
    return len(span)


def _find_unlabelled_attack(entry: Entry, notes: list[str]) -> None:
    """Some games print `3 Hit Dice, bite 1d6, Morale 9`."""
    for note in notes:
        if len(note) <= 100 and not note[0].isupper() and _ROLL.search(note):
            entry.add("attacks", note)
            entry.guesses.append(f"{cited(note)} has no label; took it as the attacks.")
            notes.remove(note)
            return


def _trimmed(text: str) -> str:
    text = re.sub(r"(?<=[\w)])\n\n", ". ", text)
    return " ".join(text.split()).rstrip(" ,;.•·").lstrip(" ,;:").removeprefix(". ")
