"""Ember's tests. Run them with pytest, or as a program."""

from ember import EMBER

from tracker.testing import check_ruleset, run_scenarios

SCENARIOS = """
## an attack rolls a d12 against guard
option rules=ember
add Wick pc sparks=5 guard=7
add Moth
dice 5 6
attack Moth Wick
? Wick sparks=5
attack Moth Wick
? Wick sparks=4

## someone with no sparks flares up or dies
option rules=ember
add Wick pc sparks=2
damage Wick 9
? Wick state=guttering
start
answer Wick 7
? Wick state=ok sparks=1
undo
answer Wick 6
? Wick state=dead

## the last spark cannot be given away
option rules=ember
add Wick pc sparks=2
add Tallow pc sparks=4
damage Tallow 4
kindle Wick Tallow
? Tallow state=ok sparks=1
! kindle Wick Tallow
~ no spark to spare
"""


def test_the_checks_that_every_game_must_pass():
    check_ruleset(EMBER)


def test_the_rules():
    run_scenarios(SCENARIOS)


if __name__ == "__main__":
    test_the_checks_that_every_game_must_pass()
    test_the_rules()
    print("Ember passes its tests.")
