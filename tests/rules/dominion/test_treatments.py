"""Treatments on the clock. Worked cases are in `tests/scenarios/dominion-treatments.txt`."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support import Play


def ward():
    return Play(
        "option rules=dominion",
        "add Mira pc abilities=first-aid,chirurgeon,healing-2,dodge,berserker",
        "add Jake pc",
        "add Orc weapons=melee:1,net abilities=tangle-arm,overbear:14",
    )


INTERRUPTIONS = (
    "damage Mira 1",
    "strike Orc Mira",
    "strike Orc Mira defend=dodge",
    "strike Orc Jake intercept=Mira",
    "subdue Orc Mira",
    "subdue Orc Mira with=net",
    "tangle Orc Mira",
    "use Mira dodge",
    "strike Mira Orc",
    "rage Mira",
    "stop Mira",
    "chirurgery Mira Orc",
    "condition Mira asleep",
    "set Mira health=0",
    "kill Mira",
    "leave Mira",
    "remove Mira",
)


@pytest.mark.parametrize("interruption", INTERRUPTIONS)
@pytest.mark.parametrize("treatment", ["first-aid Mira Jake", "empathic Mira Jake 2"])
def test_an_interruption_lets_the_death_count_run_on(treatment, interruption):
    play = ward()
    play.run("damage Jake 16", "wait 100s", treatment, "wait 59s", interruption, "wait 50s")
    play.check("? Jake health=-1 death_count=150")


@pytest.mark.parametrize("interruption", INTERRUPTIONS)
def test_interrupted_chirurgery_gives_nothing(interruption):
    play = ward()
    play.run("damage Jake 8 body", "chirurgery Mira Jake", "rest 59m", interruption, "rest 2h")
    play.check("? Jake health=2")


@pytest.mark.parametrize(
    "change",
    ["heal Jake 20", "revive Jake", "kill Jake", "leave Jake", "remove Jake", "set Jake rules=empress"],
)
def test_first_aid_stops_when_the_patient_has_no_use_for_it(change):
    play = ward()
    play.run("damage Jake 16", "first-aid Mira Jake", change)
    play.check("? Mira task=none")


@pytest.mark.parametrize(
    ("level", "points", "cost"), [(1, 1, 2), (1, 4, 8), (2, 3, 3), (3, 1, 1), (3, 4, 2), (3, 5, 3)]
)
def test_what_empathic_healing_costs(level, points, cost):
    play = ward()
    play.run("damage Jake 8 body", f"add Pim abilities=healing-{level}", f"empathic Pim Jake {points}")
    play.run(f"wait {points}m")
    assert (play["Jake"]["health"], play["Pim"]["health"]) == (2 + points, 10 - cost)


CAMP = (
    "option rules=dominion",
    "option health-per-day=1",
    "add Mira ally abilities=first-aid,chirurgeon,healing-3,dodge,trail",
    "add Doc ally abilities=first-aid,chirurgeon,healing-1,low-pain-threshold",
    "add Jake weapons=melee:2 abilities=berserker,escape,waylay,strength:5",
    "add Ann rules=empress hp=30 abilities=first-aid,chirurgeon",
    "damage all 7",
)
TROUBLES = (
    *("damage Jake 9", "damage Jake 5", "damage Doc 6", "use Mira dodge", "quick-poison Jake 15m"),
    *("first-aid Mira Jake", "first-aid Ann Jake", "empathic Mira Jake 6", "empathic Doc Mira 2"),
    *("chirurgery Doc Jake,Ann", "chirurgery Doc Doc", "chirurgery Ann Jake with=Mira"),
    *("treat-poison Doc Jake", "waylay Jake Doc", "rage Jake", "escape Jake", "trail Mira Jake"),
)


@given(
    st.lists(st.sampled_from(TROUBLES), min_size=3, max_size=8),
    st.sampled_from(["wait", "rest", "rest Jake,Doc"]),
    st.lists(st.sampled_from([1, 59, 60, 240, 599, 600, 1800, 3600, 86400]), min_size=2, max_size=6),
)
def test_time_passes_the_same_in_one_step_or_many(troubles, verb, steps):
    at_once, by_steps = Play(*CAMP), Play()
    for line in troubles:
        at_once.attempt(line)
    by_steps.game = at_once.game
    if at_once.attempt(f"{verb} {sum(steps)}s"):
        by_steps.run(*(f"{verb} {step}s" for step in steps))
        assert by_steps.game == at_once.game
