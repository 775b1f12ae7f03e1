"""Stress, trauma, horror, and the twelve insanities."""

import pytest

from tests.support import Play

NERVE = {3: 18, 2: 16, 1: 13, 0: 10, -1: 8, -2: 5, -3: 3}
ROWS = {
    2: ("phobia", "subdued"),
    1: ("doubtful", "reckless"),
    0: ("addiction", "depression"),
    -1: ("unstable", "recurring-nightmares"),
    -2: ("destructive-impulses", "psychosomatic"),
    -3: ("paranoid-delusions", "unstable-personality"),
}


def traumatized(nerve=10, lost=1, response=1, shift=2, which=1, words=""):
    return Play(
        f"add Orc hp=5 nerve={nerve}", f"dice 1 {lost} {response} 1 1 {shift} {which}", f"stress Orc {words}"
    )


@pytest.mark.parametrize(
    ("faces", "fear", "desire"),
    [
        ((1,), "catatonic", "past all safety"),
        ((2, 5), "retreating", "to the full"),
        ((6, 9), "confused", "hoarding"),
        ((10,), "destructive", "guilt"),
    ],
)
def test_each_loss_of_control(faces, fear, desire):
    for face in faces:
        assert fear in traumatized(response=face).said
        assert desire in traumatized(response=face, words="desire").said


@pytest.mark.parametrize("modifier", ROWS)
@pytest.mark.parametrize("face", [1, 2, 3, 4])
def test_each_row_of_insanities(modifier, face):
    assert traumatized(NERVE[modifier], which=face)["Orc"]["insanities"] == [ROWS[modifier][face >= 3]]


@pytest.mark.parametrize(
    ("modifier", "shift", "row"), [(0, 1, -1), (0, 3, 0), (0, 4, 1), (2, 4, 2), (3, 1, 2), (-3, 1, -3)]
)
def test_the_row_shifts_from_the_nerve_before_the_loss(modifier, shift, row):
    assert traumatized(NERVE[modifier], lost=6, shift=shift)["Orc"]["insanities"] == [ROWS[row][0]]


@pytest.mark.parametrize(
    ("criticals", "command", "faces", "outcome"),
    [
        ("margin", "stress Orc", "15", "attributes.nerve=10 conditions="),
        ("margin", "stress Orc", "6 3 1 1", "attributes.nerve=7 conditions=out-of-control insanities="),
        ("margin", "stress Orc for=1h", "14 3", "attributes.nerve=7 conditions=out-of-control"),
        ("natural", "stress Orc", "5 6 1 1 1 2 1", "attributes.nerve=4 insanities=addiction"),
        ("margin", "stress Orc mod=20", "1 6 1 1 1 2 1", "attributes.nerve=4 insanities=addiction"),
        ("margin", "horror Orc", "20", "attributes.nerve=10 conditions="),
        ("margin", "horror Orc mod=6", "19", "attributes.nerve=10 conditions="),
        ("margin", "horror Orc mod=5", "19 3 6", "attributes.nerve=7 conditions=stunned"),
        ("natural", "horror Orc mod=6", "19 3 6", "attributes.nerve=7 conditions=stunned"),
        ("margin", "horror Orc", "6 6 1 1 1 2 1", "attributes.nerve=4 insanities=addiction"),
        ("margin", "horror Orc", "5", "attributes.nerve=0 state=mindless insanities="),
        ("natural", "horror Orc", "5 6 1 1 1 2 1", "attributes.nerve=4 state=ok"),
        ("natural", "horror Orc", "1", "attributes.nerve=0 state=mindless"),
    ],
)
def test_each_result_takes_its_dice_and_no_more(criticals, command, faces, outcome):
    Play().check(f"""
        option criticals={criticals}
        add Orc hp=5
        dice {faces} 99
        {command}
        ? Orc {outcome}
        ? game dice=99
    """)


@pytest.mark.parametrize(("name", "attribute"), [("subdued", "charisma"), ("doubtful", "perception")])
def test_a_loss_held_until_the_insanity_ends(name, attribute):
    Play().check(f"""
        add Orc hp=5
        dice 3
        insanity Orc {name}
        insanity Orc {name}
        ~ already
        wait 1mo
        ? Orc attributes.{attribute}=7 insanities={name}
        cure Orc {name}
        ? Orc attributes.{attribute}=10 insanities=
    """)


@pytest.mark.parametrize(
    ("name", "failed"),
    [
        ("addiction", "conditions=craving"),
        ("psychosomatic", "conditions=symptomatic"),
        ("recurring-nightmares", "attributes.perception=8 attributes.agility=8"),
    ],
)
def test_a_daily_save(name, failed):
    Play().check(f"""
        add Ann hp=5 pc
        wait 5h
        insanity Ann {name}
        wait 1w
        ? game clock={29 * 3600} pending=Ann
        answer 15
        ? Ann conditions= attributes.agility=10
        wait 1w
        ? game clock={53 * 3600}
        dice 2
        answer 14
        ? Ann {failed}
        wait 1d
        ? Ann conditions=
        cure Ann {name}
        ? game pending=
    """)


@pytest.mark.parametrize(
    ("name", "swaps"),
    [
        ("phobia", 0),
        ("reckless", 0),
        ("destructive-impulses", 2),
        ("paranoid-delusions", 2),
        ("unstable-personality", 4),
    ],
)
def test_the_rest_roll_nothing_and_some_replace_hooks(name, swaps):
    play = Play("add Ann hp=5 pc", "hook Ann own-0", "dice 99", f"insanity Ann {name}", "wait 1w")
    play.check("? game dice=99 pending=")
    for swap in range(swaps):
        play.run(f"hook Ann own-{swap + 1} replacing=own-{swap}")
    assert "no swap" in play.refuse(f"hook Ann last replacing=own-{swaps}")


def test_depression_weighs_the_same_for_good():
    Play().check("""
        add Orc hp=5
        carry Orc torch count=2
        dice 3
        insanity Orc depression
        wait 1w
        ? Orc encumbrance=0
        carry Orc rope
        ? Orc encumbrance=1
        cure Orc depression
        ? Orc encumbrance=0
    """)


def test_unstable_makes_any_failure_a_trauma_but_only_a_critical_one_maddens():
    Play().check("""
        add Orc hp=5 nerve=12
        insanity Orc unstable
        dice 14 3 2 1 1 99
        stress Orc
        ~ for 20m
        ? Orc attributes.nerve=9 insanities=unstable
        ? game dice=99
        dice
        dice 5 1 2 1 1 2 1
        stress Orc
        ? Orc insanities=unstable,addiction
    """)


def test_an_unstable_personality_changes_again_and_gains_an_insanity():
    Play().check("""
        add Orc hp=5
        insanity Orc unstable-personality
        dice 1 1 1 1 1 2 1
        stress Orc
        ~ personality changes again
        ? Orc insanities=unstable-personality,addiction
    """)
