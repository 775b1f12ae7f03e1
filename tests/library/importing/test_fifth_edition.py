"""One creature of the fifth edition, in every form that it comes in."""

import json
import re
import textwrap
from pathlib import Path

import pytest
from msgspec.structs import replace

from tests.library.importing.support import block_of, gathered, play_with, write
from tracker.library.importing import read_pasted
from tracker.library.stat_block import DamagePart, Defences, StatAction, StatSave, notes_text
from tracker.registry import REGISTRY

SAMPLES = Path(__file__).with_name("samples")
PLAIN = (SAMPLES / "newt-2014.txt").read_text(encoding="utf-8")
LINES = PLAIN.splitlines()
SCORES = {"str": 16, "dex": 14, "con": 15, "int": 6, "wis": 12, "cha": 8}
LONG_NAMES = ["strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma"]
LONG_SCORES = dict(zip(LONG_NAMES, SCORES.values(), strict=True))
TRAIT, MULTIATTACK, BITE, CLAW, BREATH = (line.split(". ", 1) for line in [LINES[13], *LINES[15:]])
ACTIONS = [MULTIATTACK, BITE, CLAW, BREATH]
TABLE = ["|STR|DEX|CON|INT|WIS|CHA|", "|:-:|:-:|:-:|:-:|:-:|:-:|", "|" + LINES[6].replace(") ", ")|") + "|"]


def stats(lines, gap=" "):
    label = r"^(Armor Class|Hit Points|Speed|Saving Throws|(?:Damage|Condition) \w+|Senses|Challenge) "
    return [re.sub(label, rf"**\1**{gap}", line) for line in lines]


def marked(name, text):
    return f"***{name}.*** " + re.sub("(Melee Weapon Attack:|Hit:)", r"*\1*", text)


def markdown(gap=" ", bullet="", between=""):
    return [
        "## Cinder Newt",
        f"*{LINES[1]}*",
        "___",
        *(bullet + line for line in stats(LINES[2:5], gap)),
        *["___", *TABLE, "___"],
        *(bullet + line for line in stats(LINES[7:13], gap)),
        marked(*TRAIT),
        "### Actions",
        *(line for action in ACTIONS for line in (marked(*action), between)),
    ]


def named(features, name="name", text="desc"):
    return [{name: each[0], text: each[1]} for each in features]


