"""Stat lines in the spellings of several games."""

import textwrap

import pytest

from tracker.library.importing import read_pasted

LINES = {
    "Ghoul: AC 6 [13], HD 2* (9hp), Att 2 × claw (1d3), THAC0 18 [+1], SV D12 W13 P14, ML 9, TT B": (
        "Ghoul 2 9 13 9 melee:1d3"
    ),
    'Goblins (4): AC 6; MV 6"; HD 1-1; hp 5, 4, 3, 3; #AT 1; D 1-6; ML 7': "Goblin 1 5 13 7 melee:1d6",
    "3 Orcs (AC 6; HD 1; hp 5, 4, 3; #AT 1; D 1-6; ML 8)": "Orc 1 5 13 8 melee:1d6",
    "Bear, Bog: HD 4+1; AC 7[12]; Atk 2 claws (1d3), bite (1d6); Save 13; CL/XP 4/120; Special: hug.": (
        "Bog Bear 4 4d8+1 12 - melee:1d3"
    ),
    "**Thug** (AC 13, HD 1, #At 1, Dam 1d6, Mv 30', Sv F1, Ml 8)": "Thug 1 1d8 13 8 melee:1d6",
    "Zealot: Armor 12, Move 120', 2 Hit Dice, 9hp, dagger 1d4, Morale 10.": "Zealot 2 9 12 10 melee:1d4",
    "Wolves (2d4) — AC 7 (12), HD 2+2 (hp 11), Att 1 bite (1d6), ML 8 (6)": "Wolf 2 11 12 8 melee:1d6",
    "10 Guards. AL LE; MV 9; hp 6; AC 5; HD 1+1; #AT 1; Dmg 1-8": "Guard 1 6 14 - melee:1d8",
    "Attack Dog: AC 7, HD 1+1, Att bite (1d4), ML 8": "Attack Dog 1 1d8+1 12 8 melee:1d4",
    "Animated Armor: AC 2 (AC 7 from behind), HD 3, ML 12": "Animated Armor 3 3d8 17 12 -",
    "Wraith* AC 3 [16] HD 4** Att touch (1d6) ML 12": "Wraith 4 4d8 16 12 melee:1d6",
    "rat: ac 9, hd 1hp, att bite (1), ml 5": "rat 0 1 10 5 -",
    "Imps (4) [AL C, AC 6, HD 1, #AT 1, DG 1d3, ML 8]": "Imp 1 1d8 13 8 melee:1d3",
    "Pilgrims, 4 (AC 12, HD 1, Ml 9)": "Pilgrim 1 1d8 12 9 -",
    "Hess: Armor 17, Move 90', 4th Level Fighter, 22hp, sword 1d8, Morale 10.": "Hess 4 22 17 10 melee:1d8",
    "Eel: Armor 12, 3 HD, Move 60', bite 1d8, Morale 8.": "Eel 3 3d8 12 8 melee:1d8",
}


def summaries(text: str) -> list[str]:
    keys = ("level", "hp", "hc", "morale", "weapons")
    creatures = read_pasted(text).creatures
    return [" ".join([each.name, *(each.keys.get(key, "-") for key in keys)]) for each in creatures]


@pytest.mark.parametrize(("line", "summary"), LINES.items())
def test_one_line(line: str, summary: str) -> None:
    assert summaries(line) == [summary]


@pytest.mark.parametrize("between", ["\n", "\n\n", "\r\n"])
def test_many_lines_read_the_same_however_a_page_wraps_them(between: str) -> None:
    whole = read_pasted("\n".join(LINES)).creatures
    assert summaries("\n".join(LINES)) == list(LINES.values())
    for width in range(25, 90):
        wrapped = between.join(textwrap.fill(line, width, break_on_hyphens=False) for line in LINES)
        assert read_pasted(wrapped).creatures == whole, width


def test_blocks_under_headings() -> None:
    text = """
        ## Treasure Golem
        A heap of coins that walks.

        **Armour Class** 2 [17]
        **Hit Dice** 8** (36hp)
        **Attacks** 2 × fist (2d6)
        **Morale** 12

        MARSH HAG
        FREQUENCY: Rare
        ARMOR CLASS: -2
        HIT DICE: 5+3
        NO. OF ATTACKS: 3
        DAMAGE/ATTACK: 1-4/1-4/2-7

        She lurks in reeds, attacks by night, and laughs.
        Cave Moth
        Small beast
        Armor Class 15
        Hit Points 7 (2d6)

        ### Newt
        | Armor Class | 12 |
        |---|---|
        | Hit Dice | 1d4 hp |
    """
    assert summaries(text) == [
        "Treasure Golem 8 36 17 12 melee:2d6",
        "MARSH HAG 5 5d8+3 21 - melee:1d4",
        "Cave Moth 2 7 15 - -",
        "Newt 0 1d4 12 - -",
    ]
    hag = read_pasted(text).creatures[1]
    assert hag.keys["attacks"] == "3 attacks (1-4/1-4/2-7)"
    assert "attacks by night" in hag.keys["notes"]


