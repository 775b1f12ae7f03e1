"""Buying, trading up, disadvantages and the limits on them all."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support import Play


def pim(*purchases, points=25):
    return Play(
        "create Pim rules=dominion", f"set Pim points={points}", *(f"buy Pim {one}" for one in purchases)
    )


def points(play):
    return play["Pim"]["points"]


def owned(play):
    return play["Pim"]["abilities"] | play["Pim"]["uses"]


SWORD, KNIFE = "one-handed-melee-weapon", "small-melee-weapon"
# Name, cost (negative for a disadvantage), how many times (n is any), and the chain of what it needs.
PRICE_LIST = f"""
recover-quickly 1 n | wear-force-2-armor 2 1 | wear-force-3-armor 6 1 | {KNIFE} 2 1 | {SWORD} 4 1
two-handed-melee-weapon 2 1 {SWORD} | entangling-weapon 2 1 {SWORD} | off-hand-weapon 2 1 {KNIFE}
weaponless-combat 4 1 | missile-weapon 2 1 | firearms 3 1 | thrown-weapons 1 1 | strong-blow 2 n
strength 18 n | small-proficiency 1 n {KNIFE} | melee-proficiency 1 n {SWORD}
weaponless-proficiency 1 n weaponless-combat | missile-proficiency 1 n missile-weapon
firearms-proficiency 1 n firearms | thrown-proficiency 1 n thrown-weapons | small-mastery 6 n {SWORD}
melee-mastery 10 n {SWORD} | weaponless-mastery 6 n weaponless-combat | missile-mastery 8 n missile-weapon
firearms-mastery 8 n firearms | thrown-mastery 6 n thrown-weapons | small-doubled-attack 4 n {KNIFE}
melee-doubled-attack 6 n {SWORD} | weaponless-doubled-attack 6 n weaponless-combat
missile-doubled-attack 4 n missile-weapon | firearms-doubled-attack 8 n firearms
thrown-doubled-attack 4 n thrown-weapons | small-vitals-hit 2 n {KNIFE} | melee-vitals-hit 3 n {SWORD}
thrown-vitals-hit 2 n thrown-weapons | weaponless-vitals-hit 4 n weaponless-combat weaponless-mastery
small-vitals-attack 5 1 {KNIFE} | melee-vitals-attack 10 1 {SWORD}
weaponless-vitals-attack 10 1 weaponless-combat | thrown-vitals-attack 5 1 thrown-weapons
disarm 3 n {SWORD} melee-mastery | overbear 1 5 | shatter 4 n {SWORD}
tangle-arm 4 n {SWORD} entangling-weapon | dodge 4 n | parry 3 n {KNIFE} | master-defense 3 1
counterfeiting 7 1 | disarm-set-traps 3 1 | angled-lockpicks 1 2 | bendable-lockpicks 1 2
curved-lockpicks 1 2 | diminutive-lockpicks 1 2 | lockpick-mastery 2 4 | pickpocket 4 1 | escape 8 1
trail 5 1 | waylay 5 1 | alchemy 4 1 | botany 2 1 | engineer 5 1 | first-aid 3 1 | chirurgeon 6 1 first-aid
geology 1 1 | zoology 2 1 | research-alchemical 3 1 alchemy | research-chirurgical 4 1 first-aid chirurgeon
research-historical 1 1 | research-engineering 1 1 engineer | research-magical 8 1
research-weapon 6 1 firearms | six-skill-points 1 n | healing-1 1 1 empathy | healing-2 3 1 empathy
healing-3 6 1 empathy | fleshshaping 2 1 empathy | ignore-light-wounds 3 1 | ignore-moderate-wounds 6 1
ignore-heavy-wounds 10 1 | brokering 3 1 | trade 10 1 | berserker 3 1 | empathy 5 1 | healthy 2 5
rumormonger 1 n | savings 1 n | sixth-sense 6 1 | strength-benefit 12 n | bad-luck -6 1 | cant-learn -12 1
cant-read -4 1 | cant-read-or-learn -15 1 | exhaust-easily -1 4 | impoverished -1 1 | low-pain-threshold -4 1
short-attention-span -4 1 | unhealthy -1 4 | affected-by-iron -3 1 magery
affected-by-silver -5 1 magery magery | unable-to-negate-magic -1 1 magery
"""
ROWS = [row.split() for row in PRICE_LIST.strip().replace("\n", "|").split("|")]


@pytest.mark.parametrize("row", ROWS, ids=lambda row: row[0])
def test_price_stack_and_prerequisites(row):
    name, cost, maximum, *needs = row
    play = pim(points=100)
    for need in needs:
        play.refuse(f"buy Pim {name}")
        play.run(f"buy Pim {need}")
    before, times = points(play), 2 if maximum == "n" else int(maximum)
    play.run(f"buy Pim {name} {times}")
    assert before - points(play) == times * int(cost)
    if maximum != "n":
        play.refuse(f"buy Pim {name}")


@pytest.mark.parametrize(("name", "ladder"), [("magery", (5, 6, 7, 8, 10, 14)), ("revenue", (4, 1, 1))])
def test_each_level_is_paid_in_full(name, ladder):
    play = pim(points=60)
    for cost in ladder:
        before = points(play)
        play.run(f"buy Pim {name}")
        assert before - points(play) == cost


@pytest.mark.parametrize(
    ("bases", "lesser", "greater", "cost"),
    [
        ((), "wear-force-2-armor", "wear-force-3-armor", 4),
        ((), KNIFE, SWORD, 2),
        ((), "strong-blow 2", "strength", 14),
        ((KNIFE,), "small-proficiency 2", "small-mastery", 4),
        ((SWORD,), "small-proficiency", "melee-proficiency", 0),
        ((SWORD,), "melee-proficiency 3", "melee-mastery", 7),
        ((SWORD,), "small-mastery", "melee-mastery", 4),
        (("weaponless-combat",), "weaponless-proficiency", "weaponless-mastery", 5),
        (("missile-weapon",), "missile-proficiency", "missile-mastery", 7),
        (("firearms",), "firearms-proficiency", "firearms-mastery", 7),
        (("thrown-weapons",), "thrown-proficiency", "thrown-mastery", 5),
        ((SWORD,), "small-doubled-attack", "melee-doubled-attack", 2),
        ((KNIFE,), "small-vitals-hit 2", "small-vitals-attack", 1),
        ((SWORD,), "small-vitals-hit", "melee-vitals-hit", 1),
        ((SWORD,), "melee-vitals-hit 3", "melee-vitals-attack", 1),
        (("weaponless-combat", "weaponless-mastery"), "weaponless-vitals-hit", "weaponless-vitals-attack", 6),
        (("thrown-weapons",), "thrown-vitals-hit", "thrown-vitals-attack", 3),
        ((SWORD, "master-defense"), "parry", "dodge", 1),
        ((), "disarm-set-traps", "engineer", 2),
        (("empathy",), "healing-1", "healing-2", 2),
        (("empathy",), "healing-2", "healing-3", 3),
        ((), "ignore-light-wounds", "ignore-moderate-wounds", 3),
        ((), "ignore-moderate-wounds", "ignore-heavy-wounds", 4),
    ],
)
def test_an_upgrade_carries_its_points(bases, lesser, greater, cost):
    play = pim(*bases, lesser)
    before = points(play)
    play.run(f"buy Pim {greater}")
    assert before - points(play) == cost
    assert lesser.split()[0] not in owned(play)


@pytest.mark.parametrize(
    ("purchases", "left", "kept"),
    [
        (("strong-blow 11", "strength"), 28, {"strong-blow": 2, "strength": 1}),
        (("strong-blow 2", "strength keep"), 28, {"strong-blow": 2, "strength": 1}),
        ((KNIFE, "parry", "dodge"), 41, {KNIFE: 1, "parry": 1, "dodge": 1}),
    ],
)
def test_what_is_not_traded_in(purchases, left, kept):
    play = pim(*purchases, points=50)
    assert (points(play), owned(play)) == (left, kept)


@pytest.mark.parametrize(
    ("taken", "award"),
    [
        (("bad-luck", "cant-read"), 10),
        (("bad-luck", "exhaust-easily 4"), 10),
        (("cant-read", "unhealthy", "impoverished"), 5),
        (("unhealthy", "exhaust-easily", "unhealthy 2"), 4),
        (("cant-learn", "unhealthy"), 12),
        (("unhealthy", "cant-learn"), 1),
        (("cant-read", "cant-learn"), 15),
        (("cant-learn", "cant-read", "bad-luck"), 15),
        (("unhealthy", "cant-read", "cant-learn"), 5),
        (("special-disadvantage cost=8", "special-disadvantage cost=8"), 8),
        (("bad-luck", "cant-read", "magery", "affected-by-iron"), 10 - 5 + 3),
    ],
)
def test_disadvantages_give_points_in_the_order_taken(taken, award):
    assert points(pim(*taken)) == 25 + award


def test_a_disadvantage_given_up_makes_room_for_the_next():
    pim("bad-luck", "cant-learn").check("""
        ~ Only one disadvantage gives points
        refund Pim bad-luck
        ? Pim points=37
    """)


@pytest.mark.parametrize(
    "pair",
    [
        ("exhaust-easily", "recover-quickly"),
        ("low-pain-threshold", "ignore-light-wounds"),
        ("low-pain-threshold", "ignore-moderate-wounds"),
        ("low-pain-threshold", "ignore-heavy-wounds"),
        ("affected-by-iron", "affected-by-silver"),
        ("impoverished", "savings"),
        ("impoverished", "revenue"),
    ],
)
def test_exclusions_hold_either_way_round(pair):
    for first, second in (pair, pair[::-1]):
        assert "both" in pim("magery 3", first, points=50).refuse(f"buy Pim {second}")


def test_mage_disadvantages_reach_half_the_magery_rounded_up():
    pim("magery", "attunement cost=3").check("""
        ! buy Pim unable-to-negate-magic
        buy Pim magery
        ! buy Pim casting-requirement cost=4
        buy Pim casting-requirement cost=3
        ? Pim points=20
        ! refund Pim magery
    """)


def test_a_short_attention_span_limits_abilities_and_skills_but_not_benefits():
    pim("short-attention-span", "trail", "strong-blow 2", "sixth-sense", "six-skill-points").check("""
        ! buy Pim strong-blow
        ! buy Pim escape
        buy Pim craft cost=3
        buy Pim craft cost=3
        ! study Pim juggling 19
        study Pim juggling 18
    """)
    pim("escape").refuse("buy Pim short-attention-span")


def test_the_cap_of_fifty_leaves_out_skill_points():
    pim("strength 2", "trade", "dodge", points=60).check("""
        ! buy Pim geology
        ~ at most 50 points
        buy Pim six-skill-points 2
        ? Pim points=8 skill_points=30
    """)


def test_fatigue_stops_at_fifteen():
    pim("recover-quickly 10").check("? Pim fatigue=15 max_fatigue=15\n! buy Pim recover-quickly")


def test_after_creation():
    pim("healthy", "dodge").check("""
        ready Pim
        ! buy Pim healthy
        ! refund Pim healthy
        ! buy Pim unhealthy
        buy Pim unhealthy 3 allowed
        ? Pim points=22 max_health=8
        ! refund Pim unhealthy
        buy-off Pim unhealthy
        ? Pim points=17 max_health=11
        refund Pim dodge
        ? Pim points=21
    """)


def test_buying_off_stays_within_the_cap():
    pim("bad-luck", "strength 2", "trail", "geology", points=60).check("""
        ready Pim
        ! buy-off Pim bad-luck
        refund Pim geology
        buy-off Pim bad-luck
        ? Pim points=16
    """)


def test_one_who_cannot_learn_stops_growing_at_creation():
    pim("cant-learn", "dodge").check("""
        ready Pim
        ! buy Pim dodge
        ! grant Pim 1
        ! study Pim juggling 1
        buy-off Pim cant-learn
        grant Pim 2 skill-points=3
        ? Pim points=17 skill_points=21
    """)


def test_someone_added_past_a_limit_may_move_toward_it_but_no_further():
    Play().check("""
        add Pim rules=dominion pc points=9 abilities=strength:3,dodge:2,disarm
        ! buy Pim geology
        refund Pim dodge
        refund Pim strength
        ! buy Pim disarm
        ~ Disarm needs melee mastery.
        buy Pim geology
        ? Pim points=30
    """)


def test_a_new_price_leaves_old_purchases_at_what_they_cost():
    pim("dodge").check("""
        reprice dodge 2
        buy Pim dodge
        ? Pim points=19
        refund Pim dodge 2
        ? Pim points=25
        ! buy Pim dodge cost=1
        ! buy Pim craft
    """)


COSTS = {name: int(cost) for name, cost, *_ in ROWS}
SHOP = (
    *(KNIFE, SWORD, "melee-proficiency", "melee-mastery", "disarm", "parry", "dodge", "master-defense"),
    *("strong-blow", "strength", "recover-quickly", "healthy", "six-skill-points", "ignore-light-wounds"),
    *("bad-luck", "cant-read", "cant-learn", "exhaust-easily", "low-pain-threshold", "short-attention-span"),
)
STEPS = st.lists(
    st.tuples(st.sampled_from(["buy"] * 5 + ["refund", "buy-off"]), st.sampled_from(SHOP), st.integers(1, 2)),
    min_size=15,
    max_size=30,
)


def assert_legal(has, sheet):
    armed = KNIFE in has or SWORD in has
    assert armed or not has.keys() & {"melee-proficiency", "melee-mastery", "parry"}
    assert "disarm" not in has or "melee-mastery" in has
    assert not {"exhaust-easily", "recover-quickly"} <= has.keys()
    assert not {"low-pain-threshold", "ignore-light-wounds"} <= has.keys()
    assert all(has.get(name, 0) <= int(maximum) for name, _, maximum, *_ in ROWS if maximum != "n")
    if "short-attention-span" in has:
        assert all(COSTS[name] * count <= 5 for name, count in has.items() if name != "healthy")
    assert sheet["points"] >= 0
    assert sheet["max_health"] <= 15 and 1 <= sheet["max_fatigue"] <= 15


@given(STEPS)
def test_no_purchases_reach_an_illegal_character_or_lose_a_point(steps):
    play, bought_off, from_disadvantages = pim(points=60), 0, 0
    for verb, name, times in steps:
        before = points(play)
        if not play.attempt(f"{verb} Pim {name} {times}"):
            continue
        has, change = owned(play), points(play) - before
        assert_legal(has, play["Pim"])
        if verb == "buy-off":
            assert 0 <= -change <= (3 * -COSTS[name] * times + 1) // 2
            bought_off -= change
        elif COSTS[name] < 0:
            assert verb == "refund" or change >= 0
            from_disadvantages += change
        spent = {one: COSTS[one] * count for one, count in has.items() if COSTS[one] > 0}
        assert points(play) + sum(spent.values()) + bought_off == 60 + from_disadvantages
        assert sum(spent.values()) - spent.get("six-skill-points", 0) + bought_off <= 50
        if not bought_off:
            values = [-COSTS[one] * count for one, count in has.items() if COSTS[one] < 0]
            assert 0 <= from_disadvantages <= max([min(10, sum(values)), *values])
            assert from_disadvantages or not values