FIVETOOLS = {
    "name": "Cinder Newt",
    "source": "Mine",
    "size": ["L"],
    "ac": [{"ac": 15, "from": ["natural armor"]}],
    "hp": {"average": 52, "formula": "7d10 + 14"},
    **SCORES,
    "save": {"dex": "+4", "con": "+4"},
    "resist": ["cold"],
    "immune": ["fire"],
    "conditionImmune": ["charmed"],
    "languages": None,
    "cr": {"cr": "3", "lair": "4"},
    "trait": [{"name": TRAIT[0], "entries": [TRAIT[1]]}],
    "action": [
        {"name": "Multiattack", "entries": [MULTIATTACK[1]]},
        {
            "name": "Bite",
            "entries": [
                "{@atk mw} {@hit 5} to hit. {@h}7 ({@damage 1d8 + 3}) piercing damage "
                "plus 3 ({@damage 1d6}) fire damage."
            ],
        },
        {
            "name": "Claw",
            "entries": [
                CLAW[1].replace("DC 13", "{@dc 13}").replace("prone", "{@condition Prone|XPHB|prone}")
            ],
        },
        {
            "name": "Ember Breath {@recharge 5}",
            "entries": [
                "{@actSave dex} {@dc 12}. {@actSaveFail} 14 ({@damage 4d6}) Fire damage. "
                "{@actSaveSuccess} Half damage."
            ],
        },
    ],
}
COMMON = {"name": "Cinder Newt", "hit_points": 52, "hit_dice": "7d10+14", "challenge_rating": 3}
SRD_API = (
    COMMON
    | LONG_SCORES
    | {
        "armor_class": [{"type": "natural", "value": 15}],
        "proficiencies": [
            {"value": 4, "proficiency": {"name": f"Saving Throw: {name}"}} for name in ("DEX", "CON")
        ],
        "damage_resistances": ["cold"],
        "damage_immunities": ["fire"],
        "condition_immunities": [{"index": "charmed", "name": "Charmed"}],
        "special_abilities": named([TRAIT]),
        "actions": [
            *named(ACTIONS[:3]),
            {
                "name": "Ember Breath",
                "desc": BREATH[1],
                "usage": {"type": "recharge on roll", "min_value": 5},
            },
        ],
    }
)
OPEN5E_1 = (
    COMMON
    | LONG_SCORES
    | {
        "slug": "cinder-newt",
        "armor_class": 15,
        "strength_save": None,
        "dexterity_save": 4,
        "constitution_save": 4,
        "damage_resistances": "cold",
        "damage_immunities": "fire",
        "condition_immunities": "charmed",
        "special_abilities": named([TRAIT]),
        "actions": named(ACTIONS),
        "reactions": "",
    }
)
OPEN5E_2 = COMMON | {
    "key": "mine_cinder-newt",
    "armor_class": 15,
    "ability_scores": LONG_SCORES,
    "saving_throws": {"dexterity": 4, "constitution": 4},
    "resistances_and_immunities": {
        "damage_resistances": [{"name": "Cold"}],
        "damage_immunities_display": "fire",
        "condition_immunities": [{"name": "Charmed"}],
    },
    "traits": named([TRAIT]),
    "actions": [
        {
            "name": "Ember Breath",
            "desc": BREATH[1],
            "order_in_statblock": 3,
            "usage_limits": {"type": "RECHARGE_ON_ROLL", "param": 5},
        },
        *named(ACTIONS[:3]),
    ],
}
IMPROVED = {
    "Name": "Cinder Newt",
    "HP": {"Value": 52, "Notes": "(7d10+14)"},
    "AC": {"Value": 15, "Notes": ""},
    "Abilities": {name.title(): score for name, score in SCORES.items()},
    "Saves": [{"Name": "Dex", "Modifier": 4}, {"Name": "Con", "Modifier": 4}],
    "DamageResistances": ["cold"],
    "DamageImmunities": ["fire"],
    "ConditionImmunities": ["charmed"],
    "Challenge": "3",
    "Traits": named([TRAIT], "Name", "Content"),
    "Actions": named(ACTIONS, "Name", "Content"),
}
NOTE = {
    "name": "Cinder Newt",
    "ac": 15,
    "hp": 52,
    "hit_dice": "7d10 + 14",
    "stats": list(SCORES.values()),
    "saves": [{"dexterity": 4}, {"constitution": 4}],
    "damage_resistances": "cold",
    "damage_immunities": "fire",
    "condition_immunities": "[[Charmed]]",
    "cr": 3,
    "traits": named([TRAIT]),
    "actions": named(ACTIONS),
}
IN_HTML = (
    {key: NOTE[key] for key in NOTE if key not in ("stats", "traits", "actions")}
    | SCORES
    | {
        "Traits": f"<p><b>{TRAIT[0]}.</b> {TRAIT[1]}</p>",
        "Actions": "".join(f"<p><em><strong>{name}.</strong></em> {text}</p>" for name, text in ACTIONS),
    }
)


def statblock(record):
    return (
        "```statblock\n" + "".join(f"{key}: {json.dumps(value)}\n" for key, value in record.items()) + "```\n"
    )


