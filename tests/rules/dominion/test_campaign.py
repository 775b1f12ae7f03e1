"""Money, events, skills, locks and fleshshaping."""

import pytest

from tests.support import Play

# By what a trader pays, the highest list price that comes to it.
TRADE_TABLE = dict(
    enumerate(
        (
            1,
            2,
            3,
            4,
            5,
            6,
            8,
            9,
            10,
            11,
            13,
            14,
            16,
            17,
            19,
            20,
            22,
            24,
            26,
            28,
            31,
            34,
            37,
            42,
            50,
            52,
            54,
            56,
        ),
        start=1,
    )
)


def pim(abilities):
    return Play("option rules=dominion", f"add Pim pc abilities={abilities}")


@pytest.mark.parametrize(("paid", "highest"), TRADE_TABLE.items())
def test_every_row_of_the_trade_table(paid, highest):
    play = pim("trade")
    for listed in range(TRADE_TABLE.get(paid - 1, 0) + 1, highest + 1):
        play.check(f"price Pim {listed}\n? game answer={paid}")


@pytest.mark.parametrize(
    ("abilities", "line", "answer"),
    [
        ("trade", "price Pim 400", 200),
        ("craft", "price Pim 20", 20),
        ("craft", "price Pim 20 crafted", 10),
        ("craft,trade", "price Pim 20 crafted", 10),
        ("trade", "sell Pim 4000", 1000),
        ("brokering", "sell Pim 30", 15),
    ],
)
def test_prices(abilities, line, answer):
    pim(abilities).check(f"{line}\n? game answer={answer}")


def test_crafting_takes_a_craft():
    assert "craft" in pim("trade").refuse("price Pim 20 crafted")


def test_the_starting_purse_buys_at_half_price():
    Play().check("""
        create Pim rules=dominion
        ? Pim money=10
        buy Pim savings 2
        buy Pim revenue 2
        ? Pim money=100
        purchase Pim sword 160
        ? Pim money=20 gear.sword=1
        ! refund Pim savings
        ready Pim
        ! purchase Pim rope 21
        event
        ? Pim money=50
    """)


def test_the_impoverished_start_with_nothing():
    Play().check("""
        create Pim rules=dominion
        carry Pim rope
        ! buy Pim impoverished
        drop Pim rope
        buy Pim impoverished
        ? Pim money=0 points=26
    """)


def test_revenue_is_only_for_those_who_attend():
    pim("revenue").check("leave Pim\nevent\n? Pim money=0")


@pytest.mark.parametrize(("face", "verdict"), [(9, "Trouble comes"), (10, "No trouble")])
def test_a_mage_risks_three_percent_a_level_at_each_event(face, verdict):
    assert verdict in pim("magery:3").run(f"dice {face}", "event")


def test_skills_take_points_and_their_ability_and_research_halves_them():
    Play().check("""
        create Pim rules=dominion
        ! study Pim breakfall 6
        buy Pim dodge
        study Pim breakfall 6
        ! study Pim breakfall 6
        ! refund Pim dodge
        ! study Pim brewing 4 needs=alchemy
        ! study Pim heraldry 13
        ! study Pim heraldry 13 research=research-historical
        buy Pim research-historical
        study Pim heraldry 13 research=research-historical
        ? Pim skill_points=5 skills=breakfall,heraldry
    """)


@pytest.mark.parametrize(
    ("lock", "pick"), [("a", "angled"), ("b", "bendable"), ("c", "curved"), ("d", "diminutive")]
)
def test_a_lock_takes_its_own_pick_plus_mastery(lock, pick):
    play = pim(f"{pick}-lockpicks:2,lockpick-mastery")
    for other in "abcd":
        highest = 3 if other == lock else 1
        play.check(f"pick-lock Pim {other} {highest}\n! pick-lock Pim {other} {highest + 1}")


@pytest.mark.parametrize(
    ("victim", "words", "maximum"),
    [
        ("health=10", "", 12),
        ("health=9", "", 11),
        ("health=9 abilities=strength", "", 12),
        ("health=9", "betrayal", 12),
        ("health=20", "", 13),
        ("health=20", "betrayal", 15),
    ],
)
def test_what_fleshshaping_gives(victim, words, maximum):
    pim("fleshshaping").check(f"""
        add Orc {victim}
        fleshshape Pim Orc {words}
        wait 1h
        ? Pim max_health={maximum}
        ? Orc state=dead
    """)


def test_fleshshaping_leaves_out_borrowed_health_and_works_once_a_week():
    pim("fleshshaping").check("""
        add Jake pc
        add 2 Orc
        set orc1 received=5
        fleshshape Pim orc1 for=Jake
        wait 1h
        ? Jake max_health=11
        ? Pim max_health=10
        wait 6d
        ! fleshshape Pim orc2
        wait 1d
        fleshshape Pim orc2
    """)


@pytest.mark.parametrize(
    "mishap",
    [
        "damage Orc 15",
        "condition Orc unconscious",
        "set Orc rules=empress",
        "set Jake rules=empress",
        "leave Jake",
        "remove Jake",
        "damage Pim 1",
    ],
)
def test_fleshshaping_needs_all_three_for_the_whole_hour(mishap):
    play = pim("fleshshaping")
    play.run("add Jake pc", "add Orc", "fleshshape Pim Orc for=Jake", "wait 59m", mishap, "wait 1m")
    assert play["Orc"]["state"] != "dead"
