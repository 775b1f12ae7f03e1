"""The tables that name modes as text, which no type checker reads."""

import inspect

from tracker.commands.requests import ShowPage
from tracker.ui import keymap, routes


def test_every_action_leads_somewhere():
    assert routes.ACTIONS.keys() == keymap.ACTIONS.keys()


def test_every_route_names_something_that_takes_its_arguments():
    asked = [page(ShowPage(at, (1,), "word")) for at, page in routes.PAGES.items()]
    for route in [*routes.ACTIONS.values(), *asked]:
        if not isinstance(route, str):
            inspect.signature(route.load()).bind("router", *route.args, **route.keywords)