FORMS = {
    "2014.txt": PLAIN,
    "2024.md": (SAMPLES / "newt-2024.md").read_text(encoding="utf-8"),
    "one-to-a-line.txt": PLAIN.replace(
        "\n".join(LINES[5:7]),
        "\n".join(f"{name.upper()}\n{score} ({score // 2 - 5:+})" for name, score in SCORES.items()),
    ),
    "brewery-legacy.md": "___\n"
    + "".join(f"> {line}\n" for line in markdown(bullet="- "))
    + "\nDC 9 Wisdom save.",
    "brewery-v3.md": "\n".join(["{{monster,frame", *markdown(" :: ", between=":"), "}}", "\\page"]),
    "stats-in-a-table.md": "\n".join(
        [
            "## Cinder Newt (CR 3)",
            *[
                "| Armor Class | Hit Points | Speed |",
                "|---|---|---|",
                "| 15 | 52 (7d10 + 14) | 30 ft. |",
                "",
            ],
            *(line for line in markdown()[6:] if "Challenge" not in line),
        ]
    ),
    "properties.md": "---\nhp: 52\nac: 15\n---\n" + "\n".join(markdown()),
    "commented.md": "\n".join(["<!--", *markdown(), "-->"]).replace("Newt", "Eft")
    + "\n"
    + "\n".join(markdown()),
    "5etools.json": json.dumps({"monster": [FIVETOOLS], "object": [{"name": "Door", "ac": 15, "hp": 9}]}),
    "srd.json": json.dumps([SRD_API]),
    "open5e-1.json": json.dumps({"count": 1, "next": None, "results": [OPEN5E_1]}),
    "open5e-2.json": json.dumps({"count": 1, "results": [OPEN5E_2]}),
    "lines.jsonl": json.dumps(SRD_API) + "\n",
    "improved-old.json": json.dumps(
        {"ImprovedInitiative.Creatures": '["a"]', "ImprovedInitiative.Creatures.a": json.dumps(IMPROVED)}
    ),
    "improved-new.json": json.dumps({"Creatures.a": IMPROVED, "Spells.b": {"Name": "Light"}}),
    "improved-one.json": json.dumps(IMPROVED),
    "note.md": statblock(NOTE),
    "html.json": json.dumps([IN_HTML]),
}


def assert_is_the_newt(block):
    assert (block.name, block.style, block.challenge) == ("Cinder Newt", "challenge-rating", "3")
    assert (block.hit_points, block.hit_dice, block.armour) == ("52", "7d10+14", 15)
    assert (block.scores, block.save_bonuses) == (SCORES, {"dex": 4, "con": 4})
    assert block.defences == Defences(("cold",), (), ("fire", "charmed"), (), 5, ("cold",))
    assert block.routine == ("bite", "claw", "claw")
    assert tuple(replace(each, note="") for each in block.actions) == (
        StatAction("bite", 5, damage=(DamagePart("1d8+3", "piercing"), DamagePart("1d6", "fire"))),
        StatAction(
            "claw",
            5,
            damage=(DamagePart("1d4+3", "slashing"),),
            save=StatSave("str", 13),
            conditions=("prone",),
        ),
        StatAction(
            "ember-breath",
            damage=(DamagePart("4d6", "fire"),),
            save=StatSave("dex", 12, half=True),
            recharge=5,
        ),
    )
    assert not re.search(
        r"[<>*{}|_]", notes_text(block.notes) + block.actions[1].note + block.actions[2].note
    )


@pytest.mark.parametrize("name", FORMS)
def test_every_form_gives_the_same_creature(tmp_path, name):
    found = gathered(write(tmp_path, name, FORMS[name]))
    (only,) = found.blocks
    assert_is_the_newt(only.block)
    assert (only.guesses, found.skipped) == ([], [])


def test_it_reads_the_same_however_a_page_wraps_it():
    for width in range(28, 90):
        assert_is_the_newt(block_of("\n".join(textwrap.fill(line, width) for line in LINES)))


