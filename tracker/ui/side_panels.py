"""The panels that stand beside the order, after the sheets. A new one takes an entry in `PANELS`."""

from collections.abc import Callable
from typing import NamedTuple

from tracker.ui.router import Router
from tracker.ui.routes import Route


class SidePanel(NamedTuple):
    """A panel whose module loads only when it is first shown."""

    name: str
    draw: Route
    """A function of the router and a width. It gives a `Pane` of all its lines; the layout does the rest."""
    shown: Callable[[Router], object]
    """Asked at each key, so it is quick. Anything false hides the panel. The panel is drawn again when
    this or the game changes, so it may give whatever else the drawing depends on."""
    spare: bool = False
    """Whether it is shown only where the others leave room, across the whole width of the side."""


PANELS = (
    SidePanel(
        "glance", Route("spare_panels:at_a_glance"), lambda router: len(router.tx.combatants) > 1, spare=True
    ),
    SidePanel("tally", Route("spare_panels:so_far"), lambda router: bool(router.tx.tallies), spare=True),
)
