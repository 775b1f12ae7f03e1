"""Finds the labels in stat lines, and tells them from the same words in names and prose."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from tracker.library.importing.labels import STAT_FIELDS, field_of

_LABELS = (
    r"(?:ascending |descending )?armou?r\sclass|armou?r|[ad]?ac|hit\sclass|hc"
    r"|hit\sdic?e|hd|hit\spoints|hps?|level|lvl?|morale|mor|ml|initiative|init"
    r"|special(?:\s(?:attacks?|defen[cs]es?|abilities|qualities))?|s[ad]"
    r"|(?:no\.?|number|\#)\s?(?:of\s)?attacks|attack\sbonus|attacks?|\#\s?at[tk]?|at[tk]s?|at"
    r"|damage(?:/attack)?|dmg|dam|dg|d|movement|move|mv|speed|description|notes?"
    r"|thac[0o]|ab|to\shit|cr"
    # The rest only end the value before them, and go to the notes.
    r"|saving\sthrows?|save\sas|saves?|sv|alignment|al|cl/xp|challenge\slevel/xp|level/xp"
    r"|xp(?:\svalue)?|na|(?:no\.?|number)\s(?:appearing|enc\.?|encountered)|tt|treasure(?:\stype)?"
    r"|hoard\sclass|frequency|%\sin\slair|magic\sresistance|mr|intelligence|size|sz|equipment"
)
_LABEL = re.compile(
    rf"(?<![\w#/'’-])({_LABELS})(?![^\W\d]|['’/])(?:\.(?=\s?[:\d]))?[ ]?([:=])?\s*", re.IGNORECASE
)
_NUMERIC = re.compile(r"[-–−+<\[]?[\d½¼]|\.\d|d\d")
# `the chief has AC 3` is prose.
_IN_A_SENTENCE = re.compile(r"\b(?:ha[sd]|have|of|is|are|an?|to|at|their|its|his|her|the|per|gives?)\s$")
_REST_OF_A_NAME = re.compile(r"[A-Z][a-z][A-Za-z' -]{0,40}(?:\(\d+\))?(?::|\((?=AC|HD))")
_OPENS_THE_STATS = re.compile(r"\d\d?,? AC ")
_WORN = re.compile("(?:as )?(?:leather|chain|plate|unarmo)")
_NUMBER_FIRST = re.compile(
    r"(?<=[,;:])(\s)([\d½][\d+*/-]{0,8})\s?(hd|hit\sdi[c]?e)(?=[,;.]| \()"
    r"|(?<=[,;])(\s)(\d{1,4})\s?(hp|hit\spoints)(?=[,;.])"
    r"|(?<=:)(\s)(\d{1,4})\s?(hp)(?=,\s\d{1,2}\s[a-z])"
    r"|(?<=[,;])(\s)(\d\d?)(?:st|nd|rd|th)?[\s-](level)(?=[,;.]|\s[a-z-]{3,12}[,;.])",
    re.IGNORECASE,
)


class Mark(NamedTuple):
    """A label that runs from `start`, and whose value begins at `end`."""

    start: int
    end: int
    label: str
    field: str | None

    @property
    def is_stat(self) -> bool:
        return self.field in STAT_FIELDS and self.field != "level"

    @property
    def stat(self) -> str | None:
        """`Armour` is the same stat as `AC`, so a second of either is another creature's."""
        return "ac" if self.field == "armour" else self.field


def labels_first(text: str) -> str:
    """Turns `3 Hit Dice, 14hp,` into `Hit Dice 3, hp 14,`, keeping every line break."""

    def turned(match: re.Match[str]) -> str:
        space, number, label = filter(None, match.groups())
        # The class in `4th Level Fighter` is no part of the level.
        comma = "," if label.lower() == "level" else ""
        return f"{space}{' '.join(label.split())} {number}{comma}" + "\n" * match[0][1:].count("\n")

    return _NUMBER_FIRST.sub(turned, text)


def marks_in(text: str) -> Iterator[Mark]:
    for match in _LABEL.finditer(text):
        label = " ".join(match[1].split())
        field = "damage" if label.lower() == "d" else field_of(label)
        mark = Mark(match.start(), match.end(), label, None if field in ("saves", "int") else field)
        before, after = text[max(0, mark.start - 20) : mark.start], text[mark.end : mark.end + 80]
        if _is_label(mark, before, after, has_colon=bool(match[2]), gap=text[match.end(1) : mark.end]):
            yield mark


def _is_label(mark: Mark, before: str, after: str, has_colon: bool, gap: str) -> bool:
    last = before.rstrip(" ")[-1:]
    starts_line = last in ("", "\n")
    in_list = before.rstrip()[-1:] in (",", ";")
    set_apart = starts_line or last in ",;:(.\t•·"
    numeric = _NUMERIC.match(after) is not None
    if not after or after[0] in ",;)" or (_IN_A_SENTENCE.search(before) and not has_colon):
        return False
    if mark.label.lower() in ("d", "at", "level", "lvl", "lv"):
        # These are everyday letters and words. `Level 2` at the start of a line heads a dungeon.
        plainly = in_list or has_colon or (mark.label in ("D", "AT") and set_apart) or last == ":"
        plainly = plainly or (mark.field == "level" and _OPENS_THE_STATS.match(after) is not None)
        # `D +1` is Dexterity.
        valued = (numeric and after[0] not in "+-") or (has_colon and len(mark.label) > 1)
        return plainly and bool(gap) and (valued or after[:3] == "by ")
    if mark.is_stat and (numeric or (mark.label == "AC" and _WORN.match(after))):
        return set_apart or len(mark.label) <= 3 or not mark.label.islower()
    if has_colon:
        return set_apart or not mark.is_stat
    if mark.label.istitle() and not in_list and _starts_a_name(before, after, gap):
        return False
    if mark.is_stat:
        return in_list or (set_apart and (mark.label.isupper() or last == ":" or "\t" in gap))
    return in_list or not mark.label.islower() or (numeric and (starts_line or len(mark.label) <= 3))


def _starts_a_name(before: str, after: str, gap: str) -> bool:
    """`Attack Dog: AC 7`, or `Treasure Golem` as a heading."""
    heads_a_block = not before.strip() or re.search(r"\n\n$|# $", before)
    wordy = gap.startswith("\n") or not re.search(r"\d", after.partition("\n")[0])
    return bool(_REST_OF_A_NAME.match(after) or (heads_a_block and wordy))
