"""The table of reactions, and what each carries to the next roll."""

import pytest

from tests.support import Play


@pytest.mark.parametrize(
    ("totals", "reaction", "carries"),
    [
        ((-1, 2), "hostile", -3),
        ((3, 5), "unfriendly", -1),
        ((6, 8), "indifferent", 0),
        ((9, 11), "talkative", 1),
        ((12, 15), "helpful", 3),
    ],
)
def test_each_row(totals, reaction, carries):
    for total in totals:
        Play().check(f"""
            add Guard hp=5
            dice 3 4 3 4 3 4
            react Guard mod={total - 7}
            ? Guard reaction={reaction}
            react Guard mod=20
            ~ = {27 + carries},
            react Guard fresh
            ? Guard reaction=indifferent
        """)


@pytest.mark.parametrize(
    ("injury", "faces", "bonus"), [("nasty-facial-scar", "", 1), ("face-demolished", "1 1 1", 2)]
)
def test_scars_help_only_to_intimidate(injury, faces, bonus):
    Play().check(f"""
        add Ann hp=5 charisma=12 pc
        add Guard hp=5
        dice {faces} 4 4 4 4
        injure Ann {injury}
        react Guard to=Ann
        ? Guard reaction=indifferent
        react Guard to=Ann in=intimidation
        ~ = {8 + bonus}, talkative
    """)
