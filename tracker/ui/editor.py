"""One line of text being typed."""

import re

from rich.cells import cell_len

from tracker.core import limits
from tracker.core.display import Line
from tracker.core.text import sanitize


class Editor:
    """The text and its cursor, and the keys that edit them."""

    def __init__(self, text: str = "") -> None:
        self.set(text)

    def set(self, text: str, cursor: int | None = None) -> None:
        self.text = text
        self.cursor = len(text) if cursor is None else cursor

    @property
    def at_end(self) -> bool:
        return self.cursor == len(self.text)

    def insert(self, text: str) -> None:
        # One over the limit is kept, so that the command is refused rather than cut short.
        text = sanitize(text[: max(0, limits.LINE + 1 - len(self.text))])
        self.set(self.text[: self.cursor] + text + self.text[self.cursor :], self.cursor + len(text))

    def key(self, key: str) -> bool:
        """Whether it was a key for editing."""
        before, after = self.text[: self.cursor], self.text[self.cursor :]
        word_back = len(re.sub(r"\S*\s*$", "", before[-200:])) + max(0, len(before) - 200)
        word_on = len(self.text) - len(re.sub(r"^\s*\S*", "", after))
        match key:
            case _ if len(key) == 1:
                self.insert(key)
            case "backspace" | "shift+backspace" | "ctrl+h":
                self.set(before[:-1] + after, len(before[:-1]))
            case "delete" | "shift+delete" | "ctrl+d":
                self.set(before + after[1:], len(before))
            case "ctrl+w" | "ctrl+backspace" | "alt+backspace":
                self.set(before[:word_back] + after, word_back)
            case "alt+d" | "alt+delete" | "ctrl+delete":
                self.set(before + self.text[word_on:], len(before))
            case "ctrl+u" | "super+backspace":
                self.set(after, 0)
            case "ctrl+k":
                self.set(before)
            case "left" | "shift+left" | "ctrl+b":
                self.cursor = max(0, self.cursor - 1)
            case "right" | "shift+right" | "ctrl+f":
                self.cursor = min(len(self.text), self.cursor + 1)
            case "ctrl+left" | "alt+left" | "alt+b":
                self.cursor = word_back
            case "ctrl+right" | "alt+right" | "alt+f":
                self.cursor = word_on
            case "home" | "ctrl+a" | "super+left":
                self.cursor = 0
            case "end" | "ctrl+e" | "super+right":
                self.cursor = len(self.text)
            case _:
                return False
        return True

    def drawn(self, width: int, ghost: str = "") -> Line:
        """With its caret in sight. The `ghost` is a completion on offer."""
        before, after = (
            self.text[max(0, self.cursor - width) : self.cursor],
            self.text[self.cursor : self.cursor + width],
        )
        while before and cell_len(before) > width - 2:
            before = "…" + before[2:] if len(before) > 2 else ""
        rest = after or ghost or " "
        return [(before, "strong"), (rest[0], "caret"), (rest[1:], "strong" if after else "dim")]
