"""One writer to a file. The system holds the lock, so a crash leaves none behind."""

import os
from contextlib import suppress
from pathlib import Path

from filelock import FileLock, Timeout

from tracker.core.refusal import Refusal


class Lock:
    def __init__(self, path: Path, when_taken: str, patience: float = 0) -> None:
        real = Path(os.path.realpath(path))
        self._path = real.with_name(f".{real.name}.lock")
        self._lock = FileLock(self._path, thread_local=False)
        self._when_taken = when_taken
        self._patience = patience

    def acquire(self) -> None:
        try:
            if not self._lock.is_locked:
                self._lock.acquire(timeout=self._patience)
        except Timeout:
            raise Refusal(self._when_taken) from None

    def release(self) -> None:
        if self._lock.is_locked:
            # Deleting it while it is held lets nobody lock a file that is about to go.
            with suppress(OSError):
                self._path.unlink()
            self._lock.release()
