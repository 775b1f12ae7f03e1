"""The target for `amend` and `retract`. One that is refused changes nothing, and any other is undone."""

from contextlib import closing
from tempfile import TemporaryDirectory

from fuzz.commands import EXAMPLES
from tracker.testing import StoredPlay

_STORY = (
    "add Ann pc hp=9 init=5",
    "add Orc hp=12 weapons=melee:1d8",
    "add 2 Goblin hp=1d6+3",
    "add Ilse pc rules=5e hp=12 init=3",
    "start",
    "attack Ann Goblin1",
    "save Ann will",
    "answer Ann 7",
    "damage Ilse,Goblin2 2d4",
    "next",
)
SEEDS = [
    *(f"amend {step} {line}" for step, line in enumerate(_STORY, 1)),
    *(f"retract {step}" for step in range(1, len(_STORY) + 1)),
    "retract -2\nretract 6",
    "amend -5 attack Ann Goblin2 face=20\nretract -1",
    "amend 3 add 3 Wolf hp=4",
    "amend 6 dice 20 1",
    *(f"amend {4 + at % 4} {line}" for at, line in enumerate(EXAMPLES)),
]


def correct(text: str) -> None:
    """Lines that are no correction are left out, since they could write files."""
    lines = [line for line in text.splitlines()[:3] if line.startswith(("amend ", "retract "))]
    if not lines:
        return
    with TemporaryDirectory() as saves, closing(StoredPlay(saves, *_STORY)) as play:
        for line in lines:
            before = play.game
            if play.attempt(line):
                after = play.game
                assert play.check("undo").game == before
                assert play.check("redo").game == after
            else:
                assert play.session.game == before
