"""The one owner of a game's history: it applies a command, stores it, and only then says what happened."""

from tracker.session.reply import Reply
from tracker.session.session import Session

__all__ = ["Reply", "Session"]
