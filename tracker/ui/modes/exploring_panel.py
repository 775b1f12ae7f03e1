"""The panel beside the order that shows the time between fights."""

from tracker.reports import between_fights
from tracker.ui.router import Router
from tracker.ui.side_panels import prepared_encounters
from tracker.ui.views.pane import Pane
from tracker.ui.views.text import all_wrapped


def draw(router: Router, width: int) -> Pane:
    lines = between_fights.panel(router.tx, prepared_encounters(router))
    return Pane(all_wrapped(lines, width, 2), "Exploring")
