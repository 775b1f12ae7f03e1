"""The least that a Textual app can be, as the yardstick for start-up and for a key."""

from textual.app import App, ComposeResult
from textual.widgets import Static


class Minimal(App[None]):
    presses = 0

    def compose(self) -> ComposeResult:
        yield Static("Count 0.")

    def on_key(self) -> None:
        self.presses += 1
        self.query_one(Static).update(f"Count {self.presses}.")


if __name__ == "__main__":
    Minimal().run()