@pytest.mark.parametrize(
    ("text", "summary"),
    [
        ("Brother Odo: C3; AC 4; hp 14; D 1-6; ML 9", "Brother Odo - 14 15 9 melee:1d6"),
        ("Thug. AC 13, HP 4, ATK 1 club +1 (1d4), MV near, S +1, D +0, LV 1", "Thug 1 4 13 - melee:1d4"),
        ("Bog Thing\nLevel 2 AC 13 HP 9 ☐☐☐☐☐ ☐☐☐☐\nMorale 12", "Bog Thing 2 9 13 12 -"),
        ("Imp\nHD 1 AC leather Sword 1d6\nMor 5", "Imp 1 1d8 12 5 -"),
        ("## Wolf\n| AC | HD | Att |\n|-|-|-|\n| 7 [12] | 2+2 | bite (1d6) |", "Wolf 2 2d8+2 12 - melee:1d6"),
    ],
)
def test_other_layouts(text: str, summary: str) -> None:
    assert summaries(text) == [summary]


@pytest.mark.parametrize("gap", [" ", "     ", "\t", " | "])
def test_kinds_side_by_side(gap: str) -> None:
    rows = [
        ["", "Marsh", "Dire"],
        ["Armor Class:", "7 [12]", "6 [13]"],
        ["Hit Dice:", "2 + 2", "4*"],
        ["Attacks:", "1 bite or 1 kick"],
        ["Damage:", "1d6 + 1", "2-8"],
        ["Morale:", "8 (6)", "9"],
    ]
    text = "Wolf\n" + "\n".join(gap.join(row) for row in rows) + "\n\nOrc: AC 13, HD 1"
    assert summaries(text) == [
        "Marsh Wolf 2 2d8+2 12 8 melee:1d6+1",
        "Dire Wolf 4 4d8 13 9 melee:2d4",
        "Orc 1 1d8 13 - -",
    ]
    assert str(read_pasted(text).guesses[0]) == (
        "pasted text line 2 (Wolf, Marsh): Took it from column 1 of 2 side by side."
    )


def test_stats_inside_a_room_description() -> None:
    text = "Here sit 3 Orcs (AC 6; HD 1) and two Dire Wolves (AC 7; HD 4; D 2-8). The chief has AC 3."
    assert summaries(text) == ["Orc 1 1d8 13 - -", "Dire Wolf 4 4d8 12 - melee:2d4"]


def test_a_missing_stat_is_not_borrowed_from_a_neighbour() -> None:
    assert summaries("Tick: HD 2\nLeech: AC 17, HD 6, ML 9") == ["Tick 2 2d8 - - -", "Leech 6 6d8 17 9 -"]
    assert summaries("Tick: HD 2, AC 12\nold leech hp 9, ML 9")[0] == "Tick 2 2d8 12 - -"


def test_what_is_not_read_is_reported_by_line() -> None:
    report = read_pasted("Orc: AC 13, HD 1\nSlug: AC 11, HD lots\n\nAC 15, HD 2\n\nA fine day.")
    assert [(each.name, each.source) for each in report.creatures] == [("Orc", "pasted")]
    places = [each.place.removeprefix("pasted text ") for each in report.skipped]
    assert places == ["line 2 (Slug)", "line 4", "line 6"]


def test_stats_without_a_name_do_not_vanish_into_their_neighbour() -> None:
    report = read_pasted("Orc: AC 13, HD 1, ML 8\nHD 2, ML 6")
    assert [str(each) for each in report.skipped] == ["pasted text line 2: It has no name; give it one."]


def test_a_line_without_stats_does_not_vanish_into_its_neighbour() -> None:
    report = read_pasted("Orc: AC 13, HD 1\nMystery: see page 9\nElf: AC 14, HD 1")
    assert "`Mystery: see page 9` has no stats" in report.guesses[0].text
