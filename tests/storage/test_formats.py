"""Released versions wrote `tests/fixtures`. Never edit those files: they must always open whole."""

import json
import shutil
from contextlib import closing
from pathlib import Path

import pytest

from tests.ui.support import open_game
from tracker.core import pending
from tracker.reports.state import public
from tracker.session import restoring
from tracker.storage.folder import Folder
from tracker.ui import settings

VERSIONS = sorted((Path(__file__).parents[1] / "fixtures").glob("v*"))


@pytest.fixture(params=VERSIONS, ids=lambda path: path.name)
def saves(request, tmp_path):
    return shutil.copytree(request.param, tmp_path / "saves")


def holds(value, expected):
    """Later versions may add fields."""
    if isinstance(expected, dict):
        return all(key in value and holds(value[key], one) for key, one in expected.items())
    if isinstance(expected, list):
        return len(value) == len(expected) and all(map(holds, value, expected))
    return value == expected


@pytest.mark.parametrize("exported", [False, True])
def test_a_game_opens_with_its_state_log_and_history(saves, exported):
    name = restoring.restore(Folder(str(saves)), saves / "game.json", "Restored").stem if exported else "game"
    expected = json.loads((saves / "expected.json").read_text(encoding="utf-8"))
    with closing(open_game(saves, name=name)) as session:
        assert holds(public(session.tx), expected["state"])
        assert [line.text for line in session.history.log_backwards()] == expected["log"]
        game, steps = session.game, session.history.head
        for _ in range(steps):
            session.run("undo")
        assert not session.game.combatants
        for _ in range(steps):
            session.run("redo")
        assert session.game == game
        while pending.prompts(session.tx):
            session.run("answer")
        session.run("next")


def test_the_library_the_characters_and_the_settings_open(saves):
    with closing(
        open_game(saves, "add raid", "bring Ford", "enlist Sefa.json", "enlist Wynn.json", name="New")
    ) as session:
        sheets = {one["name"]: one for one in public(session.tx)["combatants"]}
    assert (sheets["Raider"]["hp"], sheets["Witch"]["hidden"]) == (12, True)
    assert (sheets["Sefa"]["perks"], sheets["Wynn"]["uses"]) == (["lucky"], {"dodge": 1})
    chosen = settings.load(saves / "settings.toml")
    assert (chosen.theme, chosen.keymap.action("f2"), chosen.trouble) == ("light", "next", "")
