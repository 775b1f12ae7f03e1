"""Ready fights to try the tracker on."""

from functools import partial

from tracker.library import shipped
from tracker.library.catalog import build_catalog
from tracker.registry import REGISTRY
from tracker.session.session import Session, fresh_history
from tracker.storage.folder import Folder
from tracker.storage.game_file import GameFile

_HINT = "# Try: "


def open_demo(folder: Folder, name: str) -> tuple[Session, str]:
    """A fresh copy, and a hint of what to try in it."""
    lines = shipped.demo(REGISTRY.game(REGISTRY.in_play().default.kind.read(name)))
    rehearsal = Session(folder, fresh_history(), use_library=False, seed=1)
    rehearsal.catalog = partial(build_catalog, ships=True)
    for line in lines:
        if line and not line.startswith("#"):
            rehearsal.run(line)
    hint = next((line.removeprefix("# ") for line in lines if line.startswith(_HINT)), "")
    return Session(folder, GameFile(folder.demo, rehearsal.history, replace=True)), hint
