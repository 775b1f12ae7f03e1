"""The games that the tracker plays. This is the one place that names them all."""

from tracker.core.options import CORE_OPTIONS
from tracker.core.ruleset import Rulebook
from tracker.core.values import Option, one_of
from tracker.rules import blows
from tracker.rules.dominion import DOMINION, DominionSheet
from tracker.rules.empress import EMPRESS, EmpressSheet

Sheet = EmpressSheet | DominionSheet
GAMES = {rules.name: rules for rules in (EMPRESS, DOMINION)}
RULEBOOK = Rulebook(
    {rules.record: rules for rules in GAMES.values()},
    (*blows.CLOCK_RULE, *(timed for rules in GAMES.values() for timed in rules.for_anyone)),
)
ABILITIES = tuple(name for rules in GAMES.values() for name in rules.abilities)

RULES = Option(
    "rules",
    one_of("game", GAMES),
    EMPRESS.name,
    "The sheet that `add` and `create` give unless told.",
    house=False,
)
OPTIONS = {
    option.name: option
    for options in ((RULES,), CORE_OPTIONS, blows.OPTIONS, *(rules.options for rules in GAMES.values()))
    for option in options
}