@pytest.mark.parametrize(
    ("table", "guess"),
    [
        ("STR 16 +3 +3 DEX DEX 14 +2 +4 CON 15 CON 15 +2 +4 INT 6 -2 -2 WIS 12 +1 +1 CHA 8 -1 -1 -1 -1", ""),
        ("STR DEX CON INT WIS CHA\nScore 16 14 15 6 12 8\nMod +3 +2 +2 -2 +1 -1\nSave +3 +4 +4 -2 +1 -1", ""),
        ("STR +3 +3 DEX 14 +2 +4 CON 15 +2 +4 INT 6 -2 -2 WIS 12 +1 +1 CHA 8 -1 -1", "no score; took 16"),
        ("STR 16 +3 +3 DEX 14 +2 +4 CON 15 +2 +4 INT 6 -2 2 WIS 12 +1 +1 CHA 8 -1 -1", "no sign; took -2"),
        ("STR 16 +5 DEX 14 +2 +4 CON 15 +2 +4 INT 6 -2 -2 WIS 12 +1 +1 CHA 8 -1 -1", "does not give +5"),
    ],
)
def test_odd_and_damaged_ability_tables(tmp_path, table, guess):
    (only,) = gathered(write(tmp_path, "n.txt", PLAIN.replace("\n".join(LINES[5:8]), table))).blocks
    assert_is_the_newt(only.block)
    assert [guess in each for each in only.guesses] == ([True] if guess else [])


def test_a_block_without_hit_points_is_skipped_by_name_beside_a_stat_line(tmp_path):
    text = PLAIN.replace(LINES[3], "") + "\n# Others\nOrc: AC 13, HD 1, ML 8"
    found = gathered(write(tmp_path, "n.md", text))
    assert [(each.block.name, each.block.style) for each in found.blocks] == [("Orc", "hit-dice")]
    assert [each.place for each in found.skipped] == ["n.md line 1 (Cinder Newt)"]


def test_5etools_copies_initiative_and_spells(tmp_path):
    changes = {
        "*": {"mode": "replaceTxt", "replace": "the newt", "with": "Old Soot"},
        "action": [
            {"mode": "removeArr", "names": "Ember Breath {@recharge 5}"},
            {
                "mode": "replaceArr",
                "replace": "Bite",
                "items": {"name": "Bite", "entries": ["{@atkr m} {@hit 9}. {@h}2 Acid damage."]},
            },
        ],
        "_": {"mode": "addSenses"},
    }
    copy = {
        "name": "Old Soot",
        "source": "Mine",
        "_copy": {"name": "Cinder Newt", "_mod": changes},
        "ac": [17],
    }
    spells = {
        "spells": {"1": {"slots": 4, "spells": ["{@spell bless}"]}, "2": {"slots": 2, "spells": ["aid"]}}
    }
    newt = FIVETOOLS | {
        "initiative": {"proficiency": 2},
        "spellcasting": [spells],
        "legendary": [{"name": "Hop"}],
    }
    broken = FIVETOOLS | {"name": "Eft", "action": "bite"}
    found = gathered(write(tmp_path, "m.json", json.dumps({"monster": [copy, newt, broken]})))
    soot, newt = (each.block for each in found.blocks)
    assert (newt.initiative, newt.spell_slots, newt.legendary_actions) == (6, (4, 2), 3)
    assert (soot.armour, soot.hit_points, [(each.name, each.hit) for each in soot.actions]) == (
        17,
        "52",
        [("bite", 9), ("claw", 5)],
    )
    assert "Old Soot regains" in notes_text(soot.notes)
    assert "Left out its change to `_`" in found.blocks[0].guesses[0]
    assert re.search(r"Eft.*5etools.*\$\.action", str(found.skipped[0]))


def test_improved_initiative_has_characters_and_encounters(tmp_path):
    hero = {"Name": "Ysolde", "HP": {"Value": 30}, "AC": {"Value": 16}, "Challenge": "4", "Player": "player"}
    eft = IMPROVED | {"Name": "Eft", "InitiativeModifier": 3}
    fighters = [{"StatBlock": each} for each in (IMPROVED, IMPROVED, hero, eft)]
    export = {
        "Creatures.a": IMPROVED,
        "Creatures.b": "{cut off",
        "PersistentCharacters.p": {"Name": "Ysolde", "CurrentHP": 3, "StatBlock": hero},
        "SavedEncounters.e": {"Name": "The Stove", "Combatants": fighters},
    }
    found = gathered(write(tmp_path, "m.json", json.dumps(export)))
    _, ysolde, eft = (each.block for each in found.blocks)
    assert (ysolde.side, ysolde.hit_points, ysolde.level, eft.initiative) == ("pc", "30", 4, 5)
    (stove,) = found.lineups
    assert (stove.name, [(block.name, count) for block, count in stove.members]) == (
        "The Stove",
        [("Cinder Newt", 2), ("Eft", 1)],
    )
    assert [each.place for each in found.skipped] == ["m.json `Creatures.b`"]


