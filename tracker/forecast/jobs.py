"""What passes between the tracker and a worker."""

from typing import NamedTuple

from tracker.forecast.setup import Setup
from tracker.forecast.totals import Totals


class Job(NamedTuple):
    """Sending None in its place stops the one before."""

    number: int
    setup: Setup
    fights: range


class Report(NamedTuple):
    """The fights played since the last report of that job."""

    job: int
    totals: Totals
    trouble: str = ""
