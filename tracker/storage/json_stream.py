"""A JSON object with lists too long to hold in memory, written and read one item at a time."""

import json
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Any, TextIO, cast

import msgspec
import rapidjson

from tracker.core.refusal import Refusal
from tracker.core.text import sanitize
from tracker.storage import files
from tracker.storage.files import Stamp

_CHUNK = 2**16


def write(document: object, lists: Mapping[str, Iterable[object]]) -> Iterator[bytes]:
    """The document, indented, and then each of `lists` under its key, with an item to a line."""
    fields = msgspec.json.decode(msgspec.json.encode(document))
    yield files.encode({key: value for key, value in fields.items() if key not in lists}).removesuffix(
        b"\n}\n"
    )
    for key, items in lists.items():
        yield b",\n %s: [" % msgspec.json.encode(key)
        for number, item in enumerate(items):
            yield (b",\n  " if number else b"\n  ") + msgspec.json.encode(item)
        yield b"\n ]"
    yield b"\n}\n"


class _Parser(rapidjson.Decoder):
    """Hands each object in one of the root's lists to that list's taker, and keeps None in its place."""

    def __init__(self, number_mode: int | None = None) -> None:
        """rapidjson takes its options in `__new__`."""
        self.takers: Mapping[str, Callable[[bytes], None]] = {}
        self.root: dict[str, Any] = {}
        self.taken = 0
        self._depth = 0

    def start_object(self) -> dict[str, Any]:
        self._depth += 1
        return self.root if self._depth == 1 else {}

    def end_object(self, item: dict[str, Any]) -> dict[str, Any] | None:
        self._depth -= 1
        # rapidjson enters a list under its key as soon as the list opens.
        if self._depth == 1 and (take := self.takers.get(next(reversed(self.root)))):
            take(msgspec.json.encode(item))
            self.taken += 1
            return None
        return item


@contextmanager
def _opened(path: Path) -> Iterator[TextIO]:
    """As text, in whichever encoding an editor or a shell saved it."""
    try:
        if not path.is_file():
            trouble = "is not an ordinary file" if path.exists() else "does not exist"
            raise Refusal(f"{sanitize(str(path))} {trouble}; check the path.")
        with path.open("rb") as file:
            encoding = json.detect_encoding(file.read(4))
        with path.open(encoding=encoding, errors="surrogateescape", newline="") as text:
            yield text
    except OSError as error:
        raise files.unreadable(path, error) from error


class _Source:
    """Feeds the parser, until `is_done`."""

    def __init__(self, text: TextIO, is_done: Callable[[], bool] = lambda: False) -> None:
        self._text, self._is_done, self._has_begun = text, is_done, False

    def read(self, size: int) -> bytes:
        chunk = "" if self._has_begun and self._is_done() else self._text.read(size)
        self._has_begun = True
        try:
            return chunk.encode()
        except UnicodeEncodeError:  # It held bytes that are not UTF-8.
            return chunk.encode(errors="surrogateescape").decode("cp1252").encode()


def stamp_of(path: Path, keys: Collection[str]) -> Stamp:
    """Reads only as far as the stamp, or as a key that is none of `keys`."""
    parser = _Parser()
    parser.takers, root = dict.fromkeys(keys, lambda text: None), parser.root

    def is_done() -> bool:
        return not root or {"format", "version"} <= root.keys() or any(key not in keys for key in root)

    with _opened(path) as text, suppress(ValueError, RecursionError):
        parser(cast(IO[bytes], _Source(text, is_done)), chunk_size=_CHUNK)
    try:
        return msgspec.convert(root, Stamp)
    except msgspec.ValidationError:
        return Stamp()


def read(path: Path, takers: Mapping[str, Callable[[bytes], None]]) -> bytes:
    """Gives each item of the named lists to its taker as JSON. Returns the rest, with those lists empty."""
    # NaN is no JSON, and would be handed on as null.
    parser = _Parser(number_mode=rapidjson.NM_NONE)
    parser.takers = takers
    with _opened(path) as text:
        document = parser(cast(IO[bytes], _Source(text)), chunk_size=_CHUNK)
    lists = {key: parser.root[key] for key in takers if key in parser.root}
    if document is not parser.root or sum(map(len, lists.values())) != parser.taken:
        raise ValueError(f"expected a list of objects for {' and '.join(takers)}")
    return msgspec.json.encode(parser.root | {key: [] for key in lists})
