"""A whole game as JSON is streamed, and is read however it has been saved again."""

import json
import tracemalloc
from contextlib import closing

import pytest

from tests.ui.support import PARTY, open_game
from tracker.cli import main
from tracker.core.refusal import Refusal
from tracker.session.session import fresh_history
from tracker.storage import exports
from tracker.storage.steps import Step


def whole(history):
    return history.game, history.head, [history.step(number).log for number in range(1, history.last + 1)]


@pytest.fixture
def exported(desk):
    tx = desk(*PARTY, "note café – “x” ] }", "damage all 1", "undo", "export game")
    return tx.folder.exported("Ford.json"), tx.session.history


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("style", [{}, {"indent": 4, "sort_keys": True, "ensure_ascii": False}])
def test_an_export_saved_again_is_the_same_game(exported, encoding, style):
    file, history = exported
    text = json.dumps(json.loads(file.read_bytes()), **style).replace("→", r"\u2192")  # not in Windows-1252
    file.write_text(text, encoding=encoding, newline="\r\n")
    assert exports.stamp_of(file) == exports.GAME
    with closing(exports.read_game(file)) as restored:
        assert whole(restored) == whole(history)


@pytest.mark.parametrize(
    ("spoil", "says"),
    [
        (lambda game: "", "cut off"),
        (lambda game: json.dumps(game)[:-300], "cut off"),
        (lambda game: json.dumps(game) * 2, "damaged"),
        (lambda game: "[" * 100_000, "not a combat-tracker game"),
        (lambda game: json.dumps(game)[:-2] + "," + '{"a":' * 100_000, "damaged"),
        (lambda game: json.dumps([game]), "damaged"),
        (lambda game: json.dumps(game | {"version": 99, "steps": [{}]}, sort_keys=True), "newer version"),
        (lambda game: json.dumps(game | {"head": 99}), "head is outside"),
        (lambda game: json.dumps(game | {"steps": [*game["steps"], None]}), "list of objects"),
        (lambda game: json.dumps(game | {"steps": 7}), "damaged"),
        (lambda game: json.dumps(game | {"steps": [*game["steps"], {"line": 1}]}), "damaged"),
        (lambda game: json.dumps(game | {"luck": 1}), "luck"),
        (lambda game: json.dumps(game).replace('"hp": 11', '"hp": NaN'), "damaged"),
        (lambda game: json.dumps(game).replace('"hp": 11', '"hp": Infinity'), "damaged"),
        (lambda game: json.dumps(game).replace('"hp": 11', '"hp": 1e999'), "damaged"),
    ],
)
def test_a_bad_export_is_refused_by_name_and_makes_no_game(exported, tmp_path, capsys, spoil, says):
    file, _ = exported
    file.write_text(spoil(json.loads(file.read_bytes())))
    assert main(["restore", str(file), "New", "--saves", str(tmp_path)]) == 1
    error = capsys.readouterr().err
    assert ("Ford.json" in error, says in error, list(tmp_path.glob("*New*"))) == (True, True, [])


def test_a_missing_export_is_named(tmp_path):
    with pytest.raises(Refusal, match=r"gone\.json does not exist"):
        exports.read_game(tmp_path / "gone.json")


def test_export_and_restore_hold_only_a_little_of_the_file_at_once(tmp_path):
    history, file = fresh_history(), tmp_path / "long.json"
    for number in range(2000):
        history.append(Step(f"note {number} " + "é" * 2000), history.game)
    history.copy_to(tmp_path / "Long.tracker")
    tracemalloc.start()
    try:
        assert main(["export", "Long", "--json", "-o", str(file), "--saves", str(tmp_path)]) == 0
        assert main(["restore", str(file), "Back", "--saves", str(tmp_path)]) == 0
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < file.stat().st_size / 4
    with closing(open_game(tmp_path, name="Back")) as session:
        assert session.history.lines(2000) == history.lines(2000)
