"""`make fuzz` is seldom run, so this keeps its targets working. Each holds its own assertions."""

import re
from pathlib import Path

import pytest

from fuzz.targets import TARGETS


@pytest.mark.parametrize("name", TARGETS)
def test_a_target_passes_its_first_seeds(name):
    target, seeds = TARGETS[name]
    assert seeds
    for seed in seeds[:8]:
        target(seed)


def test_make_runs_them_all():
    makefile = (Path(__file__).parents[1] / "Makefile").read_text(encoding="utf-8")
    assert re.findall(r"for target in (.*); do", makefile) == [" ".join(TARGETS)]
