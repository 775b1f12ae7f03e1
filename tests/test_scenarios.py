"""Plays every worked fight in `tests/scenarios`. `tracker/testing/scenarios.py` explains their language."""

import re
from pathlib import Path

import pytest

from tracker.testing import StoredPlay, read_scenarios

SCENARIOS = [
    pytest.param(body, id=f"{path.stem}: {title}")
    for path in sorted((Path(__file__).parent / "scenarios").glob("*.txt"))
    for title, body in read_scenarios(path.read_text(encoding="utf-8"))
]


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_scenario(scenario, tmp_path):
    assert re.search(r"^[?!~] ", scenario, flags=re.M), "it checks nothing"
    StoredPlay(tmp_path).check(scenario)
