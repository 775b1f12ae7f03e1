"""Fixtures for the tests of the screen."""

from functools import partial

import pytest

from tests.ui.support import keys_in


@pytest.fixture
def forecast_after(monkeypatch):
    """Presses keys and waits for a short forecast, since only a finished one looks the same each time."""
    monkeypatch.setattr("tracker.ui.forecaster.USUAL_FIGHTS", 30)
    monkeypatch.setattr("tracker.ui.modes.forecast.USUAL_FIGHTS", 30)
    monkeypatch.setattr("tracker.ui.forecaster.usual_count", lambda: 1)

    async def answered(keys, pilot):
        await pilot.press(*keys_in(keys))
        await pilot.pause()
        assert pilot.app.router.forecaster.question.done.wait(60)
        pilot.app.paint()
        await pilot.pause()

    return lambda keys: partial(answered, keys)
