"""The screens of the time between fights. `make snapshots` takes them again."""

import os
import time
from contextlib import closing

import pytest

from tests.ui.support import PARTY, open_game
from tracker.storage.watching import Watcher
from tracker.ui.app import TrackerApp
from tracker.ui.watch import WatchApp

DELVE = (
    *PARTY,
    "start",
    "damage Brenna 8 by=goblin1",
    "damage foes 9 by=Sefa",
    "end",
    "remove foes",
    "carry Sefa torch count=3",
    "prepare Crypt 2d4 Goblin weight=3 hc=15",
    "prepare Crypt Ogre",
    "clock 9pm",
    "light Sefa",
    "pin The north door is barred",
    "timer 9t the ritual ends shown=yes",
    "wander Crypt",
    "dice 4 1 1 2 1",
    "explore 3",
)


@pytest.fixture
def session(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with closing(open_game(tmp_path, *DELVE)) as opened:
        yield opened


@pytest.mark.parametrize("size", [(80, 24), (160, 45)], ids=["small", "large"])
def test_exploring(snap_compare, session, size):
    assert snap_compare(TrackerApp(session), press=["."], terminal_size=size)


def test_an_encounter(snap_compare, session, forecast_after):
    assert snap_compare(TrackerApp(session), run_before=forecast_after("lCrypt<tab>"), terminal_size=(80, 24))


def test_where_it_stood(snap_compare, session):
    then = time.time() - 6.5 * 86_400
    os.utime(session.path, (then, then))
    assert snap_compare(TrackerApp(session), terminal_size=(80, 24))


def test_the_players_see_their_light(snap_compare, session):
    assert snap_compare(WatchApp(Watcher(session.path)), terminal_size=(80, 24))
