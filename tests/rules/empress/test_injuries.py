"""The sixteen injuries, and the two systems that deal them."""

import pytest

from tests.support import Play

# In the order of the d9 and then the d7: the injury's own dice, what they take, and the days it lasts.
INJURIES = [
    ("broken-arm", "1", {}, 30),
    ("broken-leg", "2", {}, 60),
    ("broken-ribs", "3", {}, 90),
    ("concussion", "6 4 1", {}, 5),
    ("damaged-eyesight", "5 3", {"perception": 5, "dexterity": 5}, 21),
    ("damaged-hearing", "6 1", {"perception": 6, "charisma": 6}, 7),
    ("severed-fingers", "", {"dexterity": 1}, None),
    ("severed-toes", "", {"agility": 1}, None),
    ("nasty-facial-scar", "", {"charisma": 1}, None),
    ("severed-hand", "", {"dexterity": 3}, None),
    ("loss-of-eye", "", {"perception": 2, "dexterity": 1}, None),
    ("punctured-voicebox", "15", {}, None),
    ("severed-limb", "", {}, None),
    ("brain-damage", "4", {"perception": 4, "intellect": 4}, None),
    ("broken-back", "", {}, None),
    ("face-demolished", "1 2 6", {"perception": 1, "charisma": 8}, None),
]


def lost(play):
    return {name: 10 - score for name, score in play["Orc"]["attributes"].items() if score != 10}


@pytest.mark.parametrize("rolled", [False, True], ids=["named", "rolled"])
@pytest.mark.parametrize(("name", "faces", "taken", "days"), INJURIES)
def test_dice_loss_and_healing_time(name, faces, taken, days, rolled):
    row = [injury[0] for injury in INJURIES].index(name)
    severity, face = ("minor", row + 1) if row < 9 else ("major", row - 8)
    play = Play("add Orc hp=5", f"dice {face if rolled else ''} {faces} 99")
    play.run(f"injure Orc {severity if rolled else name}", f"wait {(days or 999) * 24 - 1}h")
    assert (play["Orc"]["injuries"], lost(play), play.state["dice"]) == ([name], taken, [99])
    play.run("wait 1h" if days else f"cure Orc {name}")
    assert (play["Orc"]["injuries"], lost(play)) == ([], {})


@pytest.mark.parametrize(
    ("injuries", "attack", "reflexes", "fortitude"),
    [
        (["broken-arm"], -3, 0, 0),
        (["broken-leg"], 0, -4, 0),
        (["broken-ribs"], -2, -2, 0),
        (["concussion"], -1, -1, -1),
        (["severed-limb arm"], -3, 0, 0),
        (["severed-limb leg"], 0, -4, 0),
        (["broken-ribs", "broken-ribs"], -2, -2, 0),
        (["broken-ribs", "concussion", "broken-leg"], -3, -7, -1),
        (["broken-arm", "severed-limb arm"], -6, 0, 0),
    ],
)
def test_penalties(injuries, attack, reflexes, fortitude):
    play = Play("add Orc hp=5", "add Elf hp=5 hc=30", *(f"injure Orc {injury}" for injury in injuries))
    play.run("wait 1h", "dice 10 10 10")
    assert f"= {10 + attack} against" in play.run("attack Orc Elf")
    assert f"= {10 + reflexes} against" in play.run("save Orc reflexes")
    assert f"= {10 + fortitude} against" in play.run("save Orc fortitude")


@pytest.mark.parametrize(("face", "voice"), [(15, "a damaged voice"), (14, "no speech")])
def test_a_voice_hangs_on_a_save(face, voice):
    assert voice in Play("add Orc hp=5", f"dice {face}", "injure Orc punctured-voicebox").said


MINOR, MAJOR = ("7", "severed-fingers"), ("6", "broken-back")
UNHURT = ("", "")


@pytest.mark.parametrize(
    ("system", "hp_left", "save", "outcome"),
    [
        ("off", -4, "", UNHURT),
        ("lingering", 1, "", UNHURT),
        ("lingering", 0, "15", UNHURT),
        ("lingering", -3, "1", MINOR),
        ("lingering", -4, "15", MINOR),
        ("lingering", -7, "14", MAJOR),
        ("lingering", -8, "", UNHURT),
        ("gritty", 7, "", UNHURT),
        ("gritty", 6, "15", UNHURT),
        ("gritty", 6, "2", MINOR),
        ("gritty", 1, "1", MAJOR),
        ("gritty", 0, "15", MINOR),
        ("gritty", 0, "14", MAJOR),
        ("gritty", -4, "15", MINOR),
    ],
)
def test_a_blow_rolls_its_damage_one_save_and_then_the_injury(system, hp_left, save, outcome):
    face, injury = outcome
    Play().check(f"""
        option injuries={system}
        add Orc hp=20 level=3
        dice {20 - hp_left} {save} {face} 99
        damage Orc 1d30
        ? Orc hp={hp_left} injuries={injury}
        ? game dice=99
    """)
