"""What stops what, what it costs, and the cap of five."""

import pytest

from tests.support import Play

ATTACKS = {
    "melee": "strike Orc Jake with=melee",
    "entangling": "strike Orc Jake with=entangling",
    "weaponless": "strike Orc Jake with=weaponless",
    "thrown": "strike Orc Jake with=thrown",
    "arrow": "strike Orc Jake with=bow",
    "composite arrow": "strike Orc Jake with=composite-bow",
    "firearm": "strike Orc Jake with=firearm",
    "disarm": "disarm Orc Jake",
    "shatter": "shatter Orc Jake",
    "tangle": "tangle Orc Jake",
    "subdue": "subdue Orc Jake",
    "waylay": "waylay Orc Jake spend=5",
    "surprise": "strike Orc Jake surprise",
}
# A number is the uses spent; a word is what the defender must also have; a dash is never.
TABLE = {
    "melee": "1 1 - 1",
    "entangling": "1 1 - 1",
    "weaponless": "1 1 - 1",
    "thrown": "1 shield - 1",
    "arrow": "2 shield - -",
    "composite arrow": "2 shield - -",
    "firearm": "2 - - -",
    "disarm": "1 1 1 -",
    "shatter": "1 shield 1 -",
    "tangle": "1 - - -",
    "subdue": "- - - -",
    "waylay": "sense sense - -",
    "surprise": "sense sense - 1",
}
ANSWERS = {
    "defend=dodge": ("Jake", "dodge"),
    "defend=parry": ("Jake", "parry"),
    "defend=grip": ("Jake", "disarm"),
    "intercept=Mira": ("Mira", "dodge"),
}
EXTRAS = {"nothing": "", "shield": "shield=yes", "sense": "abilities=sixth-sense"}


def melee(keys="weapons=melee:2 abilities=dodge:3,parry:3,disarm:3"):
    return Play(
        "option rules=dominion",
        "add Orc weapons=melee:2,entangling:2,weaponless,thrown:2,bow:2,composite-bow:2,firearm:2"
        " abilities=strength,disarm:9,shatter:9,tangle-arm,waylay",
        f"add Jake pc {keys}",
        "add Mira pc abilities=dodge:3",
    )


@pytest.mark.parametrize(
    ("attack", "answer", "cell"),
    [(attack, *pair) for attack, row in TABLE.items() for pair in zip(ANSWERS, row.split(), strict=True)],
)
def test_each_cell_of_the_table(attack, answer, cell):
    defender, pool = ANSWERS[answer]
    for extra, keys in EXTRAS.items():
        play = melee()
        if keys:
            play.run(f"set Jake {keys}")
        cost = int(cell) if cell.isdigit() else int(cell == extra)
        assert play.attempt(f"{ATTACKS[attack]} {answer}") == bool(cost), extra
        play.check("? Jake health=10 fatigue=5 state=ok conditions=")
        play.check(f"? {defender} uses.{pool}={3 - cost} defenses={0 if pool == 'disarm' else cost}")


def test_five_dodges_and_parries_in_all_but_any_number_of_grips():
    melee().check("""
        strike Orc Jake defend=parry
        strike Orc Jake defend=parry
        strike Orc Jake defend=parry
        strike Orc Jake defend=dodge
        ! strike Orc Jake with=bow defend=dodge
        ~ five defences are the most in one battle; Jake has made four.
        strike Orc Jake defend=dodge
        ! strike Orc Jake defend=dodge
        ! strike Orc Mira intercept=Jake
        ! fall Jake 4 breakfall=1
        disarm Orc Jake defend=grip
        ? Jake defenses=5 uses.dodge=1 uses.disarm=2
        start
        end
        ! strike Orc Jake defend=dodge
        rest
        ? Jake defenses=0 uses.dodge=3
    """)


def test_one_dodge_is_not_enough_for_an_arrow():
    said = melee("abilities=dodge").refuse("strike Orc Jake with=bow defend=dodge")
    assert said == "An arrow takes two dodges; Jake has one left. Add `anyway` to overrule that."


@pytest.mark.parametrize(
    ("keys", "parries"),
    [
        ("weapons=small:1", True),
        ("shield=yes", True),
        ("weapons=bow:3,melee:2", True),
        ("weapons=weaponless", False),
        ("weapons=bow:3", False),
        ("weapons=thrown:1", False),
        ("weapons=two-handed:4:strength=1", False),
        ("", False),
    ],
)
def test_a_parry_takes_something_to_parry_with(keys, parries):
    assert melee(f"abilities=parry {keys}").attempt("strike Orc Jake defend=parry") == parries


def test_the_disarmed_parry_only_with_what_is_left():
    melee().check("""
        disarm Orc Jake
        ! strike Orc Jake defend=parry
        set Jake shield=yes
        strike Orc Jake defend=parry
    """)


def test_a_bought_character_needs_off_hand_weapon_for_a_shield():
    melee().check("""
        create Pim
        buy Pim small-melee-weapon
        buy Pim parry
        set Pim shield=yes
        ! strike Orc Pim with=bow defend=parry
        buy Pim off-hand-weapon
        strike Orc Pim with=bow defend=parry
    """)


@pytest.mark.parametrize(("shield", "survives"), [("yes", False), ("unshatterable", True)])
def test_a_shield_takes_a_shatter_in_place_of_the_weapon(shield, survives):
    play = melee(f"weapons=melee:2 abilities=parry:2 shield={shield}")
    play.check("shatter Orc Jake defend=parry\n? Jake conditions=")
    assert play.attempt("strike Orc Jake with=bow defend=parry") == survives


def test_master_defense_spends_grips_then_parries_then_dodges():
    melee("weapons=melee:2 abilities=master-defense,disarm,parry,dodge").check("""
        add Imp weapons=small:1 abilities=disarm
        disarm Orc Jake defend=grip
        ? Jake uses.disarm=0 uses.parry=1 defenses=0
        disarm Orc Jake defend=grip
        ? Jake uses.parry=0 uses.dodge=1 defenses=1
        disarm Imp Jake defend=grip
        ? Jake uses.dodge=0 defenses=2 conditions=
    """)


def test_master_defense_turns_a_dodge_into_a_parry_but_not_the_reverse():
    melee("shield=yes abilities=dodge").check("""
        ! strike Orc Jake with=bow defend=parry
        set Jake abilities=master-defense
        ! strike Orc Jake with=firearm defend=parry
        strike Orc Jake with=bow defend=parry
        ? Jake uses.dodge=0 defenses=1 health=10
        set Jake abilities=parry
        ! strike Orc Jake defend=dodge
    """)


def test_an_intercepted_blow_is_body_damage_with_its_poison_but_not_its_aim():
    melee().check("""
        set Orc weapons=melee:4:poisoned
        set Mira armor=1
        ! strike Orc Jake intercept=Mira defend=dodge
        ! strike Orc Jake intercept=Jake
        strike Orc Jake intercept=Mira
        ? Mira health=6 fatigue=5 conditions=poisoned
        break-limb Orc Jake intercept=Mira
        ? Mira health=5 conditions=poisoned
        ? Jake health=10 conditions=
    """)


@pytest.mark.parametrize("setback", ["damage Jake 15", "condition Jake asleep"])
def test_sixth_sense_is_no_help_to_a_sleeper(setback):
    play = melee("abilities=dodge,sixth-sense")
    play.run(setback)
    assert "cannot act" in play.refuse("strike Orc Jake surprise defend=dodge")
