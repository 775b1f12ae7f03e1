"""The keys that are live only while an offer shows."""

from tracker.core.refusal import Refusal
from tracker.ui.modes.line import CommandLine
from tracker.ui.router import Router


def take(router: Router, place: int) -> CommandLine | None:
    offer = router.offers.shown(router.tx)
    if offer is None or place >= len(offer.choices):
        raise Refusal("That key takes an offer, and none is showing for it.")
    choice = offer.choices[place]
    if choice.unfinished:
        return CommandLine(router, text=f"{choice.command} ")
    router.run(choice.command)
    return None
