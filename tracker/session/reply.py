"""What a session hands back for a command that it accepted."""

from collections.abc import Sequence
from typing import NamedTuple

from tracker.commands.requests import ShowPage
from tracker.core.events import LogLine


class Reply(NamedTuple):
    log: Sequence[LogLine] = ()
    """The lines that it added to the game's log."""
    notice: str = ""
    """Something to tell the GM that is no part of the game."""
    details: Sequence[str] = ()
    look: ShowPage | None = None
    quit: bool = False
