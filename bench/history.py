"""The size of a stored step, and the time to correct an old one. `python -m bench.history` runs it alone."""

import time
from contextlib import closing
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from bench import games
from tracker.session import Session
from tracker.storage import steps
from tracker.storage.folder import Folder
from tracker.storage.game_file import GameFile

BACK = 500
RUNS = 5
ON_ANN = ("damage Ann 1d6", "condition Ann prone 2", "heal Ann 2", "next", "attack Ann Goblin 1", "next")


def step_bytes(session: Session, count: int) -> list[int]:
    """Of the latest steps: the line, the log, the command, the rolls and the edits."""
    history = session.history
    rows = (steps.to_row(history.step(history.head - back)) for back in range(count))
    return [len(line.encode()) + len(log) + len(rest) for line, log, rest in rows]


def sizes_with_gear(saves: Path, things: int) -> list[int]:
    with closing(games.under_way(saves, 12, 4)) as session:
        for number in range(things):
            session.run(f"carry Ann thing-{number}")
        for line in ON_ANN * 20:
            session.run(f"{line} anyway" if line.startswith("attack") else line)
        return step_bytes(session, len(ON_ANN) * 20)


def correction_ms(saves: Path, combatants: int) -> tuple[float, float]:
    """By the clock and in processor time, stored on disk."""
    games.fight(saves, name := f"corrected-{combatants}", combatants, 2 * BACK)
    folder, times = Folder(str(saves)), []
    with closing(Session(folder, GameFile(folder.game(name)))) as session:
        for _ in range(RUNS):
            began = time.perf_counter(), time.process_time()
            session.run(f"amend -{BACK} damage Goblin 2 3")
            times.append((time.perf_counter() - began[0], time.process_time() - began[1]))
            session.run("undo")
    return median(one[0] for one in times) * 1000, median(one[1] for one in times) * 1000


def report(saves: Path) -> None:
    for things in (0, 150):
        sizes = sizes_with_gear(saves, things)
        print(f"A step with {things} things carried, bytes: median {median(sizes):.0f}, largest {max(sizes)}")
    for combatants in (12, 200):
        clock, processor = correction_ms(saves, combatants)
        print(f"Correcting {BACK} back, {combatants} combatants, ms: {clock:.0f} ({processor:.0f} of CPU)")


if __name__ == "__main__":
    with TemporaryDirectory(dir="saves", prefix=".bench-") as temporary:
        report(Path(temporary))
