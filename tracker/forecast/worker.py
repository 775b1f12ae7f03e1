"""A process that plays fights. It reads jobs on its input, and ends when that closes, however it closes."""

import gc
import os
import pickle
import sys
from collections.abc import Iterator
from contextlib import suppress
from queue import SimpleQueue
from threading import Thread
from time import monotonic

from tracker.core import progress
from tracker.core.refusal import Refusal
from tracker.forecast import blind_spots
from tracker.forecast.jobs import Job, Report
from tracker.forecast.one_fight import Fights
from tracker.forecast.totals import Totals

REPORT_SECONDS = 0.1


def _reports(job: Job) -> Iterator[Report]:
    fights, totals, reported = Fights(job.setup), Totals(), monotonic()
    if 0 in job.fights:
        totals.blind_spots = tuple(blind_spots.of(fights))
    for number in job.fights:
        totals.count(fights.play(number))
        if monotonic() - reported > REPORT_SECONDS:
            yield Report(job.number, totals)
            totals, reported = Totals(), monotonic()
    yield Report(job.number, totals)


def _read_jobs(jobs: "SimpleQueue[Job | None]") -> None:
    try:
        while True:
            jobs.put(pickle.load(sys.stdin.buffer))
    finally:
        os._exit(0)


def main() -> None:
    # The pipe carries only reports, whatever a game's own code prints.
    pipe, sys.stdout = sys.stdout.buffer, sys.stderr
    jobs: SimpleQueue[Job | None] = SimpleQueue()
    Thread(target=_read_jobs, args=(jobs,), daemon=True).start()
    gc.freeze()
    gc.set_threshold(20_000)

    def give_way(_: float | None) -> None:
        if not jobs.empty():
            raise Superseded

    while True:
        if (job := jobs.get()) is None:
            continue
        try:
            with suppress(Superseded), progress.listening(give_way):
                for report in _reports(job):
                    pipe.write(pickle.dumps(report))
                    pipe.flush()
        except Exception as error:
            why = str(error) if isinstance(error, Refusal) else f"The forecast hit an error: {error!r}"
            pipe.write(pickle.dumps(Report(job.number, Totals(), why)))
            pipe.flush()


class Superseded(BaseException):
    """A newer job has come. It is no `Refusal`, since the policy passes over those."""


if __name__ == "__main__":
    main()
