"""The files at a path, each as a source of creatures."""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from tracker.core import progress
from tracker.core.refusal import Refusal
from tracker.core.text import sanitize
from tracker.library.importing import bounds
from tracker.library.importing.entry import NoCreatures, Reading
from tracker.library.importing.files import files_in
from tracker.library.importing.forms import read_file
from tracker.library.importing.gathering import Source
from tracker.library.importing.report import Remark
from tracker.library.text_files import is_folder


def sources_at(path: Path) -> Iterator[Source]:
    if not is_folder(path):
        yield Source(path.name, read_file(path, path.name))
        return
    files = files_in(path)
    for done, file in enumerate(files):
        # Reading is the first half of the work, and interpreting the second.
        progress.report(done, 2 * len(files))
        yield Source(file.name, _readings_if_any(file, file.relative_to(path).as_posix()))


def _readings_if_any(file: Path, origin: str) -> list[Reading]:
    """All of a file or nothing of it, so that one which breaks half way is not half taken."""
    try:
        return list(islice(read_file(file, origin), bounds.ENTRIES + 1))
    except progress.Cancelled:
        raise
    except NoCreatures as nothing:
        return [nothing.remark]
    except Refusal as refusal:
        name = sanitize(origin)
        cause = str(refusal).replace(sanitize(str(file)), name, 1).replace(f"{name} line", "Line", 1)
        return [Remark(name, cause.replace(name, "It", 1))]
