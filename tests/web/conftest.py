import asyncio
import inspect

import pytest

from tests.web.support import Room
from tracker.web import phones


@pytest.fixture
def room(desk, monkeypatch):
    """Makes a `Room` from the commands given: use it with `async with`."""
    monkeypatch.setattr(phones, "PUBLISH_DELAY_SECONDS", 0)
    return lambda *lines: Room(desk(*lines))


@pytest.hookimpl(tryfirst=True)
def pytest_pyfunc_call(pyfuncitem):
    """Runs each `async def` test in an event loop of its own."""
    if not inspect.iscoroutinefunction(pyfuncitem.obj):
        return None
    names = inspect.signature(pyfuncitem.obj).parameters
    asyncio.run(pyfuncitem.obj(**{name: pyfuncitem.funcargs[name] for name in names}))
    return True
