"""Takes the README's picture from the real app."""

import asyncio
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from tracker.session.demo import open_demo
from tracker.storage.folder import Folder
from tracker.ui.app import TrackerApp

PICTURE = Path(__file__).resolve().parents[1] / "docs" / "screen.svg"
NEWCOMERS = (
    "add Jake ally rules=dominion init=6 armor=2 abilities=dodge:2,parry weapons=melee:2:steel",
    "add 3 Wolf init=-1",
    "damage Jake 4",
    "damage Wolf2 5",
    "condition Wolf3 frightened 2",
    "injure Brenna broken-ribs",
    "damage Sefa 5",
)
# The goblins and the Shaman go, Osric's death save comes up, and a blow is typed.
KEYS = ("n", "g", "n", "E", "F", "7")


async def main() -> None:
    with TemporaryDirectory() as saves:
        session, _ = open_demo(Folder(saves), "empress")
        with closing(session):
            for line in NEWCOMERS:
                session.run(line)
            app = TrackerApp(session)
            async with app.run_test(size=(116, 30)) as pilot:
                await pilot.press(*KEYS)
                await pilot.pause()
                picture = app.export_screenshot()
    # Without this, some viewers close up the spaces.
    PICTURE.write_text(picture.replace("<svg ", '<svg xml:space="preserve" ', 1), encoding="utf-8")


if __name__ == "__main__":
    asyncio.run(main())
