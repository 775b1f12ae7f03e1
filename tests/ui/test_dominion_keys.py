"""Dominion at the keys: aids, idle rounds, the end of an evening, and the builder."""

import pytest

from tests.ui.support import Desk

TANGLED = (
    "option rules=dominion",
    "add Bjorn pc init=5 weapons=melee:2 abilities=berserker",
    "add Mira pc init=4 weapons=small:1 abilities=first-aid,escape",
    "add Netter armor=0 init=1 weapons=net,small:7 abilities=tangle-arm",
    "start",
)


@pytest.fixture
def desk(tmp_path):
    opened = []

    def open_desk(*lines):
        opened.append(Desk(tmp_path, *lines))
        return opened[-1]

    yield open_desk
    for one in opened:
        one.close()


@pytest.mark.parametrize(
    ("before", "keys", "command"),
    [
        ((), "!", "rage Bjorn"),
        (("rage Bjorn",), "!", "calm Bjorn"),
        ((), "B!", "escape Mira"),
        (("strike Netter Bjorn with=small",), "'", "rage Bjorn at=Netter"),
        (("rage Bjorn", "tangle Netter Bjorn"), "!1", "free Bjorn cut by=Mira"),
        (("rage Bjorn", "tangle Netter Bjorn"), "!<down>⏎", "free Bjorn"),
        (("rage Bjorn", "tangle Netter Bjorn"), "!<escape>", "tangle Netter Bjorn"),
        (("damage Bjorn 16",), "!~", "next due"),
    ],
)
def test_keys_write_commands(desk, before, keys, command):
    table = desk(*TANGLED, *before)
    table.press(keys)
    assert table.last == command
    assert len(table.router.modes) == 1


def test_a_row_shows_any_wound(desk):
    assert "scratch" in desk(*TANGLED, "damage Netter 6").screen()


def test_a_treatment_is_among_what_is_coming_up(desk):
    assert "first aid is done" in desk(*TANGLED, "damage Bjorn 16", "first-aid Mira Bjorn").screen()


def test_the_rest_screen_says_who_will_be_dead(desk):
    assert "dying → dead" in desk(*TANGLED, "damage Netter 16", "end").press("r")


def test_a_new_character_is_of_the_game_that_the_party_plays(desk):
    table = desk("add Jake pc rules=dominion")
    table.press("<ctrl+n>Mira⏎")
    assert table.last == "create Mira rules=dominion"


def test_an_evening_is_closed_for_each_game_at_the_table(desk):
    table = desk("add Jake pc rules=dominion init=2", "add Ann pc hp=5", "add Pal ally rules=dominion")
    table.press("<ctrl+e>2⏎")
    assert table.last == "grant Jake 2"
    table.press(">")
    assert table.last == "event"
    table.press("⏎4⏎")
    assert table.last == "award 4h"
    table.press("⏎")
    assert len(table.router.modes) == 1


def test_the_builder_asks_for_a_trigger_and_warns_of_what_is_wanting(desk):
    table = desk("create Jake rules=dominion")
    screen = table.press("ibberserker⏎being called short, or small⏎")
    assert "being called short, or small" in screen
    assert "Jake has 22 points unspent and is unarmed." in screen
    assert "If you press Enter:" in table.press("buy sword")
    assert "is untrained with the sword" in table.press("⏎")


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("cant", "can't learn"),
        ("can't", "can't read"),
        ("armour", "wear force 2 armor"),
        ("armor", "plate armour"),
        ("armour", "chain mail"),
        ("sword", "one-handed melee weapon"),
    ],
)
def test_the_builder_finds_either_spelling(desk, typed, found):
    assert found in desk("create Jake rules=dominion").press(f"ib{typed}")
