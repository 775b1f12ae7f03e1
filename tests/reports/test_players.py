from random import Random

import pytest

from tests.commands.random_play import OPENING, command
from tests.support import Play
from tracker.reports import markdown, players


def seen(play):
    return players.project(play.tx, play.log)


@pytest.mark.parametrize("seed", range(10))
def test_no_secret_ever_reaches_the_players(seed):
    """The secrets are spelled so that nothing else could be mistaken for them."""
    random = Random(seed)
    play = Play(
        *OPENING,
        "add Zzyzx hidden hp=60 init=3 weapons=melee:2 abilities=dodge:3,berserker,trail",
        "add Zzyzy hidden ally rules=dominion weapons=net abilities=tangle-arm:3,first-aid,dodge:3",
        "add Troll hp=777000 hc=77 morale=7 notes=Qqq attacks=Qqq",
        "add Golem rules=dominion health=777000 fatigue=777000 weapons=melee:2",
        "note Qqq",
    )
    played = 0
    for _ in range(400):
        line = command(play.tx, random)
        if not line.startswith("set ") or not any(
            key in line for key in ("hidden=", "side=", "name=", "appears=")
        ):
            played += play.attempt(line)
    told = repr(seen(play)) + markdown.game("game", play.tx, play.log, for_players=True)
    assert played > 50
    assert "Zzyz" in repr(play.log)
    assert [secret for secret in ("Zzyz", "Qqq", "7770", "7769") if secret in told] == []


def test_foes_are_told_in_words_and_the_party_in_numbers():
    play = Play(
        "add Ann pc hp=31", "add 3 Rat hp=5", "damage Ann,rat2 4", "damage rat3 9", "condition rat1 prone"
    )
    assert [(row.points and str(row.points), row.status, row.conditions) for row in seen(play).rows] == [
        ("27/31", [], []),
        (None, [("unhurt", "good")], ["prone"]),
        (None, [("badly hurt", "bad")], []),
        (None, [("down", "dim")], []),
    ]


def test_a_foe_is_badly_hurt_from_half_their_points_down():
    play = Play("add 2 Ogre hp=10", "damage ogre1 4", "damage ogre2 5")
    assert [row.status[0][0] for row in seen(play).rows] == ["hurt", "badly hurt"]


def test_the_party_sees_how_long_its_own_conditions_last():
    play = Play("add Ann pc hp=9", "add Orc hp=9", "start", "condition Ann,Orc blinded 3")
    assert [row.conditions for row in seen(play).rows] == [["blinded 3r"], ["blinded"]]


def test_a_hidden_go_looks_like_the_one_before_it():
    play = Play("add Ann pc hp=5 init=3", "add Spy hp=5 init=2 hidden", "add Bo pc hp=5 init=1", "start")
    before = seen(play)
    play.run("next")
    assert (play.state["turn"], before.up, before.next) == ("Spy", "Ann", "Bo")
    assert seen(play) == before


def test_hiding_someone_takes_their_past_lines_too_even_once_they_are_removed():
    play = Play("add Spy hp=5", "condition Spy prone")
    assert "Spy" in repr(seen(play))
    play.run("set Spy hidden=yes", "remove Spy")
    assert "Spy" not in repr(seen(play))


def test_a_hidden_go_at_the_top_of_the_round_looks_like_the_one_after_it():
    play = Play("add Spy hp=5 init=3 hidden", "add Ann pc hp=5 init=2", "add Bo pc hp=5 init=1", "start")
    before = seen(play)
    play.run("next")
    assert (before.up, before.next, seen(play)) == ("Ann", "Bo", before)


@pytest.mark.parametrize("seed", range(6))
def test_games_that_differ_only_in_secrets_look_the_same(seed):
    def with_secrets(name, hp, note):
        foes = (f"add {name} hidden hp={hp} init=3 weapons=melee:2", f"add Troll hp={hp + 1} notes={note}")
        return Play(*OPENING, *foes, f"note {note}")

    random, one, other = Random(seed), with_secrets("Spy", 5000, "Left"), with_secrets("Imp", 9000, "Right")
    for _ in range(200):
        line = command(one.tx, random)
        # These would tell the secret, or cut the two Trolls to different wounds.
        if not any(key in line for key in ("hidden=no", "side=", "hp=")) and one.attempt(line):
            other.run(line.replace("Spy", "Imp"))
            assert seen(one) == seen(other), line


def names(play):
    return [row.name for row in seen(play).rows]


def test_an_alias_stands_for_the_name_everywhere_even_after_a_removal():
    play = Play("add Ann pc hp=9", "add Vampire hp=9 init=9", 'add "Vampire Bat" hp=2', "start")
    play.run("condition Vampire prone", 'set Vampire alias="Pale man"', "set Vampire name=Count")
    assert (seen(play).up, names(play)) == ("Pale man", ["Pale man", "Ann", "Vampire Bat"])
    play.run("damage Count 20", "remove Count")
    told = repr(seen(play)) + markdown.game("game", play.tx, play.log, for_players=True)
    assert "Pale man is prone" in told
    assert "Count" not in told
    assert told.count("Vampire") == told.count("Vampire Bat") > 0


def test_taking_an_alias_away_tells_the_name():
    play = Play("add Vampire hp=9 alias=Stranger", "set Vampire alias=none")
    assert names(play) == ["Vampire"]


def test_copies_under_an_alias_are_numbered_among_those_that_they_pass_for():
    play = Play("add 2 Guard hp=5", "add 2 Mimic hp=9 alias=Guard")
    assert sorted(names(play)) == ["Guard 1", "Guard 2", "Guard 3", "Guard 4"]


def test_a_hidden_copy_leaves_no_gap_and_takes_the_next_number_when_it_appears():
    play = Play("add 4 Imp hp=5", "set imp2 hidden=yes", "condition imp3 prone")
    assert (names(play), seen(play).log[-1].text) == (["Imp 1", "Imp 2", "Imp 3"], "Imp 2 is prone.")
    play.run("remove imp1", "set imp2 hidden=no")
    assert names(play) == ["Imp 4", "Imp 2", "Imp 3"]


@pytest.mark.parametrize("first", ["add Imp hp=5", "add 2 Imp hp=5"])
def test_adding_a_hidden_copy_changes_nothing_that_the_players_see(first):
    play = Play(first, "condition imp* prone")
    before = seen(play)
    play.run("add 2 Imp hp=5 hidden")
    assert seen(play) == before


def test_gaps_are_closed_in_a_game_that_stored_no_names():
    play = Play("add 3 Imp hp=5", "set imp1 hidden=yes")
    tx = play.tx
    tx.update(known_as={})
    assert [row.name for row in players.project(tx, []).rows] == ["Imp 1", "Imp 2"]


def test_a_call_for_a_roll_does_not_outlast_its_answer():
    play = Play("option rules=5e", "add Ann pc hp=9", "add Orc hp=9", "start")
    assert "initiative" in seen(play).prompts[0]
    play.run("answer Ann 14")
    told = [line.text for line in seen(play).log if "nitiative" in line.text]
    assert told == ["Initiative for Ann: 14 + 0 = 14."]
