"""What programs were written against in the first release. This file passes against that release too."""

import json

import pytest

from tracker.cli import main
from tracker.commands.play import Outcome, apply
from tracker.core.dice import Cup
from tracker.core.events import word
from tracker.core.refusal import Refusal
from tracker.core.state import Game
from tracker.library.creature import Creature
from tracker.library.shelf import shelve


def test_apply_gives_an_outcome_of_four_parts_and_leaves_the_game_alone():
    empty = Game()
    outcome = apply(empty, "add Ann pc hp=9")
    game, events, request, first_roll = outcome
    assert Outcome._fields == ("game", "events", "request", "first_roll")
    assert isinstance(outcome, Outcome)
    assert (request, first_roll, empty) == (None, "", Game())
    assert "Ann" in word(events[0]).text
    assert apply(game, "undo").request is not None


def test_apply_takes_its_arguments_by_their_names():
    def shelf():
        return shelve([Creature("Imp", {"hp": "7"})])

    game = apply(game=Game(), line="add Imp", shelf=shelf, preview=False, like=None).game
    assert game == apply(Game(), "add Imp", shelf).game
    assert apply(game, "damage Imp 1d6", preview=True).first_roll == "1d6: 1-6"


def test_a_caller_reads_the_sheets_and_the_same_seed_gives_the_same_dice():
    game = Game(cup=Cup(1))
    for line in ("add Ann hp=20", "add Jo rules=dominion health=12", "start", "damage Ann 2d6"):
        game = apply(game, line).game
    ann, jo = game.combatants.values()
    assert (ann.name, ann.sheet.hp, ann.sheet.max_hp) == ("Ann", 12, 20)
    assert (jo.name, jo.side, game.round, game.turn) == ("Jo", "foe", 1, ann.id)
    assert jo.sheet.base_health == 12


def test_a_refusal_says_why():
    with pytest.raises(Refusal, match="Nobody"):
        apply(Game(), "damage Nobody 1")


def test_main_takes_its_arguments_and_returns_the_status(tmp_path, capsys):
    (script := tmp_path / "fight.txt").write_text("add Ann hp=9\ndamage Nobody 1\n")
    assert main(["run", str(script), "--json", "--saves", str(tmp_path)]) == 1
    assert [json.loads(line)["ok"] for line in capsys.readouterr().out.splitlines()] == [True, False]


def test_the_old_names_are_importable():
    from tracker.core.sheet import SheetRules
    from tracker.core.table import Seat, Table

    assert all(isinstance(one, type) for one in (SheetRules, Seat, Table))
