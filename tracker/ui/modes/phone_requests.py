"""The keys that take and refuse a phone's request. They load nothing of the server."""

from tracker.core.refusal import Refusal
from tracker.ui.router import Router


def settle(router: Router, take: bool) -> None:
    if router.companion is None:
        raise Refusal(f"That key is for a phone's request; {router.keymap.key('share')} shares the game.")
    if take:
        router.companion.take_request()
    else:
        router.companion.refuse_request()
