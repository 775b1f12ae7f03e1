"""What a script finds in the library."""

import io
import json

import pytest

from tests.support import Play
from tracker.cli import main
from tracker.testing.scenarios import shipped_catalog


@pytest.fixture
def last_state(tmp_path, capsys, monkeypatch):
    def play(script, *flags):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(script.encode())))
        assert main(["run", "-", "--json", "--saves", str(tmp_path), *flags]) == 0
        return json.loads(capsys.readouterr().out.splitlines()[-1])["state"]

    return play


def names(state):
    return {one["name"] for one in state["combatants"]}


def test_a_newer_creature_takes_no_name_from_a_script(last_state):
    state = last_state("add Dragon\nadd Rat\nadd gob\nadd pit viper")
    assert names(state) == {"Dragon", "Rat", "Goblin", "Pit Viper"}


@pytest.mark.parametrize(
    ("start", "name"),
    [("ar", "Arquebusier"), ("d", "Duellist"), ("le", "Levy"), ("ne", "Netter"), ("lee", "Leech Fly")],
)
def test_the_start_of_a_name_finds_the_older_creature_of_either_game(start, name):
    assert Play(f"add {start}", catalog=shipped_catalog).order == [name]


def test_the_first_creatures_have_no_new_uses(last_state):
    assert [one["uses"] for one in last_state("add Bog Hag\nadd Crypt Spider")["combatants"]] == [{}, {}]


def test_with_no_library_a_script_still_has_its_encounters(last_state):
    lines = "prepare Crypt Rat hp=3", "prepare Crypt Ogre hp=9", "wander Crypt every=1", "dice 1 1", "explore"
    assert names(last_state("\n".join([*lines, "bring", "add gob"]), "--no-library")) == {"Rat", "gob"}


def test_with_no_library_a_damaged_one_stops_nothing(last_state, tmp_path):
    (tmp_path / "library.json").write_text("{")
    assert names(last_state("add Ann", "--no-library")) == {"Ann"}
