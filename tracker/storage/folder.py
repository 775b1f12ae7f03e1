"""The saves folder: where it is, and the games in it."""

import os
import re
from contextlib import suppress
from datetime import date
from itertools import count
from pathlib import Path

from tracker.core import limits
from tracker.core.refusal import Refusal
from tracker.core.text import fold, sanitize
from tracker.storage.paths import undragged, user_path

SUFFIX = ".tracker"
DEMO = "demo"

_UNSAFE = re.compile(r'[\\/:*?"<>|\x00-\x1f\x7f-\x9f\ud800-\udfff]|^\.|[. ]$')
_DEVICES = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.IGNORECASE)


class Folder:
    """The saves folder, and where each kind of file goes in it."""

    def __init__(self, given: str | None = None) -> None:
        given = given or os.environ.get("TRACKER_SAVES")
        if given or Path("saves").is_dir():
            self.path = user_path(given or "saves").absolute()
        else:
            from platformdirs import user_data_path

            self.path = user_data_path("combat-tracker", appauthor=False)
        self.library = self.path / "library.json"
        self.settings = self.path / "settings.toml"
        self.errors = self.path / "errors.log"
        self.demo = self.path / ".demo" / f"{DEMO}{SUFFIX}"
        self._exports = self.path / "exports"
        self._last = self.path / ".last-game"

    def games(self) -> list[Path]:
        """The latest played first."""
        found = []
        for path in self.path.glob(f"*{SUFFIX}"):
            with suppress(OSError):
                found.append((-path.stat().st_mtime, path))
        return [path for _, path in sorted(found)]

    def game(self, name: str) -> Path:
        """Where the game of this name or path is, or would be."""
        if undragged(name).lower().endswith(SUFFIX):
            path = user_path(name).absolute()
            kept_here = self.path / name
            return (
                kept_here
                if Path(name).name == name and kept_here in self.games() and not path.exists()
                else path
            )
        if not 0 < len(name) <= limits.NAME or _UNSAFE.search(name) or _DEVICES.fullmatch(name):
            raise Refusal(
                f"`{sanitize(name[:80])}` cannot name a game: use up to {limits.NAME} characters, without "
                f'/ \\ : * ? " < > | or a dot at either end; or give a path that ends in {SUFFIX}.'
            )
        exact = self.path / f"{name}{SUFFIX}"
        alike = [path for path in self.games() if fold(path.stem) == fold(name)]
        return alike[0] if alike and exact not in alike else exact

    def unused_game(self, name: str) -> Path:
        path = self.game(name)
        if os.path.lexists(path):
            raise Refusal(f"There is already a game called {sanitize(path.stem)}; choose another name.")
        return path

    def require_not_ours(self, path: Path) -> None:
        ours = (self.library, self.settings, self._last)
        if SUFFIX in path.name.lower() or os.path.realpath(path) in map(os.path.realpath, ours):
            raise Refusal(
                f"{sanitize(str(path))} is a name that the tracker keeps its own data under; choose another."
            )

    def existing_game(self, name: str | None) -> Path:
        path = self.game(name) if name else self.last_played()
        if path and not path.exists() and name == DEMO and self.demo.exists():
            return self.demo
        if path is None or not path.exists():
            others = ", ".join(sanitize(game.stem) for game in self.games()[:8]) or "none yet"
            raise Refusal(
                f"There is no game {sanitize(str(path or 'to open'))}. Games in the saves folder: {others}."
            )
        return path

    def last_played(self) -> Path | None:
        with suppress(OSError, ValueError):
            path = self.path / self._last.read_text(encoding="utf-8")
            if path.is_file():
                return path
        return next(iter(self.games()), None)

    def note_played(self, path: Path) -> None:
        # Losing this only changes which game opens next time.
        with suppress(OSError, ValueError):
            if path != self.demo:
                self._last.write_text(path.name if path.parent == self.path else str(path), encoding="utf-8")

    def new_game(self, stem: str = "") -> Path:
        return unused_path(self.path, stem or f"game-{date.today()}", SUFFIX)

    def export(self, stem: str, suffix: str) -> Path:
        return unused_path(self._exports, stem, suffix)

    def exported(self, name: str) -> Path:
        """A path as given; or if nothing is there, the export of that name."""
        path, among_exports = user_path(name), user_path(name, self._exports)
        return among_exports if os.path.lexists(among_exports) and not os.path.lexists(path) else path


def unused_path(folder: Path, stem: str, suffix: str) -> Path:
    safe = _UNSAFE.sub("_", stem[: limits.NAME - 10])
    safe = f"_{safe}" if _DEVICES.fullmatch(safe) else safe
    paths = (folder / f"{safe if number == 1 else f'{safe}-{number}'}{suffix}" for number in count(1))
    return next(path for path in paths if not os.path.lexists(path))


def backup_path(path: Path, version: int) -> Path:
    """Where a file is kept as it was, before its first write in a newer format."""
    return unused_path(path.parent / "backups", f"{path.stem[:40]}-format-{version}", path.suffix)
