"""Harm, wounds, the states that they bring, corrections and rest."""

import pytest

from tests.support import Play


def jake(keys=""):
    return Play(f"add Jake rules=dominion pc {keys}")


@pytest.mark.parametrize(
    ("keys", "call", "fatigue", "health"),
    [
        ("", "7", 0, 8),
        ("", "7 body", 5, 3),
        ("", "99", 0, -1),
        ("armor=3", "2", 5, 10),
        ("armor=3", "7 body", 5, 6),
        ("abilities=magery:2,affected-by-iron", "1 iron", 2, 10),
        ("abilities=magery:2,affected-by-iron", "1 steel body", 5, 7),
        ("abilities=magery:2,affected-by-iron", "1 silver", 4, 10),
        ("abilities=magery:2,affected-by-iron", "1", 4, 10),
        ("abilities=magery:2,affected-by-iron armor=3", "1 iron", 3, 10),
        ("abilities=magery:2,affected-by-silver", "1 silver", 2, 10),
        ("abilities=magery:2,affected-by-silver", "1 steel", 4, 10),
        ("abilities=magery:2", "1 iron", 4, 10),
    ],
)
def test_where_a_call_lands(keys, call, fatigue, health):
    jake(keys).check(f"damage Jake {call}\n? Jake fatigue={fatigue} health={health}")


@pytest.mark.parametrize(
    ("ability", "felt"),
    [
        ("dodge", "none scratch scratch light light moderate moderate heavy heavy severe"),
        ("ignore-light-wounds", "none none none none none moderate moderate heavy heavy severe"),
        ("ignore-moderate-wounds", "none none none none none none none heavy heavy severe"),
        ("ignore-heavy-wounds", "none none none none none none none none none severe"),
        ("low-pain-threshold", "none light light moderate moderate heavy heavy severe severe severe"),
    ],
)
def test_wounds_from_ten_health_down_to_one(ability, felt):
    play = jake(f"abilities={ability}")
    true = [
        "none",
        "scratch",
        "scratch",
        "light",
        "light",
        "moderate",
        "moderate",
        "heavy",
        "heavy",
        "severe",
    ]
    for wound, feeling in zip(true, felt.split(), strict=True):
        play.check(f"? Jake wound={wound} felt_wound={feeling}\ndamage Jake 1 body")


@pytest.mark.parametrize(
    ("maximum", "lost", "wound"), [(15, 3, "scratch"), (15, 4, "light"), (6, 5, "severe"), (7, 4, "moderate")]
)
def test_wounds_go_by_fifths_of_the_maximum(maximum, lost, wound):
    jake(f"health={maximum}").check(f"damage Jake {lost} body\n? Jake wound={wound}")


def test_the_steps_of_wounds_are_an_option():
    jake().check("""
        ! option wound-steps=50,40,60,80
        option wound-steps=10,20,30,40
        damage Jake 5 body
        ? Jake wound=severe
    """)


def test_at_zero_one_wakes_helpless_until_healed():
    jake().check("""
        damage Jake 5
        ? Jake state=ok wound=none
        damage Jake 10
        wait 599s
        ? Jake state=unconscious
        wait 1s
        ? Jake state=helpless
        heal Jake 1
        ? Jake state=ok
    """)


def test_blows_do_not_shorten_a_death_count_and_each_fall_starts_a_new_one():
    jake().check("""
        option death-count=2m
        damage Jake 16
        wait 1m
        damage Jake 9
        ? Jake health=-1 death_count=60
        heal Jake 1
        ? Jake state=unconscious death_count=none
        damage Jake 1
        ? Jake death_count=120
        wait 2m
        heal Jake 5
        ? Jake state=dead health=-1 death_count=none
    """)


def test_a_low_pain_threshold_faints_only_at_a_truly_severe_wound():
    jake("abilities=low-pain-threshold").check("""
        damage Jake 8 body
        ? Jake state=ok
        damage Jake 1 body
        ? Jake state=unconscious death_count=none
        wait 10m
        ? Jake state=helpless
        heal Jake 1
        ? Jake state=ok
        damage Jake 2 body
        ? Jake state=unconscious death_count=none
    """)


