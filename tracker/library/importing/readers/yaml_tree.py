"""Parses YAML with every value left as it was typed: `1-1`, `010` and `No` are not for YAML to read."""

import yaml

from tracker.core import limits
from tracker.core.refusal import Refusal
from tracker.library.importing import bounds
from tracker.library.importing.readers.tree import Pairs, too_deep
from tracker.library.importing.report import clipped, one_line

_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)


def parse_yaml(text: str, origin: str, first_line: int = 1) -> object:
    try:
        _check_size(text, origin, first_line)
        documents = [_plain(node) for node in yaml.compose_all(text, _LOADER)]
    except (yaml.YAMLError, UnicodeError) as error:
        mark = getattr(error, "problem_mark", None)
        problem = getattr(error, "problem", None) or "it holds a control character"
        raise Refusal(
            f"{origin} line {first_line + (mark.line if mark else 0)} is not valid YAML: "
            f"{clipped(one_line(problem), 100)}. Indent with spaces, and put quotes around a value "
            "that holds a colon or starts with a star or bracket."
        ) from error
    return documents[0] if len(documents) == 1 else documents


def _check_size(text: str, origin: str, first_line: int) -> None:
    """Measures the tree with its aliases expanded, before anything builds it."""
    values = letters = 0
    anchored: dict[str | None, tuple[int, int, int]] = {}
    opened: list[tuple[str | None, int, int]] = []
    deepest = [0]
    for event in yaml.parse(text, _LOADER):
        place = f"{origin} line {first_line + (event.start_mark.line if event.start_mark else 0)}"
        if isinstance(event, yaml.ScalarEvent):
            values, letters = values + 1, letters + len(event.value)
            anchored[event.anchor] = (1, len(event.value), 0)
        elif isinstance(event, yaml.CollectionStartEvent):
            opened.append((event.anchor, values, letters))
            # Until it closes, an alias to it would be a loop, which is endlessly deep.
            anchored[event.anchor] = (0, 0, limits.NESTING + 1)
            deepest.append(0)
            values += 1
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, values_before, letters_before = opened.pop()
            depth = deepest.pop() + 1
            anchored[anchor] = (values - values_before, letters - letters_before, depth)
            deepest[-1] = max(deepest[-1], depth)
        elif isinstance(event, yaml.AliasEvent):
            more_values, more_letters, depth = anchored.get(event.anchor, (0, 0, 0))
            values, letters = values + more_values, letters + more_letters
            deepest[-1] = max(deepest[-1], depth)
        if len(opened) + deepest[-1] > limits.NESTING:
            raise too_deep(place)
        if values > bounds.YAML_VALUES or letters > limits.FILE_BYTES:
            raise Refusal(
                f"{place} holds too much YAML, counting what its aliases repeat; "
                "remove the aliases, or split the file."
            )


def _plain(node: yaml.Node) -> object:
    if isinstance(node, yaml.MappingNode):
        return Pairs((str(_plain(key)), _plain(value)) for key, value in node.value)
    if isinstance(node, yaml.SequenceNode):
        return [_plain(item) for item in node.value]
    return node.value
