"""Creation, experience, levels, and the table of advantages."""

import pytest

from tests.support import Play

FACES = {3: "1 1 1 1", 10: "3 3 4 1", 16: "6 1 5 5"}


def created(words, toughness=10, hit_dice=""):
    return Play(f"dice {FACES[toughness]} {' '.join([FACES[10]] * 6)} {hit_dice} 99", f"create Ann {words}")


def test_attributes_are_rolled_in_order_without_the_lowest_die():
    play = Play("dice 1 1 1 1 1 2 1 1 1 1 1 3 2 2 2 2 1 5 1 1 1 6 1 1 6 6 5 6", "create Ann")
    names = ["toughness", "agility", "dexterity", "intellect", "perception", "nerve", "charisma"]
    assert play["Ann"]["attributes"] == dict(zip(names, [3, 4, 5, 6, 7, 8, 18], strict=True))


@pytest.mark.parametrize(
    ("words", "toughness", "hit_dice", "hp"),
    [
        ("warrior=1", 10, "", 4),
        ("mage=1", 10, "", 2),
        ("specialist=1", 10, "", 3),
        ("warrior=2 specialist=1", 16, "", 17),
        ("mage=2", 3, "", 2),
        ("warrior=1 mage=1 specialist=1 rolled", 10, "8 4 6", 18),
        ("warrior=2 rolled", 3, "8 1", 6),
        ("", 16, "", 4),
        ("", 3, "", 1),
        ("rolled", 10, "4", 4),
    ],
)
def test_hit_points(words, toughness, hit_dice, hp):
    created(words, toughness, hit_dice).check(f"? Ann hp={hp} max_hp={hp} side=pc\n? game dice=99")


@pytest.mark.parametrize(
    ("words", "saves", "init"),
    [
        ("", [15, 15, 15, 15, 15], 0),
        ("warrior=2", [13, 13, 15, 15, 15], 2),
        ("mage=3", [15, 15, 12, 12, 15], 0),
        ("specialist=2 warrior=1", [14, 14, 15, 15, 13], 1),
    ],
)
def test_class_levels(words, saves, init):
    ann = created(words)["Ann"]
    assert [ann["saves"][kind] for kind in ("fortitude", "reflexes", "will", "mind", "wits")] == saves
    assert ann["init"] == init


@pytest.mark.parametrize(
    ("zero", "level", "hp"),
    [("2", "warrior", 4), ("2", "warrior keep", 2), ("4", "mage", 4), ("4", "warrior rolled", 1)],
)
def test_the_step_from_level_zero(zero, level, hp):
    created("rolled", hit_dice=f"{zero} 1").check(f"""
        level Ann {level}
        ? Ann level=1 xp=0 hp={hp} max_hp={hp}
        ! level Ann warrior
    """)


@pytest.mark.parametrize(("time", "xp"), [("1m", 1), ("3h", 1), ("181m", 2), ("6h", 2), ("7h", 3)])
def test_an_evening(time, xp):
    assert Play("add Ann pc", f"award {time}")["Ann"]["xp"] == xp


def costs(play, xp):
    play.check(f"""
        set Ann xp={xp - 1}
        ! level Ann warrior
        set Ann xp={xp + 1}
        level Ann warrior
        ? Ann xp=1
    """)


@pytest.mark.parametrize("leveling", [-3, 0, 2])
def test_a_leveling_modifier(leveling):
    costs(created(f"warrior=1 leveling={leveling:+}"), 10 + leveling)


@pytest.mark.parametrize(
    ("advantage", "leveling"),
    [
        ("perks 2", 1),
        ("perks 4", 2),
        ("spell-like 2", 3),
        ("prejudice 1", 1),
        ("prejudice -2", -2),
        ("natural-armor 2", 4),
        ("natural-armor 2 coverage=4", 2),
        ("natural-armor 2 coverage=10", 4),
        ("innate-skill 4 of=climb", 2),
        ("natural-weapon 1", 1),
        ("natural-weapon 2", 2),
        ("natural-weapon 3", 3),
        ("save 4 of=will", 2),
        ("save -2 of=wits", -1),
        ("vulnerability 1", -1),
        ("vulnerability 2", -2),
        ("vulnerability 3", -3),
        ("madness 1", -1),
        ("madness 2", -2),
        ("madness 3", -3),
        ("improving 4 of=armor", 1),
        ("improving 3 of=weapon", 2),
        ("improving-save 3 of=will", 1),
        ("improving-save 2 of=will", 2),
        ("improving-save 1 of=will", 3),
    ],
)
def test_each_advantage_moves_the_cost_of_a_level(advantage, leveling):
    costs(Play("add Ann hp=5 warrior=1 pc", f"advantage Ann {advantage}"), 10 + leveling)


@pytest.mark.parametrize(
    ("advantage", "die"),
    [
        ("1", "1d6"),
        ("2", "1d8"),
        ("3", "1d12"),
        ("1 of=ranged", "1d3"),
        ("2 of=ranged", "1d4"),
        ("3 of=ranged", "1d6"),
    ],
)
def test_natural_weapons(advantage, die):
    play = Play("add Ann hp=5 pc", "add Orc hp=50", f"advantage Ann natural-weapon {advantage}")
    assert f"{die}:" in play.run("strike Ann Orc")
