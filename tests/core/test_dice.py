from collections import Counter

import pytest

from tests.support import Play
from tracker.core.dice import parse_dice, seeded_face
from tracker.core.refusal import Refusal


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [
        ("7", [], 7),
        ("d8", [5], 5),
        ("2D6+1", [3, 4], 8),
        ("1d4-3", [1], 0),
        ("4d6kh3", [1, 6, 5, 2], 13),
        ("2d20kl1", [17, 4], 4),
        ("3d6pl1", [1, 2, 3], 5),
        ("3d6ph1", [1, 2, 3], 3),
        ("1d4*10", [3], 30),
        ("d%", [100], 100),
        ("1d8+1d6-2", [8, 6], 12),
    ],
)
def test_notation(text, faces, total):
    thrown = iter(faces)
    assert parse_dice(text).roll(lambda _: next(thrown)).total == total
    assert next(thrown, None) is None


@pytest.mark.parametrize(
    "text", ["", "-3", "0d6", "1001d6", "d0", "d1001", "2d6kh3", "d", "1d6+", "2 d", "٣", "9" * 200]
)
def test_what_is_no_roll_is_refused(text):
    with pytest.raises(Refusal):
        parse_dice(text)


def test_seeded_faces_are_even():
    counts = Counter(seeded_face(1, draw, 20) for draw in range(20_000))
    assert sorted(counts) == list(range(1, 21))
    # The 99.9th percentile of chi-squared with 19 degrees of freedom.
    assert sum((count - 1000) ** 2 / 1000 for count in counts.values()) < 43.8


def test_thrown_faces_come_first_and_in_order():
    Play().check("""
        dice 3
        dice 4 5
        roll 2d6+1
        ~ 8 (2d6+1: 3 + 4 + 1)
        ? game dice=5
        ! roll d4
        ~ too big for a d4
        dice
        ? game dice=
    """)


def test_a_seed_fixes_the_dice():
    assert Play(seed=5).run("roll 9d20") == Play(seed=5).run("roll 9d20") != Play(seed=6).run("roll 9d20")


def test_damage_is_rolled_once_and_each_saves_in_order():
    Play().check("""
        add 3 Goblin hp=20
        dice 4 5 20 1 15
        damage goblin3,goblin1,goblin2 2d6 save=reflexes
        ? "Goblin 1" hp=15
        ? "Goblin 2" hp=11
        ? "Goblin 3" hp=15
        ? game dice=
    """)
