"""One writer to a file. The system holds the lock, so a crash leaves none behind."""

import errno
import os
from pathlib import Path

from filelock import FileLock, Timeout

from tracker.core.refusal import Refusal


class Lock:
    """Keeps a second tracker from writing a file. `when_taken` is the refusal that it gets."""

    def __init__(self, path: Path, when_taken: str, patience: float = 0) -> None:
        real = Path(os.path.realpath(path))
        self._path = real.with_name(f".{real.name}.lock")
        self._lock = FileLock(self._path, thread_local=False)
        self._when_taken = when_taken
        self._patience = patience

    @property
    def is_held(self) -> bool:
        return self._lock.is_locked

    def acquire(self) -> None:
        """Raises `Refusal` if another has it, and `OSError` if nobody could."""
        try:
            if not self.is_held:
                self._lock.acquire(timeout=self._patience)
        except Timeout:
            # On Windows, filelock also times out on a file that it may not create. This raises for that.
            self._path.open("ab").close()
            raise Refusal(self._when_taken) from None
        except NotImplementedError as error:
            raise OSError(errno.ENOLCK, "its drive cannot lock files") from error

    def release(self) -> None:
        # filelock deletes the file itself. Deleting it here too could remove the next holder's.
        self._lock.release()
