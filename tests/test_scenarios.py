"""Plays every worked fight in `tests/scenarios`. `tests/support.py` explains how they are written."""

import re
from pathlib import Path

import pytest

from tests.support import StoredPlay

SCENARIOS = [
    pytest.param(body, id=f"{path.stem}: {title}")
    for path in sorted((Path(__file__).parent / "scenarios").glob("*.txt"))
    for title, _, body in (
        part.partition("\n") for part in re.split(r"^## ", path.read_text(encoding="utf-8"), flags=re.M)[1:]
    )
]


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_scenario(scenario, tmp_path):
    assert re.search(r"^[?!~] ", scenario, flags=re.M), "it checks nothing"
    StoredPlay(tmp_path).check(scenario)
