"""The screens that run monsters and forecast their fights. `make snapshots` takes them again."""

from contextlib import closing

import pytest

from tests.ui.support import PARTY, keys_in, open_game
from tracker.ui.app import TrackerApp

FIGHT = (*PARTY[:3], "add 5 Goblin init=9", "add Wyrmling init=8", "start", "condition Brenna prone")
EVEN_FIGHT = (*PARTY[:3], "add 3 Goblin init=9", "start")


@pytest.fixture
def play(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda lines: closing(open_game(tmp_path, *lines))


@pytest.mark.parametrize(
    ("keys", "size"),
    [("*AB", (80, 24)), ("g;*", (120, 36)), ("g;e<tab><tab>", (80, 24))],
    ids=["mob", "action", "action-form"],
)
def test_running_monsters(snap_compare, play, keys, size):
    with play(FIGHT) as session:
        assert snap_compare(TrackerApp(session), press=keys_in(keys), terminal_size=size)


@pytest.mark.parametrize(("key", "size"), [("%", (80, 24)), ("|", (120, 36))], ids=["page", "outlook"])
def test_a_forecast(snap_compare, play, forecast_after, key, size):
    with play(EVEN_FIGHT) as session:
        assert snap_compare(TrackerApp(session), run_before=forecast_after(key), terminal_size=size)
