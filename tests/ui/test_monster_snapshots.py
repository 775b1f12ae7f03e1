"""The screens that run monsters and forecast their fights. `make snapshots` takes them again."""

from contextlib import closing

import pytest

from tests.ui.support import PARTY, keys_in, open_game
from tracker.ui import forecaster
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
def test_a_forecast(snap_compare, play, monkeypatch, key, size):
    monkeypatch.setattr(forecaster, "USUAL_FIGHTS", 30)
    monkeypatch.setattr("tracker.ui.modes.forecast.USUAL_FIGHTS", 30)
    monkeypatch.setattr(forecaster, "usual_count", lambda: 1)

    async def answered(pilot):
        await pilot.press(key)
        await pilot.pause()
        assert pilot.app.router.forecaster.question.done.wait(60)
        # Any key draws the answer, without waiting for the forecaster's own call.
        await pilot.press("f12")

    with play(EVEN_FIGHT) as session:
        assert snap_compare(TrackerApp(session), run_before=answered, terminal_size=size)
