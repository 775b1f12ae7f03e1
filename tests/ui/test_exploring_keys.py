import os
import time
from contextlib import closing

import pytest

from tests.ui.support import Desk

PARTY = ("add Ann hp=9 pc", "add Bo hp=9 pc", "carry Bo torch count=2")
CRYPT = ("prepare Crypt 2d4 Goblin hc=19", "prepare Crypt Ogre")


@pytest.fixture
def desk(tmp_path):
    with closing(Desk(tmp_path, *PARTY, *CRYPT)) as opened:
        yield opened


def lines_of(desk):
    members = desk.session.catalog().encounter("Crypt").members
    return [(one.count, one.creature.name, one.weight) for one in members]


def test_a_torch_is_lit_burnt_down_and_replaced_by_keys(desk):
    assert "Bo's torch: 4 turns left" in desk.press("^⏎..")
    assert "Bo's torch is out." in desk.press("....")
    desk.press("'")
    assert (desk["Bo"]["conditions"], desk["Bo"]["gear"]) == (["torch"], {})
    desk.press("^⏎")
    assert desk.last == "douse Bo torch"


def test_one_key_each_rolls_reaction_and_surprise_and_brings_them_in(desk):
    desk.press(":option rolls=auto⏎:wander Crypt every=1⏎:dice 1 1 1 2⏎")
    assert "Turn 1: 3 Goblin wander by." in desk.press(".")
    desk.press("`")
    assert (desk.last, desk["Goblin 1"]["hidden"]) == ("meet reaction", True)
    desk.press("\\'")
    assert (desk.last, desk["Goblin 3"]["hidden"]) == ("bring", False)
    desk.press("'")
    assert desk.state["round"] == 1


def test_timers_and_notes_are_set_shown_and_taken_down(desk):
    screen = desk.press('#3t the ritual ends⏎"[b]barred⏎')
    assert "the ritual ends in 30 minutes" in screen
    assert "• [b]barred" in screen
    assert "Prepared: Crypt" in screen
    desk.press("#⏎<delete>⏎")
    assert (desk.state["timers"], desk.state["pinned"]) == ([], [{"text": "[b]barred", "shown": True}])


def test_treasure_is_split_looted_and_given(desk):
    desk.press("$101⏎:add Orc hp=5 money=8⏎:kill Orc⏎$⏎AB$gives⏎5⏎")
    assert (desk["Ann"]["money"], desk["Bo"]["money"]) == (50, 59)


def test_an_encounter_is_edited_in_place(desk):
    assert "Goblin · hc=19" in desk.press("lCrypt")
    assert "Overrides: hc=19" in desk.press("<tab>+>>")
    desk.press("j++-")
    assert lines_of(desk) == [("2d4+1", "Goblin", 3), ("2", "Ogre", 1)]
    desk.press("k<delete>")
    assert lines_of(desk) == [("2", "Ogre", 1)]
    assert "only line" in desk.press("<delete>")
    desk.press("u⏎5⏎")
    assert lines_of(desk) == [("5", "Goblin", 3), ("2", "Ogre", 1)]


def test_an_entry_is_edited_in_place_and_a_bad_value_changes_nothing(desk):
    desk.press("lOgre<ctrl+e>")
    assert "Edit Ogre in the library" in desk.screen()
    desk.press("<escape><escape>:edit-entry Ogre hp=33⏎:edit-entry Ogre hp=many⏎<escape>aOgre⏎")
    assert desk["Ogre"]["hp"] == 33


@pytest.mark.parametrize(("hours", "is_shown"), [(23, False), (25, True)])
def test_a_game_left_for_a_day_shows_where_it_stood_and_holds_up_no_key(tmp_path, hours, is_shown):
    fight = ("add Orc hp=5", "start", "damage Ann 3", "kill Orc", "end", "light Bo", "pin Bo owes a favour")
    with closing(Desk(tmp_path, *PARTY, *fight)) as first:
        path = first.session.path
    then = time.time() - hours * 3600
    os.utime(path, (then, then))
    with closing(Desk(tmp_path)) as desk:
        told = ("Where it stood", "Foes down: 1 of 1", "Ann 6/9")
        assert [words in desk.screen() for words in told] == [is_shown] * 3
        assert "Where it stood" not in desk.press(".")
        assert desk.state["explored"] == 1


@pytest.mark.parametrize("size", [(80, 24), (100, 30), (160, 45)])
def test_timers_and_notes_stay_in_sight_beside_a_tall_sheet(desk, size):
    def shown():
        lines = (line for tile in desk.router.tiles(*size) for line in tile.pane.lines)
        return " ".join(" ".join("".join(text for text, _ in line) for line in lines).split())

    desk.press(f':add Troll init=9 notes="{"long " * 70}"⏎"barred⏎#1h bell⏎')
    assert ("bell in 1 hour" in shown(), "• barred" in shown()) == (True, True)
    desk.press("s")
    assert ("bell" in shown(), "• barred" in shown()) == (True, True)


def test_a_fresh_torch_is_offered_again_after_a_fight_in_the_dark(desk):
    assert "Bo's torch is out." in desk.press("^⏎......")
    assert "Bo's torch is out." not in desk.press("aRat hp=3⏎snnnn")
    assert "Bo's torch is out." in desk.press("f<escape>")
    assert "Bo's torch is out." not in desk.press(".")
