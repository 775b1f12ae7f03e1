"""Finds the files of a folder that may hold creatures."""

import os
from pathlib import Path

from tracker.core.refusal import Refusal
from tracker.core.text import listed, sanitize
from tracker.library.importing import bounds
from tracker.library.text_files import unreadable

_USUAL_SUFFIXES = (".csv", ".xlsx", ".ods", ".json", ".md", ".txt")
_SUFFIXES = (
    *_USUAL_SUFFIXES,
    ".tsv",
    ".tab",
    ".xlsm",
    ".jsonc",
    ".jsonl",
    ".ndjson",
    ".markdown",
    ".yaml",
    ".yml",
)


def files_in(folder: Path) -> list[Path]:
    """In one order on every machine, because the order decides which namesake keeps the plain name."""

    def refuse(error: OSError) -> None:
        raise unreadable(Path(error.filename), error)

    found: list[Path] = []
    for parent, folders, names in os.walk(folder, onerror=refuse):
        folders[:] = [name for name in folders if not name.startswith(".")]
        # `~$` marks the lock file of an open spreadsheet.
        visible = (Path(parent, name) for name in names if not name.startswith((".", "~$")))
        found += (file for file in visible if file.suffix.lower() in _SUFFIXES)
        if len(found) > bounds.FILES:
            raise Refusal(
                f"{sanitize(str(folder))} has over {bounds.FILES:,} files; name a folder inside it."
            )
    if not found:
        kinds = listed(_USUAL_SUFFIXES, "or")
        raise Refusal(
            f"{sanitize(str(folder))} has no {kinds} files; name the folder that holds the bestiary."
        )
    return sorted(found, key=Path.as_posix)
