"""Splitting a line into words. Double quotes group; a quote inside them is doubled."""

import re
from typing import NamedTuple

from tracker.core.refusal import Refusal

MOST_WORDS = 500

_PIECE = r'(?:[^\s"]|"[^"]*"?)'
_WORD = re.compile(rf"(?:{_PIECE}|(?<=,)\s+(?=[^\s=]+(?:\s|$))|\s(?=,))+")
_KEY = re.compile(r"([A-Za-z][\w-]*)=")
_QUOTED = re.compile(r'"((?:[^"]|"")*)"?')
_PART = re.compile(r'(?:[^,"]|"[^"]*"?)+')
_STRAIGHT = str.maketrans("“”", '""')


class Word(NamedTuple):
    raw: str
    start: int
    key: str = ""
    """With a key, `raw` is what follows the `=`."""


def split(line: str) -> list[Word]:
    words = []
    for match in _WORD.finditer(line if '"' in line else line.translate(_STRAIGHT)):
        key = _KEY.match(match[0])
        name = key[1].lower().replace("_", "-") if key else ""
        words.append(Word(match[0][key.end() if key else 0 :], match.start(), name))
        if len(words) > MOST_WORDS:
            raise Refusal(f"A command has at most {MOST_WORDS} words.")
    return words


def unquoted(raw: str) -> str:
    return _QUOTED.sub(lambda match: match[1].replace('""', '"'), raw)


def parts(raw: str) -> list[str]:
    """Between the commas that are outside quotes."""
    return [part.strip() for part in _PART.findall(raw) if part.strip()]
