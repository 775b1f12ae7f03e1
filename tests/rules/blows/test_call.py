"""What a blow calls, and which boosts fit which weapon."""

import pytest

from tests.support import Play


def duel(keys):
    return Play("option rules=dominion", f"add Jake {keys}", "add Dummy health=100 fatigue=100")


@pytest.mark.parametrize(
    ("weapons", "abilities", "words", "to_fatigue", "to_health"),
    [
        ("melee:2", "strength:2,strength-benefit", "", 5, 0),
        ("melee:2", "melee-mastery:2,small-mastery", "", 4, 0),
        ("small:1", "melee-mastery,small-mastery", "", 3, 0),
        ("two-handed:4", "melee-mastery", "", 5, 0),
        ("entangling:2", "melee-mastery,strength", "", 4, 0),
        ("leather:1", "melee-mastery,strength", "", 2, 0),
        ("net", "melee-mastery,strength", "", 0, 0),
        ("weaponless", "weaponless-mastery,melee-mastery,strength", "", 3, 0),
        ("thrown:1", "thrown-mastery,strength,strong-blow", "strong-blow", 4, 0),
        ("bow:3", "missile-mastery,strength", "", 0, 4),
        ("composite-bow:3", "missile-mastery,strength,strong-blow", "strong-blow", 0, 6),
        ("firearm:4", "firearms-mastery,firearms-proficiency,missile-mastery,strength", "proficiency", 0, 6),
        ("melee:2", "strong-blow:10", "", 2, 0),
        ("melee:2", "strong-blow:2", "strong-blow", 3, 0),
        ("melee:2", "melee-proficiency:2", "proficiency", 3, 0),
        ("melee:2", "strong-blow,melee-proficiency", "strong-blow proficiency", 4, 0),
        ("melee:3", "melee-doubled-attack:3", "double=1", 6, 0),
        ("melee:3", "melee-doubled-attack:3", "double=2", 12, 0),
        ("melee:3", "melee-doubled-attack:3", "double=3", 24, 0),
        ("bow:3", "missile-doubled-attack", "double=1", 0, 6),
        ("melee:3:steel", "melee-vitals-hit", "vitals", 0, 2),
        ("melee:3:steel", "melee-vitals-attack", "vitals", 0, 2),
        ("melee:3", "melee-vitals-hit,melee-doubled-attack", "vitals double=1", 0, 4),
        ("small:1", "small-vitals-hit", "vitals", 0, 0),
        ("melee:2,bow:3", "strength", "with=bow", 0, 3),
        ("melee:2", "strength", "with=weaponless", 1, 0),
        ("melee:2", "strength,weaponless-combat", "with=weaponless", 2, 0),
    ],
)
def test_the_call(weapons, abilities, words, to_fatigue, to_health):
    play = duel(f"weapons={weapons} abilities={abilities}")
    play.run(f"strike Jake Dummy {words}")
    assert (100 - play["Dummy"]["fatigue"], 100 - play["Dummy"]["health"]) == (to_fatigue, to_health)


@pytest.mark.parametrize(
    ("weapons", "abilities", "words", "why"),
    [
        ("bow:3", "strong-blow", "strong-blow", "adds nothing to a bow"),
        ("firearm:4", "strong-blow", "strong-blow", "adds nothing to a firearm"),
        ("leather:1", "strong-blow", "strong-blow", "adds nothing to a leather"),
        ("net", "melee-proficiency", "proficiency", "net does no damage"),
        ("melee:2", "small-proficiency", "proficiency", "takes melee proficiency"),
        ("bow:3", "melee-vitals-attack", "vitals", "body damage already"),
        ("thrown:1", "melee-vitals-attack", "vitals", "takes thrown vitals hit"),
        ("melee:2", "melee-doubled-attack", "double=2", "only one melee doubled attack left"),
        ("melee:2", "strong-blow", "with=weaponless strong-blow", "takes training"),
        ("melee:2", "melee-doubled-attack:20", "double=20", "double it fewer times"),
        ("two-handed:4:strength=0.2", "strong-blow", "", "takes strength 0.2; Jake has 0.1"),
    ],
)
def test_what_does_not_fit_is_refused(weapons, abilities, words, why):
    assert why in duel(f"weapons={weapons} abilities={abilities}").refuse(f"strike Jake Dummy {words}")


def test_the_log_shows_the_sum():
    play = duel("weapons=melee:2:steel abilities=strength,melee-vitals-hit,melee-doubled-attack")
    said = play.run("strike Jake Dummy vitals double=1")
    assert "calling 4 body steel (2 + 1 strength - 1 vitals, × 2)" in said


def test_the_narrower_pool_is_spent_first():
    duel("weapons=small:1 abilities=small-doubled-attack,melee-doubled-attack:2").check("""
        strike Jake Dummy double=2
        ? Jake uses.small-doubled-attack=0 uses.melee-doubled-attack=1
    """)


def test_a_vitals_attack_never_runs_out_and_spares_the_vitals_hit():
    duel("weapons=small:2 abilities=melee-vitals-attack,small-vitals-hit").check("""
        strike Jake Dummy vitals
        strike Jake Dummy vitals
        ? Dummy health=98
        ? Jake uses.small-vitals-hit=1
    """)


def test_a_vitals_hit_that_calls_nothing_is_pointed_out():
    assert "does nothing" in duel("weapons=small:1 abilities=small-vitals-hit").run(
        "strike Jake Dummy vitals"
    )


def test_the_strength_to_wield_a_weapon_is_not_used_up():
    duel("weapons=two-handed:4 abilities=strong-blow:2").check("""
        weapon Jake two-handed strength=0.2
        strike Jake Dummy strong-blow
        strike Jake Dummy strong-blow
        strike Jake Dummy
        ? Dummy fatigue=86
        weapon Jake two-handed strength=0.3
        ! strike Jake Dummy
    """)


def test_a_stopped_blow_spends_its_boosts_and_rolls_no_dice():
    duel("weapons=melee:1d8 abilities=strong-blow").check("""
        set Dummy abilities=dodge
        dice 5
        strike Jake Dummy strong-blow defend=dodge
        ? Jake uses.strong-blow=0
        ? game dice=5
        strike Jake Dummy
        ? Dummy fatigue=95
    """)


def test_a_bought_character_calls_one_until_trained():
    Play().check("""
        create Jake rules=dominion
        add Dummy hp=50
        buy Jake strength-benefit
        buy Jake berserker
        set Jake weapons=melee:3
        strike Jake Dummy
        ? Dummy hp=49
        rage Jake
        strike Jake Dummy
        ? Dummy hp=47
        option untrained-damage=2
        strike Jake Dummy
        ? Dummy hp=44
        buy Jake one-handed-melee-weapon
        strike Jake Dummy
        ? Dummy hp=39
    """)


def test_a_weapon_carries_its_metal_and_its_poison():
    duel("weapons=bow:2:silver:poisoned").check("""
        set Dummy abilities=magery:3,affected-by-silver
        strike Jake Dummy
        ? Dummy health=95 conditions=poisoned
    """)


@pytest.mark.parametrize(
    "setback", ["damage Jake 15", "condition Jake asleep", "leave Jake", "leave Dummy", "kill Dummy"]
)
def test_a_blow_takes_someone_awake_and_someone_there_to_hit(setback):
    play = duel("weapons=melee:2")
    play.run("strike Jake Dummy", setback)
    play.refuse("strike Jake Dummy")
