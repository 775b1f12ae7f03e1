"""A process is killed among commands, corrections, undos and a phone's steps."""

import shutil
import subprocess
import sys
import time
from contextlib import closing
from itertools import islice
from pathlib import Path
from random import Random

import pytest

from tests import kills
from tests.storage import doomed
from tests.ui.support import open_game
from tracker.storage.watching import Watcher


def everything(history):
    steps = [history.step(number) for number in range(1, history.last + 1)]
    return history.game, history.head, steps, list(history.story_backwards()), list(history.log_backwards())


def played_until_killed(saves, seed):
    """How many steps it reported."""
    random = Random(seed)
    words = [sys.executable, "-m", doomed.__name__, str(saves), str(seed)]
    with subprocess.Popen(words, stdout=subprocess.PIPE, cwd=Path(__file__).parents[2]) as child:
        reported = list(islice(child.stdout, random.randint(1, 20)))
        time.sleep(random.random() / 100)
        assert child.poll() is None
        child.kill()
        return len([*reported, *child.stdout])


@pytest.mark.parametrize("seed", kills.seeds(3))
def test_it_holds_every_step_that_it_reported_and_no_half_of_one(tmp_path, seed):
    saves, spared = tmp_path / "killed", tmp_path / "spared"
    open_game(saves, *doomed.OPENING).close()
    shutil.copytree(saves, spared)
    reported = played_until_killed(saves, seed)
    with closing(open_game(spared)) as session:
        allowed = [
            everything(session.history)
            for _ in islice(doomed.play(session, seed), reported - 1, reported + 1)
        ]
    watched = Watcher(saves / "Ford.tracker").latest.game
    with closing(open_game(saves)) as session:
        assert everything(session.history) in allowed
        assert session.game == watched
        assert "Retracted step" in session.run("retract -1").notice
