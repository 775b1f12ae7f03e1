"""Finds files, and turns their bytes into text."""

import os
import stat
from pathlib import Path

from charset_normalizer import from_bytes

from tracker.core import limits
from tracker.core.refusal import Refusal
from tracker.core.text import listed, sanitize
from tracker.library.importing import bounds

_SUFFIXES = (".csv", ".tsv", ".json", ".md", ".txt", ".tab", ".jsonc", ".markdown", ".yaml", ".yml")
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]


def is_folder(path: Path) -> bool:
    return stat.S_ISDIR(_status(path).st_mode)


def files_in(folder: Path) -> list[Path]:
    """In one order on every machine, because the order decides which namesake keeps the plain name."""

    def refuse(error: OSError) -> None:
        raise _unreadable(Path(error.filename), error)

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
        kinds = listed(_SUFFIXES[:5], "or")
        raise Refusal(
            f"{sanitize(str(folder))} has no {kinds} files; name the folder that holds the bestiary."
        )
    return sorted(found, key=Path.as_posix)


def read_text(file: Path, most_bytes: int = limits.FILE_BYTES) -> str:
    name = sanitize(str(file))
    status = _status(file)
    if not stat.S_ISREG(status.st_mode):
        raise Refusal(f"{name} is not an ordinary file; save the text to a file, and name that.")
    if status.st_size > most_bytes:
        raise Refusal(f"{name} is over {most_bytes // 2**20} MB; split it into smaller files.")
    try:
        data = file.read_bytes()
    except OSError as error:
        raise _unreadable(file, error) from error
    # Stat lines are mostly digits and signs, which the usual threshold would reject as noise.
    matches = from_bytes(data, cp_isolation=_ENCODINGS, threshold=100, preemptive_behaviour=False)
    # Its own best guess reads a few Chinese letters in valid UTF-8 as Windows-1252.
    match = next((one for one in matches if "utf_8" in one.could_be_from_charset), matches.best())
    if match is None or "\0" in str(match):
        raise Refusal(
            f"{name} is binary, or not text in UTF-8, UTF-16 or Windows-1252; "
            "save a spreadsheet as CSV UTF-8, or copy the stat lines out of a PDF."
        )
    return str(match)


def _status(path: Path) -> os.stat_result:
    try:
        return path.stat()
    except (OSError, ValueError) as error:
        raise _unreadable(path, error) from error


def _unreadable(path: Path, error: Exception) -> Refusal:
    name = sanitize(str(path))
    if isinstance(error, PermissionError):
        return Refusal(f"{name} cannot be read: permission denied; allow reading, or import a copy.")
    if isinstance(error, OSError) and not isinstance(error, FileNotFoundError):
        return Refusal(f"{name} cannot be read: {error.strerror}; check the path.")
    return Refusal(f"{name} does not exist; check the path.")
