"""Using the time in which a commit waits for the disk."""

import sqlite3
from collections.abc import Callable
from queue import SimpleQueue
from threading import Thread


class Syncer:
    """Commits in a thread of its own, since SQLite lets Python run meanwhile."""

    def __init__(self) -> None:
        self._jobs: SimpleQueue[sqlite3.Connection | None] = SimpleQueue()
        self._news: SimpleQueue[Exception | None] = SimpleQueue()
        Thread(target=self._serve, daemon=True).start()

    def _serve(self) -> None:
        while connection := self._jobs.get():
            self._news.put(None)
            try:
                connection.commit()
            except Exception as error:
                self._news.put(error)
            else:
                self._news.put(None)

    def commit(self, connection: sqlite3.Connection, meanwhile: Callable[[], None]) -> None:
        """It returns only when both are done. `meanwhile` must not raise."""
        self._jobs.put(connection)
        self._news.get()  # The commit gets under way only if this thread first lets go of Python.
        meanwhile()
        if error := self._news.get():
            raise error

    def close(self) -> None:
        self._jobs.put(None)
