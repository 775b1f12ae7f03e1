"""What each spelling of a stat becomes, and whether the GM is told."""

import json

import pytest

from tracker.library.importing import Report, Scale, read_pasted


def one(scale: Scale | None = None, **fields: object) -> Report:
    return read_pasted(json.dumps([{"name": "Newt", "hd": "1", "ac": "12"} | fields]), scale)


@pytest.mark.parametrize(
    ("written", "level", "hp", "guessed"),
    [
        ("3", "3", "3d8", False),
        (3.0, "3", "3d8", False),
        ("3 + 1**", "3", "3d8+1", False),
        ("1-1", "1", "1d8-1", False),
        ("1–1", "1", "1d8-1", False),
        ("½", "0", "1d4", False),
        ("0,5", "0", "1d4", False),
        ("1/4", "0", "1d2", False),
        ("1/2* (1d4 hit points)", "0", "1d4", False),
        ("1d4 hp", "0", "1d4", False),
        ("1-4 Hit points", "0", "1d4", False),
        ("1 Hit Point", "0", "1", False),
        ("2* (9hp)", "2", "9", False),
        ("2 (hp 9)", "2", "9", False),
        ("10+1* (+9)", "10", "10d8+1", False),
        ("8+1-4", "8", "8d8+1d4", False),
        ("2d6 + 2", "2", "2d6+2", False),
        ({"count": 3, "modifier": 1}, "3", "3d8+1", False),
        ("3-8", "3", "3d8", True),
        ("5 to 12", "5", "5d8", True),
        ("8/12/16", "8", "8d8", True),
        ("45 hp", "10", "45", True),
        ("F3", "3", "3d8", True),
        ("0", "0", "1d4", True),
        ("1-Jan", "1", "1d8-1", True),
        ("2024-01-01", "1", "1d8-1", True),
    ],
)
def test_hit_dice(written: object, level: str, hp: str, guessed: bool) -> None:
    report = one(hd=written)
    keys = report.creatures[0].keys
    assert (keys["level"], keys["hp"], bool(report.guesses)) == (level, hp, guessed)
    assert (str(written) in keys.get("notes", "")) == guessed


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        ("2-Jan", "date"),
        ("01/02/2024", "date"),
        ("1/2/24", "date"),
        ("45293", "date"),
        ("lots", "not hit dice"),
        ("-2", "not hit dice"),
        ("101", "over the most"),
        ("", "no hit dice"),
    ],
)
def test_unreadable_hit_dice_skip_the_entry(written: str, cause: str) -> None:
    report = one(hd=written)
    assert not report.creatures
    assert report.skipped[0].place == "pasted text entry 1 (Newt)"
    assert cause in report.skipped[0].text


@pytest.mark.parametrize(
    ("written", "hp", "guessed"),
    [
        (7, "7", False),
        ("9 each", "9", False),
        ("1,200", "1200", False),
        ("5, 4", "5", True),
        (0, "1d8", True),
    ],
)
def test_stated_hit_points_win(written: object, hp: str, guessed: bool) -> None:
    report = one(hp=written)
    assert (report.creatures[0].keys["hp"], bool(report.guesses)) == (hp, guessed)


@pytest.mark.parametrize(
    ("written", "scale", "hc", "guessed"),
    [
        ("5 [14]", None, "14", False),
        ("5[14]", "descending", "14", False),
        ("−1 [20]", None, "20", False),
        ("10", None, "10", False),
        ("1.4E+01", None, "14", False),
        ("9", None, "10", True),
        ("-2", None, "21", True),
        ("9", "ascending", "9", False),
        ("10", "descending", "9", False),
        ("14 [5]", None, "14", True),
        ("5 (14)", None, "14", True),
        ("15 (11)", None, "15", True),
        ("as chain and shield", None, "15", True),
        ({"descending": 5, "ascending": 14}, None, "14", False),
        ("always hit", None, None, True),
        ("May-14", None, None, True),
        ("500", None, None, True),
        ("", None, None, True),
    ],
)
def test_armour_class(written: object, scale: Scale | None, hc: str | None, guessed: bool) -> None:
    report = one(scale, ac=written)
    assert (report.creatures[0].keys.get("hc"), bool(report.guesses)) == (hc, guessed)


