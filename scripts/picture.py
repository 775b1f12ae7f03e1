"""Takes the README's picture from the real app."""

import asyncio
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from tracker.session.demo import open_demo
from tracker.storage.folder import Folder
from tracker.ui.app import TrackerApp

PICTURE = Path(__file__).resolve().parents[1] / "docs" / "screen.svg"
# Brenna and the goblins go, the Shaman goes, Osric's death save comes up, and a blow is typed.
KEYS = ("n", "g", "n", "E", "F", "7")


async def main() -> None:
    with TemporaryDirectory() as saves:
        session, _ = open_demo(Folder(saves), "empress")
        with closing(session):
            app = TrackerApp(session)
            async with app.run_test(size=(116, 30)) as pilot:
                await pilot.press(*KEYS)
                await pilot.pause()
                PICTURE.write_text(app.export_screenshot(title="tracker demo"), encoding="utf-8")


if __name__ == "__main__":
    asyncio.run(main())
