"""Opening the pages. It is loaded on first use, so that none of them adds to start-up."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tracker.session import Reply
from tracker.ui.modes import forms
from tracker.ui.modes.blow import Blow
from tracker.ui.modes.builder import Builder
from tracker.ui.modes.evening import Evening
from tracker.ui.modes.games import Games
from tracker.ui.modes.library import LibraryMenu
from tracker.ui.modes.pages import RecapPage, ReportPage, SheetPage
from tracker.ui.modes.palette import Palette
from tracker.ui.modes.rest import Rest

if TYPE_CHECKING:
    from tracker.ui.router import Router


def open_action(router: Router, action: str) -> None:
    match action:
        case "blow":
            Blow(router).open()
        case "edit":
            forms.open_verb(router, "set")
        case "rest":
            Rest(router).open()
        case "perils":
            Palette(router, "Perils", group_of="poison").open()
        case _:
            Palette(router, "Help" if action == "help" else "Commands", keys_first=action == "help").open()


def open_reply(router: Router, reply: Reply) -> None:
    if reply.look is None:
        ReportPage(router, reply.notice, reply.details).open()
        router.say("")
        return
    at, who, word = reply.look
    match at:
        case "help":
            Palette(router, "Help", keys_first=not word, search=word).open()
        case "sheet":
            SheetPage(router, who[0]).open()
        case "builder" if who:
            Builder(router, who[0]).open()
        case "builder":
            forms.open_verb(router, "create")
        case "options":
            forms.open_verb(router, "option")
        case "library":
            LibraryMenu(router, word).open()
        case "evening":
            Evening(router).open()
        case "recap":
            RecapPage(router).open()
        case "games":
            Games(router).open()
