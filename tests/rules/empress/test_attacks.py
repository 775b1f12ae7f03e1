"""Rolled attacks, with manoeuvres, called injuries and the perks that touch them."""

import pytest

from tests.support import Play


@pytest.mark.parametrize(
    ("keys", "words", "to_hit", "damage"),
    [
        ("", "", 0, 0),
        ("warrior=2 mage=1 level=3", "", 2, 2),
        ("dexterity=16 toughness=5", "", 2, -2),
        ("", "mod=-3", -3, 0),
        ("", "in=rear", 2, 0),
        ("", "in=blind", -6, 0),
        ("", "in=rear,blind", -4, 0),
        ("", "maneuver=trip", -2, 0),
        ("", "injure=minor", -2, 0),
        ("", "injure=major", -4, 0),
        ("abilities=strong-blow", "strong-blow", 0, 1),
        ("perks=special-technique:trip", "maneuver=trip", -1, 0),
        ("perks=special-technique:trip", "maneuver=disarm", -2, 0),
        ("perks=special-technique:trip", "", 0, 0),
        ("perks=special-technique:injure", "injure=minor", -1, 0),
        ("perks=special-technique:injure", "injure=major", -3, 0),
        ("perks=special-technique:dirty-trick", "maneuver=dirty-trick", -2, 0),
        ("perks=dirty-fighting", "maneuver=dirty-trick", -1, 0),
        ("perks=dirty-fighting", "maneuver=trip", -2, 0),
        ("perks=weapon-specialization:melee", "", 1, 1),
        ("perks=weapon-specialization:axe", "", 1, 1),
        ("perks=weapon-specialization:bow", "", 0, 0),
        ("perks=focused-training:blind", "in=blind", -3, 0),
        ("perks=focused-training:mud", "in=mud mod=-4", -2, 0),
        ("perks=focused-training:mud", "mod=-4", -4, 0),
        ("perks=focused-training:mounted", "in=mounted mod=2", 3, 1),
        ("perks=focused-training:mounted,weapon-specialization:axe", "in=mounted,rear", 4, 2),
    ],
)
def test_what_is_added_to_the_roll_and_the_damage(keys, words, to_hit, damage):
    Play().check(f"""
        add Ann hp=5 weapons=melee:1d8:name=axe {keys} pc
        add Orc hp=20 hc={10 + to_hit}
        dice 9 10 5 20
        attack Ann Orc {words}
        ? Orc hp=20
        attack Ann Orc {words}
        ? Orc hp={15 - damage}
    """)


@pytest.mark.parametrize(
    ("injure", "faces", "injuries"),
    [
        ("minor", "1 14 7", "severed-fingers"),
        ("minor", "1 15", ""),
        ("major", "2", ""),
        ("major", "3 15", ""),
        ("major", "3 14 6", "broken-back"),
    ],
)
def test_a_called_injury_needs_damage_and_a_failed_save(injure, faces, injuries):
    Play().check(f"""
        add Ann hp=5 weapons=melee:1d8 pc
        add Orc hp=20
        dice 19 {faces} 99
        attack Ann Orc injure={injure}
        ? Orc injuries={injuries}
        ? game dice=99
    """)


@pytest.mark.parametrize(
    ("maneuver", "save", "conditions"),
    [("trip", 14, "prone"), ("trip", 15, ""), ("grapple", 14, "grappled"), ("disarm", 14, "disarmed")],
)
def test_reflexes_avoid_a_manoeuvre(maneuver, save, conditions):
    Play().check(f"""
        add Ann hp=5 pc
        add Orc hp=20
        dice 19 {save}
        attack Ann Orc maneuver={maneuver}
        ? Orc conditions={conditions}
    """)
