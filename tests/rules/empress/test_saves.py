"""A save that waits for a player ends as it would have if rolled at once."""

import pytest

from tests.support import Play

THREATS = [
    ["damage Ann 2d6 save=reflexes"],
    ["condition Ann stunned 2 save=will"],
    ["fatigue Ann 1d4+1 save=mind"],
    ["poison Ann venom agility=1d6 onset=0s for=1d4h effect=incapacitated"],
    ["illness Ann pox charisma=1d6 for=1d4d"],
    ["illness Ann flux toughness=1d3 every=1h mod=-30", "wait 1h"],
    ["stress Ann"],
    ["horror Ann desire"],
    ["insanity Ann recurring-nightmares", "wait 1d"],
    ["injure Ann punctured-voicebox"],
    ["option injuries=gritty", "damage Ann 20"],
    ["option injuries=lingering", "damage Ann 24"],
    ["damage Ann 20", "fight-on Ann"],
    ["damage Ann 24", "wait 6s"],
    ["attack Orc Ann injure=minor mod=30"],
    ["attack Orc Ann maneuver=trip mod=30"],
]


@pytest.mark.parametrize("lines", THREATS, ids=lambda lines: lines[0])
def test_asked_and_automatic_saves_agree(lines):
    for seed in range(4):
        asked, automatic = (
            Play(f"option rolls={rolls}", "add Ann hp=20 pc", "add Orc hp=5", seed=seed)
            for rolls in ("ask", "auto")
        )
        answers = 0
        for line in lines:
            automatic.run(line)
            asked.run(line)
            while asked.attempt("answer"):
                answers += 1
        assert answers
        assert asked.state == automatic.state
        assert asked.game.cup == automatic.game.cup


@pytest.mark.parametrize(
    ("save", "attribute"),
    [
        ("fortitude", "toughness"),
        ("reflexes", "agility"),
        ("will", "nerve"),
        ("willpower", "nerve"),
        ("mind", "intellect"),
        ("mental", "intellect"),
        ("wits", "perception"),
    ],
)
def test_each_save_uses_its_attribute(save, attribute):
    play = Play(f"add Orc hp=5 {attribute}=16", "dice 13 12")
    assert "13 + 2 = 15 against 15. Saved" in play.run(f"save Orc {save}")
    assert "12 + 2 = 14 against 15. Failed" in play.run(f"save Orc {save}")


@pytest.mark.parametrize(("face", "mod", "verdict"), [(1, 30, "Failed"), (20, -30, "Saved")])
def test_a_natural_roll_overrules_the_sum(face, mod, verdict):
    said = Play("add Orc hp=5", f"dice {face}", f"save Orc will mod={mod}").said
    assert f"{verdict}, on a natural {face}" in said