def test_a_guess_names_the_hit_points_that_were_taken() -> None:
    assert one(hd="5 to 12", hp=30).guesses[0].text.endswith("took level 5 and 30 hit points.")


def test_a_label_that_names_its_scale_outranks_the_flag() -> None:
    assert one("descending", ac=5, aac=14).creatures[0].keys["hc"] == "14"


def test_a_ten_among_descending_numbers_is_descending() -> None:
    report = read_pasted("Name,HD,AC\nOrc,1,6\nSage,1,10")
    assert report.creatures[1].keys["hc"] == "9"
    assert "like the others here" in report.guesses[-1].text


@pytest.mark.parametrize(
    ("written", "morale", "guessed"),
    [(9, "9", False), ("N/A", None, False), ("10 (8)", "10", True), (14, None, True), ("10%", None, True)],
)
def test_morale(written: object, morale: str | None, guessed: bool) -> None:
    report = one(morale=written)
    assert (report.creatures[0].keys.get("morale"), bool(report.guesses)) == (morale, guessed)


@pytest.mark.parametrize(
    ("attacks", "damage", "line", "weapons"),
    [
        ("2 claws, 1 bite", "1d4 claw, 1d6 bite", "2 claws (1d4), 1 bite (1d6)", "melee:1d4"),
        ("1", "2-8", "1 attack (2-8)", "melee:2d4"),
        ("1 maul", "2-7", "1 maul (2-7)", "melee:1d6+1"),
        ("1 touch", "1d4 + 1 point of Strength", "1 touch (1d4 + 1 point of Strength)", "melee:1d4"),
        ("bite (1d6 + 1)", "", "bite (1d6 + 1)", "melee:1d6+1"),
        ("1 gaze", "sleep for 1d6 turns", "1 gaze (sleep for 1d6 turns)", None),
        ("1d8 spikes", "", "1d8 spikes", None),
        ("longbow (1d6)", "", "longbow (1d6)", None),
        ("1 bite", "6-Jan", "1 bite", None),
    ],
)
def test_attacks(attacks: str, damage: str, line: str, weapons: str | None) -> None:
    keys = one(attacks=attacks, damage=damage).creatures[0].keys
    assert (keys["attacks"], keys.get("weapons")) == (line, weapons)


@pytest.mark.parametrize(
    ("listed", "name"),
    [
        ("Bear, Cave", "Cave Bear"),
        ("Wraith*", "Wraith"),
        ("Hydra, 5 Heads", "Hydra 5 Heads"),
        ("Grok, the Bold", "Grok the Bold"),
        ("Newt, Giant (and Eft, Giant)", "Giant Newt (and Giant Eft)"),
        ('"Lefty" Joe', "Lefty Joe"),
        ("3 Wolves", "Wolf"),
        ("Zombies (2d4)", "Zombie"),
        ("Men-at-arms x4", "Man-at-arms"),
        ("2 Priests of Dis", "Priest of Dis"),
        ("7 Headed Hydra", "7-Headed Hydra"),
        ("42", "Creature 42"),
        ("①", "Creature ①"),
        ("1" * 70 + "x", "Creature " + "1" * 51),
        ("Big " * 30, ("Big " * 15).strip()),
    ],
)
def test_names_are_made_easy_to_target(listed: str, name: str) -> None:
    report = one(name=listed)
    assert report.creatures[0].name == name
    assert ([each.text for each in report.renamed], report.guesses) == ([name], ())


def test_repeats_collapse_and_namesakes_are_kept_apart() -> None:
    report = read_pasted("Name,HD,AC\nOrc,1,13\norc,1,13\nOrc,2,13\nOrc*,1,15")
    assert [each.name for each in report.creatures] == ["Orc", "Orc 2 HD", "Orc (variant 2)"]
    assert "namesake at pasted text line 2" in report.guesses[0].text
    assert list(map(str, report.renamed)) == ["pasted text line 5 (Orc*): Orc (variant 2)"]


def test_long_notes_are_cut_and_reported() -> None:
    report = one(description="word " * 2000)
    assert len(report.creatures[0].keys["notes"]) <= 4000
    assert "Cut the notes" in report.guesses[0].text
