"""Modifiers, the bands of attribute damage, fatigue and encumbrance."""

import pytest

from tests.support import Play

SCORES = {
    -4: (-3, 0, 1),
    -3: (2, 3),
    -2: (4, 5),
    -1: (6, 8),
    0: (9, 12),
    1: (13, 15),
    2: (16, 17),
    3: (18, 19),
    4: (20, 30),
}


@pytest.mark.parametrize(("modifier", "scores"), SCORES.items())
def test_modifiers(modifier, scores):
    for score in scores:
        assert Play(f"add Orc hp=5 agility={score}")["Orc"]["init"] == modifier


@pytest.mark.parametrize("attribute", ["toughness", "agility", "dexterity"])
@pytest.mark.parametrize(
    ("score", "state"), [(1, "ok"), (0, "incapacitated"), (-1, "critical"), (-3, "critical"), (-4, "dead")]
)
def test_physical_bands(attribute, score, state):
    Play().check(f"""
        add Orc hp=5
        drain Orc {attribute} {10 - score}
        ? Orc state={state} attributes.{attribute}={score} hp=5 max_hp=5 wound=none
    """)


@pytest.mark.parametrize("attribute", ["intellect", "perception", "nerve"])
def test_a_lost_mind_heals_only_once_treated_and_not_from_minus_four(attribute):
    Play().check(f"""
        add 2 Orc hp=5
        drain orc* {attribute} 13
        drain orc2 {attribute} 1
        wait 36h
        ? "Orc 1" state=mindless attributes.{attribute}=-3
        cure orc1 mindless
        ! cure orc2 mindless
        wait 23h
        ? "Orc 1" attributes.{attribute}=-3
        wait 73h
        ? "Orc 1" state=ok attributes.{attribute}=1
        ? "Orc 2" state=mindless attributes.{attribute}=-4
    """)


@pytest.mark.parametrize(
    ("save", "attribute"),
    [("fortitude", "toughness"), ("reflexes", "toughness"), ("will", "nerve"), ("mind", "nerve")],
)
@pytest.mark.parametrize(
    ("faces", "how", "lost"), [("14", "3", 3), ("15", "3", 2), ("15", "1", 1), ("15 14 15", "3 each", 1)]
)
def test_fatigue(save, attribute, faces, how, lost):
    Play().check(f"""
        add Orc hp=5
        dice {faces}
        fatigue Orc {how} save={save}
        ? Orc attributes.{attribute}={10 - lost}
        ? game dice=
    """)


@pytest.mark.parametrize(
    ("loads", "level"),
    [
        (["carry Ann torch count=5"], 0),
        (["carry Ann torch count=6"], 1),
        (["carry Ann torch count=10"], 1),
        (["carry Ann torch count=11"], 2),
        (["carry Ann torch count=16"], 3),
        (["carry Ann torch count=20"], 3),
        (["carry Ann torch count=21"], 4),
        (["carry Ann pike two-handed"], 1),
        (["carry Ann pike two-handed", "carry Ann torch count=7"], 1),
        (["carry Ann pike two-handed", "carry Ann torch count=8"], 2),
        (["carry Ann tent bulky"], 2),
        (["carry Ann tent bulky", "carry Ann torch count=9"], 2),
        (["carry Ann tent bulky", "carry Ann torch count=10"], 3),
        (["carry Ann tent bulky", "drop Ann tent"], 0),
        (["carry Ann buckler", "carry Ann torch count=4"], 0),
        (["carry Ann medium-shield", "carry Ann torch count=3"], 1),
        (["carry Ann large-shield"], 1),
        (["earn Ann 599"], 0),
        (["earn Ann 300", "carry Ann coins count=300"], 1),
        (["set Ann protection=1 coverage=17"], 0),
        (["set Ann protection=2 coverage=9"], 1),
        (["set Ann protection=5 coverage=7", "carry Ann torch count=6"], 1),
        (["set Ann protection=4 coverage=9"], 2),
    ],
)
def test_encumbrance(loads, level):
    ann = Play("add Ann hp=5 pc", *loads)["Ann"]
    assert (ann["encumbrance"], ann["attributes"]["agility"]) == (level, 10 - max(0, level - 1))
