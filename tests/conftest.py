import os
from contextlib import ExitStack, closing

import pytest
from hypothesis import HealthCheck, settings

pytest.register_assert_rewrite("tests.ui.support")

# The snapshots are in colour, and no test may find a GM's own saves.
os.environ.pop("NO_COLOR", None)
os.environ.pop("TRACKER_SAVES", None)
# A test that presses the key for `share` must not open a port on the network.
os.environ["TRACKER_SHARE"] = "127.0.0.1:0"

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture
def desk(tmp_path):
    """Makes a `Desk` from the commands given, and closes it afterwards."""
    from tests.ui.support import Desk

    with ExitStack() as stack:
        yield lambda *lines, **more: stack.enter_context(closing(Desk(tmp_path, *lines, **more)))