def test_a_note_builds_on_another(tmp_path):
    write(tmp_path, "Newt.md", statblock(NOTE))
    kick = {"name": "Kick", "desc": "Melee Weapon Attack: +1 to hit. Hit: 2 (1d4) bludgeoning damage."}
    own = {
        "name": "Eft",
        "extends": "Cinder Newt",
        "hp": 30,
        "actions-": [{"name": "Claw"}],
        "actions+": [kick],
    }
    write(tmp_path, "Eft.md", statblock(own))
    write(tmp_path, "Lost.md", statblock(own | {"name": "Lost", "extends": "Nobody"}))
    eft, lost, _ = gathered(tmp_path).blocks
    assert (eft.block.hit_points, eft.block.armour) == ("30", 15)
    assert [each.name for each in eft.block.actions] == ["bite", "ember-breath", "kick"]
    assert [each.name for each in lost.block.actions] == ["kick"]
    assert "builds on `Nobody`" in lost.guesses[0]


def test_the_game_is_told_from_the_block_and_the_creature_fights():
    play = play_with(read_pasted(PLAIN))
    play.run(
        "option rules=5e", "add Cinder", "add Ann hp=40 ac=15 ally", "dice 10 8 6 9 9", "attack Cinder Ann"
    )
    assert play["Ann"]["hp"] == 40 - (8 + 3) - 6
    play.run("dice 6 6 6 6 12", "do Cinder ember Ann", "damage Cinder 9 fire", "damage Cinder 9 cold")
    assert (play["Ann"]["hp"], play["Cinder Newt"]["hp"], play["Cinder Newt"]["ac"]) == (23 - 12, 52 - 4, 15)
    play.refuse("do Cinder ember Ann")


def test_the_sheet_keeps_its_texts_apart():
    legendary = [{"name": "Hop (Costs 2 Actions)", "desc": "It moves."}]
    note = NOTE | {
        "speed": "30 ft.",
        "skillsaves": [{"stealth": 4}],
        "legendary_actions": legendary,
        "lair": "stoves",
    }
    keys = read_pasted(statblock(note)).creatures[0].keys
    wanted = {"rules": "5e", "cr": "3", "saves": "dex:4,con:4", "skills": "stealth:4", "speed": "30 ft."}
    assert (
        wanted | {"legendary": "3", "legendary-actions": "hop:2", "notes": "Lair: stoves"}
    ).items() <= keys.items()
    assert keys["traits"].startswith("Regeneration: ") and "level" not in keys


def test_a_stated_game_takes_the_other_kind_of_block():
    (newt,) = read_pasted(PLAIN, rules="empress").creatures
    assert (newt.keys["hc"], newt.actions[2].save, newt.actions[2].dc) == ("15", "reflexes", None)
    (ghoul,) = read_pasted("Ghoul: AC 6 [13], HD 4, Att claw (1d3 + paralysis)", rules="5e").creatures
    assert (ghoul.keys["ac"], ghoul.actions[0].save, ghoul.actions[0].dc) == ("13", "con", 12)


def test_a_table_that_shows_no_game_is_for_the_usual_one():
    table = "Name,HP,AC\nOoze,9,8"
    assert read_pasted(table, usual=REGISTRY.game("5e")).creatures[0].keys["ac"] == "8"
    assert read_pasted(table, usual=REGISTRY.game("dominion")).creatures[0].keys["hc"] == "11"


@pytest.mark.parametrize("date", ["4-Jan", "1-Apr", "2024-01-04", "01/04/2024"])
def test_a_rating_that_a_spreadsheet_made_a_date_is_recovered(date):
    report = read_pasted(f"Name,HP,AC,CR\nCub,5,12,{date}")
    assert report.creatures[0].keys["cr"] == "1/4"
    assert "spreadsheet's date" in report.guesses[0].text
