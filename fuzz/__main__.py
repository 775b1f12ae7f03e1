"""`python -m fuzz TARGET [libFuzzer's flags]`. Any exception but a refusal is a find."""

import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import atheris

from tracker.registry import REGISTRY

with atheris.instrument_imports(include=["tracker"]):
    from fuzz import imports
    from tests.cast import CAST
    from tracker.commands import completion, play
    from tracker.commands import registry as verbs
    from tracker.core import events
    from tracker.core.dice import parse_dice
    from tracker.core.refusal import Refusal
    from tracker.core.state import Game
    from tracker.core.transaction import Transaction
    from tracker.library.catalog import build_catalog
    from tracker.registry import REGISTRY
    from tracker.reports import sheets, state
    from tracker.storage import records

    EXAMPLES = [verb.example for verb in verbs.all_verbs(REGISTRY.in_play())]

START = Game()
for line in CAST:
    START = play.apply(START, line).game


def commands(text: str) -> None:
    game = START
    for line in text.splitlines()[:8]:
        completion.complete(Transaction(game, REGISTRY), build_catalog, line)
        with suppress(Refusal):
            outcome = play.apply(game, line)
            for event in outcome.events:
                events.word(event)
            changed = [(one.kind, one.id, bytes(one.after)) for one in records.changes(game, outcome.game)]
            assert records.patched(game, changed) == outcome.game
            game = outcome.game
    tx = Transaction(game, REGISTRY)
    if len(game.combatants) < 50:
        state.public(tx)
        for number in game.combatants:
            if game.combatants[number] is not START.combatants.get(number):
                sheets.whole(tx[number])
                tx[number].rules.view.summary(tx[number])


def dice(text: str) -> None:
    with suppress(Refusal):
        parsed = parse_dice(text)
        assert parsed.lowest <= parsed.roll(lambda sides: (sides + 1) // 2).total <= parsed.highest
        assert parse_dice(str(parsed)) == parsed


TARGETS: dict[str, tuple[Callable[[str], None], list[str]]] = {
    "commands": (
        commands,
        [*EXAMPLES, *CAST, *(f"start\n{example}\nnext\nend\nwait 1d" for example in EXAMPLES)],
    ),
    "dice": (dice, ["2d6+1", "4d6kh3", "d%", "3d8pl1*2-4"]),
    "imports": (imports.text, imports.OLD_SCHOOL_SEEDS),
    "stat-blocks": (imports.text, imports.BLOCK_SEEDS),
    "records": (imports.text, imports.RECORD_SEEDS),
    "workbooks": (imports.workbook, imports.WORKBOOK_SEEDS),
}


def main() -> None:
    name, *flags = sys.argv[1:]
    target, seeds = TARGETS[name]
    corpus = Path(".fuzz", name)
    corpus.mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(seeds):
        (corpus / f"seed-{number}").write_text(seed, encoding="utf-8")
    arguments = [
        sys.argv[0],
        str(corpus),
        f"-max_len={max(300, *(len(seed.encode()) + 100 for seed in seeds))}",
        "-timeout=20",
        f"-artifact_prefix=.fuzz/{name}-",
        *flags,
    ]
    atheris.Setup(arguments, lambda data: target(data.decode(errors="replace")))
    atheris.Fuzz()


main()
