"""Parses JSON as people edit it, with trailing commas and comments."""

import re

import rapidjson

from tracker.core import limits
from tracker.core.refusal import Refusal
from tracker.library.importing import bounds
from tracker.library.importing.readers.tree import Pairs, too_deep
from tracker.library.importing.report import cited


class _PairsDecoder(rapidjson.Decoder):
    def start_object(self) -> Pairs:
        return Pairs()


def parse_json(text: str, origin: str, first_line: int = 1) -> object:
    data = text.encode(errors="replace")
    try:
        tree: object = _PairsDecoder(parse_mode=rapidjson.PM_COMMENTS | rapidjson.PM_TRAILING_COMMAS)(data)
    except RecursionError:
        raise too_deep(origin) from None
    except (rapidjson.JSONDecodeError, ValueError) as error:
        raise _broken(data, origin, first_line, str(error)) from error
    _check_size(tree, origin)
    return tree


def _check_size(tree: object, origin: str) -> None:
    layer = [tree] if isinstance(tree, list) else []
    values = 0
    for _ in range(limits.NESTING):
        values += sum(map(len, layer))
        if values > bounds.JSON_VALUES:
            raise Refusal(f"{origin} holds over {bounds.JSON_VALUES:,} values; split it.")
        children = (item[1] if isinstance(node, Pairs) else item for node in layer for item in node)
        layer = [child for child in children if isinstance(child, list)]
    if layer:
        raise too_deep(origin)


def _broken(data: bytes, origin: str, first_line: int, complaint: str) -> Refusal:
    found = re.search(r"offset (\d+): (.*)", complaint)
    if found is None:
        return Refusal(f"{origin} is not valid JSON; export it again.")
    offset = int(found[1])
    line = data.count(b"\n", 0, offset) + first_line
    rest = data[offset : offset + 30].decode(errors="ignore").strip()
    return Refusal(
        f"{origin} line {line} is not valid JSON, at {cited(rest) if rest else 'the end'}: {found[2]} "
        "Check the quotes, commas and brackets there."
    )
