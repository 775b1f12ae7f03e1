"""Correcting the past by keys."""

from contextlib import closing

from tests.ui.support import PARTY, keys_in, open_game
from tracker.ui.app import TrackerApp

FIGHT = (*PARTY, "start", "damage Goblin 1 4", "next", "damage Brenna 3")
TO_THE_OTHER_GOBLIN = ",<up><up>⏎<backspace><backspace><backspace>2 4"


def test_a_step_is_chosen_edited_previewed_and_corrected(desk):
    desk = desk(*FIGHT)
    screen = desk.press(TO_THE_OTHER_GOBLIN)
    assert "Goblin 1: HP 1 → 5." in screen
    assert "Goblin 2: HP 5 → 1." in screen
    assert desk["Goblin 1"]["hp"] == 1
    screen = desk.press("⏎")
    assert (desk["Goblin 1"]["hp"], desk["Goblin 2"]["hp"], desk["Brenna"]["hp"]) == (5, 1, 19)
    assert "Goblin 2 takes 4" in screen
    assert "Goblin 1 takes 4" not in screen
    assert "Goblin 1 takes 4" in desk.press("u")


def test_delete_takes_a_step_out_after_showing_what_would_change(desk):
    desk = desk(*FIGHT)
    assert "Brenna: HP 19 → 22." in desk.press(",<delete>")
    desk.press("⏎")
    assert desk["Brenna"]["hp"] == 22


def test_a_search_finds_a_step_and_a_refusal_keeps_the_line(desk):
    desk = desk(*FIGHT)
    assert "Goblin 1 would not be in the game" in desk.press(",hc=13<delete>")
    game = desk.session.game
    assert "Osric is no longer in the game." in desk.press("⏎<backspace>3")
    desk.press("<escape><escape>")
    assert desk.session.game is game


def test_the_preview_stops_at_a_new_roll(desk):
    assert "a new roll of a d8" in desk(*FIGHT).press(",⏎<backspace>1d8")


def test_an_empty_game_has_nothing_to_correct(desk):
    assert "nothing to correct" in desk().press(",")


def test_the_history_with_a_correction_under_way(snap_compare, tmp_path):
    with closing(open_game(tmp_path, *FIGHT)) as session:
        assert snap_compare(
            TrackerApp(session, ""), press=keys_in(TO_THE_OTHER_GOBLIN), terminal_size=(80, 24)
        )


def test_words_cut_short_choose_the_step_that_was_typed_so(desk):
    desk = desk(*PARTY, "start", "damage Goblin 2 4", "damage Goblin 3 2")
    assert "Goblin 2: HP 1 → 5." in desk.press(",gob 2<delete>")


def test_the_preview_says_when_the_go_would_move(desk):
    assert "Who is up: Brenna → Sefa." in desk(*FIGHT).press(",<up><delete>")
