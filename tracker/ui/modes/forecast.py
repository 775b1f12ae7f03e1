"""The forecast's page, its panel on the fight screen, and its lines beside an encounter."""

from collections.abc import Callable

from msgspec.structs import replace

from tracker.commands.verbs.library import as_creature
from tracker.core.display import Line
from tracker.core.refusal import Refusal
from tracker.core.text import counted, fold, percent, sanitize
from tracker.forecast import answer
from tracker.forecast.setup import USUAL_FIGHTS, Setup
from tracker.library.creature import Creature, Encounter
from tracker.ui.forecaster import Forecaster, Question
from tracker.ui.modes.mode import Mode
from tracker.ui.modes.pages import Page
from tracker.ui.router import Router
from tracker.ui.views.bars import Hint
from tracker.ui.views.pane import Pane
from tracker.ui.views.text import all_wrapped

_WAITING: Line = [("Playing the fight…", "dim")]


def _forecaster(router: Router) -> Forecaster:
    if not isinstance(router.forecaster, Forecaster):
        router.forecaster = Forecaster(lambda: router.on_outside_change())
    return router.forecaster


def _ask(
    router: Router,
    encounter: Encounter | None,
    is_shown: Callable[[], bool],
    creature: Creature | None = None,
) -> Question:
    forecaster, game = _forecaster(router), router.session.game
    setup = Setup(game, encounter, forecaster.gangs_up, forecaster.heeds_morale)
    return forecaster.ask(setup, lambda: router.session.game is game and is_shown(), creature)


def _in_brief(question: Question, width: int) -> list[Line]:
    """Always as many lines, so that nothing beside it moves while the answer comes."""
    totals = question.totals
    if question.trouble or totals is None:
        told = all_wrapped([[(sanitize(question.trouble), "dim")] if question.trouble else _WAITING], width)
        return told + [[]] * (3 - len(told))
    rounds = f" {answer.margin(totals)} · {counted(round(totals.mean(totals.rounds)), 'round')}"
    if totals.cut_off:
        rounds = f"  {percent(totals.cut_off / totals.fights)} never end"
    return [
        [*answer.verdict(totals), (rounds, "dim")],
        *answer.chances(totals, max(3, min(20, width - 20)))[:2],
    ]


def switch_outlook(router: Router) -> None:
    router.shows_outlook = not router.shows_outlook
    router.say(f"The outlook is {'on' if router.shows_outlook else 'off'}.")


def outlook(router: Router, width: int) -> Pane:
    return Pane(_in_brief(_ask(router, None, lambda: router.shows_outlook), width), "Outlook")


def beside_encounter(mode: Mode, encounter: Encounter, width: int) -> list[Line]:
    """How the party would fare against it, for as long as that mode is open."""
    router = mode.router
    return _in_brief(_ask(router, encounter, lambda: mode in router.modes), width)


class ForecastPage(Page):
    """Against the foes on the table, or an encounter. With a `creature`, how many of those."""

    def __init__(self, router: Router, name: str = "", creature: Creature | None = None) -> None:
        super().__init__(router)
        self._name, self._creature = name, creature
        has_foes = any(who.data.side == "foe" and not who.dead for who in self.tx.present)
        if not (name or has_foes):
            self._name = next(iter(self._encounters()), "")

    def _encounters(self) -> dict[str, Encounter]:
        try:
            return self.router.session.catalog().encounters
        except Refusal:
            return {}

    @property
    def _encounter(self) -> Encounter | None:
        return self._encounters().get(fold(self._name))

    def _kinds(self) -> list[Creature]:
        if encounter := self._encounter:
            foes = [
                one.creature for one in encounter.members if one.creature.keys.get("side", "foe") == "foe"
            ]
        else:
            foes = [as_creature(who) for who in self.tx.present if who.data.side == "foe"]
        return list({one.name: replace(one, source="") for one in foes}.values())

    def title(self) -> str:
        if self._creature:
            return f"How many? {sanitize(self._creature.name)}"
        return f"Forecast: {sanitize(self._encounter.name) if self._encounter else 'the foes on the table'}"

    def lines(self, width: int) -> list[Line]:
        forecaster = _forecaster(self.router)
        question = _ask(self.router, self._encounter, lambda: self in self.router.modes, self._creature)
        if question.trouble:
            return all_wrapped([[(sanitize(question.trouble), "warn")]], width)
        told: list[Line] = [_WAITING]
        if question.sizes:
            told = [[(sanitize(answer.sizes(question.sizes)), "strong")]]
        elif question.totals:
            told = answer.in_full(question.totals, width, USUAL_FIGHTS)
        spread = "gang up on the weakest" if forecaster.gangs_up else "spread their attacks"
        nerve = "flee when their morale fails" if forecaster.heeds_morale else "fight to the last"
        return all_wrapped([[(f"The foes {spread}, and {nerve}.", "dim")], *told], width)

    def key(self, key: str) -> None:
        forecaster = _forecaster(self.router)
        if key == "g":
            forecaster.gangs_up = not forecaster.gangs_up
        elif key == "m":
            forecaster.heeds_morale = not forecaster.heeds_morale
        elif key == "h":
            self._size_next()
        elif key in ("tab", "shift+tab"):
            names = ["", *self._encounters()]
            place = names.index(fold(self._name)) if fold(self._name) in names else 0
            self._name, self._creature = names[(place + (1 if key == "tab" else -1)) % len(names)], None
        elif self.router.keymap.action(key) == "forecast":
            self.close()
        else:
            super().key(key)

    def _size_next(self) -> None:
        kinds = self._kinds()
        if not kinds:
            raise Refusal("There are no foes to count; in the library, % on a creature says how many of it.")
        choices = [None, *kinds]
        place = choices.index(self._creature) if self._creature in choices else 0
        self._creature = choices[(place + 1) % len(choices)]

    def hints(self) -> list[Hint]:
        forecaster = _forecaster(self.router)
        return [
            ("g", "spread" if forecaster.gangs_up else "gang up"),
            ("m", "no morale" if forecaster.heeds_morale else "morale"),
            ("h", "how many?"),
            ("Tab" if self._encounters() else "", "next encounter"),
            ("↑↓", "scroll"),
        ]
