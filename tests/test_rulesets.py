"""Every game that ships passes the checks that a published one is asked to."""

import pytest

from tracker.registry import BUNDLED, REGISTRY
from tracker.testing import check_ruleset


@pytest.mark.parametrize("name", BUNDLED)
def test_a_bundled_game_passes_the_checks(name):
    check_ruleset(REGISTRY.game(name), seeds=2)
