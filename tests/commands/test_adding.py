import pytest

from tests.cast import CAST
from tests.support import Play
from tracker.commands import keys
from tracker.core.text import quoted
from tracker.library import shipped
from tracker.library.catalog import build_catalog
from tracker.rules.dominion import DOMINION
from tracker.rules.empress import EMPRESS


def with_library(*lines):
    return Play(*lines, catalog=lambda: build_catalog(ships=True))


def test_hit_points_are_rolled_for_each_copy_and_initiative_once():
    Play("dice 1 6 4", "add 2 Rat hp=1d6-2 init=1d6").check("""
        ? "Rat 1" hp=1 init=4
        ? "Rat 2" hp=4 init=4
        ? game dice=
    """)


def test_numbering_goes_on_from_the_highest_and_tags_are_reused():
    play = Play("add 3 Rat hp=1", "remove rat1", "add rat hp=1")
    assert [(one["name"], one["tag"]) for one in play.state["combatants"]] == [
        ("Rat 2", "B"),
        ("Rat 3", "C"),
        ("Rat 4", "A"),
    ]


def test_beyond_26_rows_have_no_tag():
    assert [one["tag"] for one in Play("add 28 Rat hp=1").state["combatants"]][25:] == ["Z", None, None]


def test_a_foe_without_hit_points_is_pointed_out():
    assert "only tallied" in Play().run("add Thing")
    assert "only tallied" not in Play().run("add Ann pc")


def test_the_library_gives_the_shortest_name_that_fits():
    with_library().check("""
        add 2 gob
        ? "Goblin 2" hc=13 level=1
        add goblin chief hc=20 ally
        ? "Goblin Chief" hc=20 side=ally uses.dodge=1
        add gob hp=3
        ? gob hc=12
        add Ogre pc
        ? Ogre hp=none
        add 2 orcs
        ? "Orc 2" hc=14
        add merc
        ? Mercenary rules=dominion
    """)


@pytest.mark.parametrize(
    "creature",
    [*shipped.creatures(EMPRESS), *shipped.creatures(DOMINION)],
    ids=lambda creature: creature.name,
)
def test_each_shipped_creature_can_be_added_and_can_strike(creature):
    play = with_library(f"add {creature.name}", "add Ann hp=99 pc", "strike A Ann")
    assert play[creature.name]["state"] == "ok"
    assert "calling" in play.said


def test_set_is_a_correction_even_from_dead():
    Play("option injuries=lingering", "add Orc hp=9", "damage Orc 30").check("""
        set Orc hp=-5
        ? Orc state=critical wound=grievous injuries=
        set Orc hp=4 name=Grub side=ally
        ? Grub state=ok wound=none max_hp=9 side=ally
        set Grub max-hp=3
        ? Grub hp=3
    """)


def test_set_changes_only_the_abilities_named():
    Play("add Ann abilities=dodge:2,parry uses=chi pc", "use Ann dodge").check("""
        set Ann abilities=dodge:3,strength uses=roar
        ? Ann uses.dodge=2 uses.parry=1 uses.chi=1 uses.roar=1 abilities.strength=1
    """)


def test_set_can_change_the_game_of_a_sheet():
    Play("add Ann hp=9 pc", "set Ann rules=dominion armor=1", "damage Ann 3").check(
        "? Ann fatigue=3 health=10"
    )


@pytest.mark.parametrize("name", ["Ann", "Orc", "Jake", "Mira"])
def test_a_sheet_spelled_as_keys_is_the_same_sheet(name):
    play = Play(*CAST)
    before = play[name]
    who = next(who for who in play.tx.everyone if str(who) == name)
    spelled = " ".join(f"{key}={quoted(text)}" for key, text in keys.to_fields(who, fresh=False).items())
    assert play.run(f"set {name} {spelled}") == f"{name}: no change."
    assert play[name] == before


def test_a_near_miss_is_taken_as_typed_and_queried():
    play = with_library()
    assert "not as Goblin" in play.run("add gobiln")
    assert "not as stunned" in play.run("condition A stuned")
    assert "not as blessed or blinded" in play.run("condition A bl")
    assert "not as" not in play.run("condition A soggy")


def test_a_sheet_of_the_other_game_by_default_is_pointed_out():
    play = Play("add Jake rules=dominion pc")
    assert "option rules=dominion" in play.run("add Tess pc")


@pytest.mark.parametrize("name", ["Goblin2", "goblin 2", "Gob lin", "Goblin 1"])
def test_no_two_names_are_the_same_word(name):
    assert Play("add 2 Goblin hp=9", f"add {name} hp=9").order == ["Goblin 1", "Goblin 2", "Goblin 3"]


@pytest.mark.parametrize(
    ("typed", "name"), [("orcs", "Orc"), ("wolves", "Wolf"), ("watchmen", "Watchman"), ("Levies", "Levy")]
)
def test_a_plural_finds_its_creature(typed, name):
    assert with_library(f"add 2 {typed}").order == [f"{name} 1", f"{name} 2"]


def test_a_script_keeps_its_own_wolves():
    play = Play("add 2 Wolves", catalog=lambda: build_catalog(ships=True).for_scripts)
    assert play.order == ["Wolves 1", "Wolves 2"]
