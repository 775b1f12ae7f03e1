"""The real tracker, shared on 127.0.0.1, in a pseudo-terminal."""

import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tests.terminal import Terminal

LINK = re.compile(r"http://127\.0\.0\.1:\d+/\w{16}/")


@contextmanager
def shared_tracker(
    saves: Path, game: str, columns: int = 80, rows: int = 24
) -> Iterator[tuple[Terminal, str]]:
    """Gives the terminal, back on the fight screen, and the link that it showed."""
    words = [sys.executable, "-m", "tracker", game, "--share", "127.0.0.1:0", "--saves", str(saves)]
    with Terminal(words, columns=columns, rows=rows) as terminal:
        terminal.wait_for(lambda text: bool(LINK.search(text)))
        link = LINK.findall(terminal.text)[0]
        terminal.press("@", "? help")
        yield terminal, link