@pytest.mark.parametrize("ability", ["ignore-heavy-wounds", "low-pain-threshold"])
def test_carried_iron_feels_like_a_heavy_wound(ability):
    jake(f"abilities=magery,affected-by-iron,{ability}").check("""
        carry Jake ring silver
        wait 1h
        carry Jake key iron
        wait 599s
        ? Jake felt_wound=none
        wait 2s
        ? Jake felt_wound=heavy wound=none health=10
        drop Jake key
        ? Jake felt_wound=none
    """)


@pytest.mark.parametrize(
    ("keys", "state"),
    [
        ("health=0", "unconscious"),
        ("health=-1", "dying"),
        ("fatigue=0", "ok"),
        ("max-health=0", "comatose"),
        ("max-health=-1", "dead"),
        ("max-fatigue=0", "comatose"),
        ("max-fatigue=-1", "comatose"),
        ("abilities=exhaust-easily:5", "comatose"),
        ("health=0 minion=yes", "dead"),
    ],
)
def test_the_state_follows_a_correction(keys, state):
    jake().check(f"set Jake {keys}\n? Jake state={state}")


def test_a_correction_of_health_reaches_even_the_dead_but_others_do_not():
    jake().check("""
        kill Jake
        set Jake armor=1 fatigue=2
        ? Jake state=dead
        set Jake health=-1
        wait 1m
        set Jake armor=2
        ? Jake state=dying death_count=240
        ! set Jake health=-2
        set Jake health=4
        ? Jake state=ok wound=moderate death_count=none
    """)


def test_reviving_gives_one_health_and_wakes_the_knocked_out():
    jake().check("""
        add Ogre hp=9 abilities=overbear:20
        subdue Ogre Jake
        damage Jake 20
        revive Jake
        ? Jake health=1 state=ok death_count=none
        set Jake max-health=-1
        revive Jake
        ? Jake health=1 max_health=1 state=ok
    """)


def test_a_minion_dies_at_zero():
    jake("minion").check("damage Jake 14\n? Jake state=ok\ndamage Jake 1\n? Jake state=dead")


@pytest.mark.parametrize(
    ("between", "rested"),
    [("note tea", True), ("wait 1s", False), ("damage Jake 1", False), ("use Jake dodge", False)],
)
def test_only_ten_unbroken_minutes_give_fatigue_and_uses_back(between, rested):
    play = jake("abilities=dodge:2")
    play.run("damage Jake 7", "use Jake dodge", "rest 5m", between, "rest 9m")
    assert (play["Jake"]["fatigue"], play["Jake"]["uses"]["dodge"] == 2) == (5 * rested, rested)
    assert play["Jake"]["health"] <= 8


def test_poison_keeps_fatigue_away_but_not_uses():
    jake("abilities=dodge").check("""
        use Jake dodge
        damage Jake 6 poisoned
        rest 1h
        ? Jake fatigue=0 uses.dodge=1 conditions=poisoned
        clear Jake poisoned
        rest
        ? Jake fatigue=5
    """)


@pytest.mark.parametrize("harm", ["damage Jake 5 body", "set Jake health=5"])
def test_daily_healing_is_an_option_and_counts_rest_from_the_wound(harm):
    jake().check(f"""
        rest 23h
        {harm}
        option health-per-day=2
        rest 23h
        wait 1d
        ? Jake health=5
        rest 1h
        ? Jake health=7
        option health-per-day=0
        rest 1w
        ? Jake health=7
    """)


def test_heavy_armour_without_its_ability_is_pointed_out():
    play = Play("create Jake rules=dominion", "buy Jake wear-force-2-armor")
    assert "without the ability" not in play.run("set Jake armor=2")
    assert "without the ability" in play.run("set Jake armor=3")
