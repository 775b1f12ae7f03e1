"""The worker processes. They are started afresh, never forked, so they work alike on every system."""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import count
from queue import Empty, SimpleQueue
from threading import Thread
from typing import IO, Any

from tracker.core.refusal import Refusal
from tracker.forecast.jobs import Job, Report
from tracker.forecast.setup import Setup
from tracker.forecast.totals import Totals

MOST_WORKERS = 64
_LOOK_SECONDS = 0.05
_ENDED = Report(-1, Totals(), "A process of the forecast ended before its work was done.")


def usual_count() -> int:
    return min(os.cpu_count() or 1, 8)


def _started(is_gentle: bool) -> "subprocess.Popen[bytes]":
    apart: dict[str, Any] = {"start_new_session": True}
    if sys.platform == "win32":
        priority = subprocess.IDLE_PRIORITY_CLASS if is_gentle else 0
        apart = {"creationflags": subprocess.CREATE_NO_WINDOW | priority}
    process = subprocess.Popen(
        [sys.executable, "-P", "-m", "tracker.forecast.worker"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env={**os.environ, "PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
        **apart,
    )
    if is_gentle and sys.platform != "win32":
        with suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, process.pid, 19)
    return process


class Workers:
    """For one thread to use. If `is_gentle`, they run only when nothing else wants the processor."""

    def __init__(self, size: int, is_gentle: bool = False) -> None:
        self._reports: SimpleQueue[Report] = SimpleQueue()
        self._job_numbers = count()
        self.processes = [_started(is_gentle) for _ in range(size)]
        for process in self.processes:
            Thread(target=self._read, args=(process.stdout,), daemon=True).start()

    def _read(self, pipe: IO[bytes]) -> None:
        with pipe, suppress(EOFError, OSError, pickle.UnpicklingError):
            while True:
                self._reports.put(pickle.load(pipe))
        self._reports.put(_ENDED)

    def _send(self, place: int, job: Job | None) -> None:
        pipe = self.processes[place].stdin
        with suppress(OSError):  # its reader says that it has ended
            if pipe and not pipe.closed:
                pipe.write(pickle.dumps(job))
                pipe.flush()

    def play(
        self, setup: Setup, fights: int, is_wanted: Callable[[], bool] = lambda: True
    ) -> Iterator[Totals]:
        """The totals so far, each time that they grow. It stops early once they are not wanted."""
        number, size, totals = next(self._job_numbers), len(self.processes), Totals()
        for place in range(size):
            self._send(place, Job(number, setup, range(place, fights, size)))
        try:
            while totals.fights < fights and is_wanted():
                try:
                    report = self._reports.get(timeout=_LOOK_SECONDS)
                except Empty:
                    continue
                if report.trouble and report.job in (number, _ENDED.job):
                    raise Refusal(report.trouble)
                if report.job == number and report.totals.fights:
                    totals += report.totals
                    yield totals
        finally:
            for place in range(size if totals.fights < fights else 0):
                self._send(place, None)

    def finish(self, setup: Setup, fights: int) -> Totals:
        """Waits for them all."""
        *_, totals = self.play(setup, fights)
        return totals

    def close(self) -> None:
        for process in self.processes:
            process.kill()
            with suppress(OSError):
                if process.stdin:
                    process.stdin.close()
            process.wait()
