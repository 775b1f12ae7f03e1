"""What each action of the fight screen does. Nearly all of them only write a command."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tracker.commands.targets import format_names
from tracker.core import limits
from tracker.core.refusal import Refusal
from tracker.ui.modes.find import FindLine
from tracker.ui.modes.line import AddLine, CommandLine, TargetLine

if TYPE_CHECKING:
    from tracker.ui.router import Router

_COMMANDS = {"next-group": "next group", "create": "build"} | {
    verb: verb for verb in ("next", "start", "end", "hold", "undo", "redo", "library", "games", "evening")
}
_STEPS = {"down": 1, "up": -1, "first": -limits.COMBATANTS, "last": limits.COMBATANTS}
_SCROLLS = {
    "log-back": {"log": -3},
    "log-forward": {"log": 3},
    "side-back": {"sheet": -3, "status": -3},
    "side-forward": {"sheet": 3, "status": 3},
}


def do(router: Router, action: str) -> None:
    tx, selection = router.tx, router.fight.selection
    match action:
        case _ if action in _COMMANDS:
            router.run(_COMMANDS[action])
        case _ if action in _STEPS:
            selection.step(tx, _STEPS[action])
        case "damage" | "heal" | "condition" | "clear" | "use":
            TargetLine(router, action).open()
        case "add":
            AddLine(router).open()
        case "wait":
            CommandLine(router, "wait ").open()
        case "command":
            CommandLine(router).open()
        case "find":
            FindLine(router).open()
        case _ if action in _SCROLLS:
            for panel, lines in _SCROLLS[action].items():
                router.scroll(panel, lines)
        case "quit" | "theme" | "suspend":
            router.app_requests.append(action)
        case "remove" | "sheet":
            router.run(f"{'show' if action == 'sheet' else action} {format_names(selection.targets(tx))}")
        case "hide":
            targets = selection.targets(tx)
            hidden = "no" if all(who.data.hidden for who in targets) else "yes"
            router.run(f"set {format_names(targets)} hidden={hidden}")
        case "act":
            holders = [who for who in tx.present if who.data.holding]
            targets = holders[:1] if holders and not selection.chosen else selection.targets(tx)
            router.run(f"act {format_names(targets)}")
        case "raise" | "lower":
            _move(router, up=action == "raise")
        case "aid":
            _aid(router)
        case _:
            from tracker.ui.modes.opening import open_action

            open_action(router, action)


def _move(router: Router, up: bool) -> None:
    who, present = router.fight.selection.targets(router.tx)[-1], router.tx.present
    place = present.index(who) + (-1 if up else 1) if who in present else -1
    if not 0 <= place < len(present):
        raise Refusal(f"{who} can go no further that way.")
    router.run(f"move {format_names([who])} {'before' if up else 'after'} {format_names([present[place]])}")
    router.fight.selection.move_to(router.tx[who.id])


def _aid(router: Router) -> None:
    who = router.fight.selection.targets(router.tx)[-1]
    if not (command := who.rules.display.aid(who)):
        raise Refusal(f"{who} is {who.state}, and there is no aid to give just now.")
    router.run(command)
