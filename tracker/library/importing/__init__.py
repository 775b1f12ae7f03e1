"""Reads other people's bestiaries into creatures, and says what it guessed and what it left."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from tracker.core import limits
from tracker.core.refusal import Refusal
from tracker.library.importing.entry import NoCreatures, Reading
from tracker.library.importing.files import files_in
from tracker.library.importing.forms import read_any_form
from tracker.library.importing.gathering import Source, gather
from tracker.library.importing.report import Remark, Report, Scale
from tracker.library.text_files import is_folder, read_text

__all__ = ["Remark", "Report", "Scale", "read_files", "read_pasted"]


def read_files(paths: Sequence[Path], scale: Scale | None = None) -> Report:
    """The creatures in files and folders. One file that cannot be read refuses the whole import."""
    return gather((source for path in paths for source in _sources(path)), scale)


def read_pasted(text: str, scale: Scale | None = None) -> Report:
    if len(text) > limits.FILE_BYTES:
        raise Refusal(f"The pasted text is over {limits.FILE_BYTES // 2**20} MB; paste less at a time.")
    return gather([Source("pasted", read_any_form(text, "pasted text"))], scale)


def _sources(path: Path) -> Iterator[Source]:
    if not is_folder(path):
        yield Source(path.name, _readings(path, path.name))
        return
    for file in files_in(path):
        yield Source(file.name, _readings_if_any(file, file.relative_to(path).as_posix()))


def _readings(file: Path, origin: str) -> Iterator[Reading]:
    return read_any_form(read_text(file), origin, file)


def _readings_if_any(file: Path, origin: str) -> Iterator[Reading]:
    """A folder holds more than bestiaries, so a file about something else is no failure there."""
    try:
        yield from _readings(file, origin)
    except NoCreatures as nothing:
        yield nothing.remark
