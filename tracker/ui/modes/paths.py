"""Completing a path, which the pure commands cannot do."""

import os
import re
from contextlib import suppress

from tracker.commands.completion import Completion
from tracker.core.text import quoted, sanitize
from tracker.storage.paths import user_path

_TAKES_A_PATH = re.compile(r"\s*(?:import|enlist) +([^=]*)", re.IGNORECASE)


def complete_path(line: str) -> Completion | None:
    """None unless the line ends in a path."""
    match = _TAKES_A_PATH.fullmatch(line)
    if match is None:
        return None
    typed, options = match[1].strip('"'), []
    start = re.split(r"[/\\]", typed)[-1]
    folder = typed.removesuffix(start)
    with suppress(OSError, ValueError):
        for path in sorted(user_path(folder or ".").iterdir()):
            if (
                path.name.startswith(start)
                and not path.name.startswith(".")
                and sanitize(path.name) == path.name
            ):
                options.append(folder + path.name + os.sep if path.is_dir() else quoted(folder + path.name))
    return Completion(match.start(1), options)
