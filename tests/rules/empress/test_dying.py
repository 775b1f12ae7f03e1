"""Death saves, stabilising, and fighting on."""

import icepool
import pytest

from tests.support import Play
from tracker.rules.empress import dying


@pytest.mark.parametrize(
    ("hp", "state", "wound"),
    [
        (1, "ok", "none"),
        (0, "incapacitated", "wounded"),
        (-3, "incapacitated", "wounded"),
        (-4, "critical", "grievous"),
        (-7, "critical", "grievous"),
        (-8, "dead", "grievous"),
    ],
)
def test_one_blow_and_a_correction_from_dead_reach_the_same_band(hp, state, wound):
    Play().check(f"""
        add 2 Orc hp=10
        damage orc1 {10 - hp}
        damage orc2 30
        set orc2 hp={hp}
        ? "Orc 1" hp={hp} state={state} wound={wound}
        ? "Orc 2" hp={hp} state={state} wound={wound}
    """)


@pytest.mark.parametrize("failures", [0, 1, 2])
@pytest.mark.parametrize(
    ("keys", "target", "modifier"),
    [
        ("", 15, 0),
        ("warrior=3 toughness=16", 12, 2),
        ("fortitude=30", 30, 0),
        ("fortitude=1", 1, 0),
        ("toughness=4", 15, -2),
    ],
)
def test_the_chance_to_last_agrees_with_icepool(keys, target, modifier, failures):
    play = Play(f"add Ann hp=10 pc {keys}", f"set Ann hp=-5 failures={failures}")
    fails = icepool.d20.map(lambda face: int(face == 1 or (face < 20 and face + modifier < target)))
    for rounds in (1, 2, 3, 5, 10):
        alive = (rounds @ fails + failures).probability("<", 3)
        assert dying.chance_to_last(play.tx.everyone[0], rounds) == pytest.approx(float(alive))


@pytest.mark.parametrize(
    "remedy", ["heal Ann 1", "stabilize Ann", "set Ann hp=-3", "revive Ann", "kill Ann", "remove Ann"]
)
def test_a_waiting_death_save_goes_with_its_cause(remedy):
    Play().check(f"""
        add Ann hp=10 pc
        damage Ann 14
        wait 1m
        ? game pending=Ann clock=6
        {remedy}
        ? game pending=
    """)


@pytest.mark.parametrize(
    "change", ["heal Ann 1", "damage Ann 4", "drain Ann intellect 10", "set Ann hp=5", "kill Ann"]
)
def test_a_waiting_save_to_fight_on_goes_when_they_no_longer_need_it_or_could(change):
    Play().check(f"""
        add Ann hp=10 pc
        damage Ann 10
        fight-on Ann
        ? game pending=Ann
        {change}
        ? game pending=
        ? Ann fighting_on=false
    """)
