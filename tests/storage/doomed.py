"""`python -m tests.storage.doomed SAVES SEED` plays until it is killed, and prints a line for each step."""

import sys
from itertools import cycle
from random import Random

from tests.ui.support import open_game
from tracker.web import steps

OPENING = ("add Ann pc hp=9000", "add 3 Orc hp=9000", "start", *["damage foes 1d6"] * 12)
# In this order, new steps also drop corrections that could have been redone.
_KINDS = ("damage", "amend", "phone", "retract", "undo", "undo", "redo", "phone", "amend", "damage")


def play(session, seed):
    """Yields after each commit."""
    random = Random(seed)
    for kind in cycle(_KINDS):
        back, amount = random.randint(1, 9), random.randint(1, 9)
        if kind == "phone":
            step = steps.damage(session.tx[1], amount, "")
            session.execute(step.command, step.line, step.by)
        else:
            rest = {"damage": "foes 1d6", "amend": f"-{back} damage all {amount}", "retract": f"-{back}"}
            session.run(f"{kind} {rest.get(kind, '')}")
        yield kind


if __name__ == "__main__":
    for done in play(open_game(sys.argv[1]), int(sys.argv[2])):
        print(done, flush=True)
