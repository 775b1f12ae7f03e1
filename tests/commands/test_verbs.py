import pytest

from scripts import reference
from tests.cast import CAST
from tests.support import Play
from tracker.commands import registry as verbs
from tracker.commands.completion import complete
from tracker.commands.play import apply, resolve
from tracker.library.catalog import build_catalog
from tracker.library.creature import Encounter
from tracker.registry import REGISTRY


@pytest.mark.parametrize("verb", verbs.all_verbs(REGISTRY.in_play()), ids=lambda verb: verb.name)
def test_each_example_is_a_command_of_its_verb(verb):
    play = Play(*CAST, "save Bo will")
    catalog = build_catalog(encounters=[Encounter("Ambush", ())], ships=True)
    command = resolve(play.game, verb.example, lambda: catalog)
    assert (command.verb, command.rules) == (verb.name, verb.owner)


def test_no_two_verbs_share_a_name():
    names = [name for verb in verbs.all_verbs(REGISTRY.in_play()) for name in (verb.name, *verb.aliases)]
    assert len(names) == len(set(names))


def test_the_reference_is_up_to_date():
    assert reference.PAGE.read_text(encoding="utf-8") == reference.page(), "run `make docs`"


@pytest.mark.parametrize(
    ("line", "options"),
    [
        ("stab", ["stabilize"]),
        ("damage go", ['"Goblin 1"', '"Goblin 2"']),
        ("damage Ann,o", ["Orc"]),
        ("damage Ann 3 sa", ["save="]),
        ("damage Ann 3 save=wi", ["will", "wits"]),
        ("condition Goblin 2 pr", ["prone"]),
        ("use Ann ", ["dodge", "strong-blow"]),
        ("add 3 wo", ["Wolf"]),
        ("add Rat rules=dominion arm", ["armor="]),
        ("set Ann abilities=dodge,first", ["first-aid"]),
        ("strike Jake Orc with=", ["melee", "net", "weaponless"]),
        ("drain j", []),
        ("note st", []),
    ],
)
def test_completion(line, options):
    assert complete(Play(*CAST).tx, lambda: build_catalog(ships=True), line).options == options


@pytest.mark.parametrize(
    ("line", "stops_at"),
    [
        ("damage Orc 4d6", "4d6: 4-24"),
        ("save Orc fortitude", "Orc's Fortitude save needs 15 (30%)"),
        ("attack Ann Orc", "Ann needs 10 (55%) to hit Orc, expect 3.6 damage"),
    ],
)
def test_a_preview_gives_the_odds_of_its_first_roll_and_never_its_result(line, stops_at):
    game = Play(*CAST, "dice 2").game
    outcome = apply(game, line, preview=True)
    assert (outcome.first_roll, outcome.game.cup) == (stops_at, game.cup)
