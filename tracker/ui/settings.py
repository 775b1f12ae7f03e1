"""The GM's `settings.toml`: the theme, the timer of a go, and their own keys."""

import re
from pathlib import Path

from msgspec import MsgspecError, Struct, toml

from tracker.core.refusal import Refusal, unknown
from tracker.core.text import sanitize
from tracker.core.values import pick
from tracker.ui import themes
from tracker.ui.keymap import ACTIONS, Keymap

_OLD_STARTS = {"d": "dark"}
"""It meant the one theme that started so, before there were others."""
_NAMED = r"space|up|down|left|right|home|end|pageup|pagedown|insert|delete|backspace|f([1-9]|1[0-2])"
# Capitals are tags and digits are damage. The letters left out with ctrl are Tab, Enter and cancel.
_KEY = rf"[^\sA-Z0-9]|ctrl\+[abd-gk-ln-z]|((ctrl|shift)\+)?({_NAMED})"


class File(Struct, forbid_unknown_fields=True, rename="kebab"):
    theme: str = "dark"
    go_timer: bool = False
    keys: dict[str, str | list[str]] = {}


class Settings(Struct, frozen=True):
    """What the settings file chose, or the defaults and what was wrong with it."""

    theme: str = "dark"
    keymap: Keymap = Keymap()
    trouble: str = ""
    go_timer: bool = False


def load(path: Path) -> Settings:
    """A broken file must not keep a GM from their fight, so it gives the defaults and says why."""
    try:
        if not path.exists():
            return Settings()
        from tracker.library.text_files import read_text

        file = toml.decode(read_text(path), type=File)
        return Settings(
            pick("theme", _OLD_STARTS.get(file.theme.lower(), file.theme), themes.NAMES),
            Keymap(_checked(file.keys)),
            go_timer=file.go_timer,
        )
    except (OSError, Refusal, MsgspecError, RecursionError) as error:
        return Settings(trouble=sanitize(f"{path.name} is ignored: {error}"))


def _checked(given: dict[str, str | list[str]]) -> dict[str, list[str]]:
    own: dict[str, list[str]] = {}
    for action, keys in given.items():
        if action not in ACTIONS:
            raise unknown("action", action, ACTIONS)
        for key in [keys] if isinstance(keys, str) else keys:
            key = key.lower() if len(key) > 1 else key
            if not re.fullmatch(_KEY, key):
                raise Refusal(
                    f"`{key}` cannot be the key for {action}; use a small letter, a sign, f2 or ctrl+g."
                )
            if any(key in others for others in own.values()):
                raise Refusal(f"`{key}` is given twice.")
            own.setdefault(action, []).append(key)
        own.setdefault(action, [])
    return own
