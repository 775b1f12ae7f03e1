"""Verbs of damage, healing, conditions, abilities and saves."""

from collections.abc import Callable, Iterable, Sequence

from tracker.commands.targets import Finder
from tracker.commands.verb import ONE, RAW, WHO, Group, Scene, flag, key, one, who, word
from tracker.commands.verbs.common import EMPRESS, MOD, SAVE_KEY, SITUATION, query_spelling
from tracker.commands.words import unquoted
from tracker.core import abilities, conditions, harm, roster
from tracker.core.clock import ROUNDS_OR_TIME, Span
from tracker.core.dice import Dice
from tracker.core.refusal import Refusal
from tracker.core.sheet import Affliction, Harm
from tracker.core.state import Condition
from tracker.core.table import Seat, Table
from tracker.core.text import listed, spaced
from tracker.core.values import AMOUNT, Kind, pick, slug, whole
from tracker.rules import GAMES, blows
from tracker.rules.empress import dying, saves
from tracker.rules.empress.causes import Plain, Save
from tracker.rules.empress.stats import SAVE

verb = Group("Harm, conditions and saves")

_OWNED = Kind("NAME", slug, words=3)


def _require_save_for(modifier: int, save: str | None) -> None:
    if modifier and not save:
        raise Refusal("mod= is for the save; give save= too.")


@verb(
    "damage Goblin 2 7",
    "Deals damage, rolled once for all. On a Dominion sheet it is a called blow.",
    who(),
    word("amount", AMOUNT),
    key("half", WHO, "These take half, rounded up", default=()),
    SAVE_KEY._replace(help="Each target saves for half"),
    MOD,
    SITUATION,
    key("by", ONE, "Who dealt it, for the recap"),
    flag("body", "Skips fatigue"),
    flag("material", "What the blow is made of", ("iron", "steel", "silver")),
    flag("poisoned", "Poisons whoever it wounds"),
    aliases=("dmg", "hit"),
)
def damage(
    table: Table,
    who: list[Seat],
    amount: Dice,
    half: Sequence[Seat],
    save: str | None,
    mod: int,
    situation: str,
    by: Seat | None,
    body: bool,
    material: str,
    poisoned: bool,
) -> None:
    _require_save_for(mod, save)
    if outside := [str(other) for other in half if other not in who]:
        raise Refusal(f"half= names {listed(outside)}, who is not among the targets.")
    rolled = table.roll(amount)
    full = Harm(rolled.total, rolled.working, by.id if by else None, body, material, poisoned)
    for target in who:
        harm.threaten(target, harm.halved(full) if target in half else full, save, mod, situation)


@verb("heal Ann 2d4", "Heals up to the maximum. It does nothing for the dead.", who(), word("amount", AMOUNT))
def heal(table: Table, who: list[Seat], amount: Dice) -> None:
    rolled = table.roll(amount)
    for target in who:
        harm.heal(target, *rolled)


def known_conditions(table: Table) -> list[str]:
    in_play = (held.name for now in table.combatants.values() for held in now.conditions)
    of_games = (name for rules in GAMES.values() for name in rules.conditions)
    return sorted({*conditions.COMMON, *blows.CONDITIONS, *of_games, *in_play})


def _condition_name(table: Table, text: str) -> str:
    name = " ".join(unquoted(text).lower().split())
    if name.isdigit():
        raise Refusal(f"Name the condition before its length, as in `prone {name}`.")
    known = known_conditions(table)
    starts = [one for one in known if name and one.startswith(name)]
    exact = '"' in text or name in known or len(starts) != 1
    return roster.checked_name(name) if exact else starts[0]


def _until(table: Table, name: str, until: str) -> Condition:
    edge, _, anchor = until.partition(":")
    if edge.lower() not in ("start", "end") or not anchor:
        raise Refusal("Give until= as start:WHO or end:WHO.")
    return Condition(name, 1, Finder(table).one(anchor).id, "start" if edge.lower() == "start" else "end")


def _edges(scene: Scene) -> list[str]:
    return [f"{edge}:{str(who).replace(' ', '')}" for edge in ("start", "end") for who in scene.table.present]


@verb(
    "condition party surprised 1 save=wits",
    "Gives a condition of any name. A bare number is rounds; giving it again replaces its length.",
    who(),
    word(
        "name",
        RAW,
        "Any name; the start of a known one will do",
        suggest=lambda scene: known_conditions(scene.table),
    ),
    word("length", ROUNDS_OR_TIME, "Rounds, or a time such as 10m; blank lasts until cleared", default=None),
    key("until", Kind("start:WHO|end:WHO", RAW.read), "Ends at someone's next go", suggest=_edges),
    SAVE_KEY._replace(help="Only those who fail get it"),
    MOD,
    SITUATION,
    aliases=("cond",),
)
def condition(
    table: Table,
    who: list[Seat],
    name: str,
    length: Span | None,
    until: str | None,
    save: str | None,
    mod: int,
    situation: str,
) -> None:
    _require_save_for(mod, save)
    is_quoted, name = '"' in name, _condition_name(table, name)
    if name not in (known := known_conditions(table)) and not is_quoted:
        query_spelling(table, name, known)
    if length and until:
        raise Refusal("Give a length or until=, not both.")
    if length and not length.amount.highest:
        raise Refusal("A condition lasts at least a second; leave the length out to keep it until cleared.")
    if length:
        affliction = conditions.for_span(table, Condition(name), length)
    else:
        affliction = Affliction(_until(table, name, until) if until else Condition(name))
    for target in who:
        harm.threaten(target, affliction, save, mod, situation)


@verb(
    "ambush party",
    "Surprises for a round each who fails a Wits save.",
    who(EMPRESS),
    MOD,
    aliases=("surprise",),
)
def ambush(table: Table, who: list[Seat], mod: int) -> None:
    for target in who:
        harm.threaten(target, Affliction(Condition("surprised", goes=1)), "wits", mod, "")


def _across(scene: Scene, names: Callable[[Seat], Iterable[str]]) -> list[str]:
    return list(dict.fromkeys(name for who in scene.actors for name in names(who)))


def _clear(who: Sequence[Seat], what: str, text: str, names: Callable[[Seat], Iterable[str]]) -> None:
    held = {slug(name): name for target in who for name in names(target)}
    if not held:
        raise Refusal(f"{who[0]} has no {what}." if len(who) == 1 else f"None of them has any {what}.")
    name = held[pick(what, text, held)]
    for target in who:
        if name in names(target):
            conditions.clear(target, name)


@verb(
    "clear Ann prone",
    "Ends a condition.",
    who(),
    word("name", _OWNED, suggest=lambda scene: _across(scene, conditions.names)),
)
def clear(table: Table, who: list[Seat], name: str) -> None:
    _clear(who, "condition", name, conditions.names)


def _curable(who: Seat) -> list[str]:
    return [*who.rules.curable(who), *conditions.names(who)]


@verb(
    "cure Ann nightshade",
    "Ends a poison, an illness, an injury or an insanity, or treats `mindless`.",
    who(),
    word("name", _OWNED, suggest=lambda scene: _across(scene, _curable)),
)
def cure(table: Table, who: list[Seat], name: str) -> None:
    _clear(who, "ailment", name, _curable)


def _owned_use(who: Seat, text: str) -> str:
    name = "disarm" if text == "grip" and text not in who.now.uses else text
    if name in who.now.abilities:
        raise Refusal(f"{spaced(name).capitalize()} is always at hand, and has no uses to count.")
    if not who.now.uses:
        raise Refusal(f"{who} has no per-battle abilities; give some with abilities= or uses=.")
    return pick(f"ability of {who}'s", name, who.now.uses)


_USE = word("ability", _OWNED, suggest=lambda scene: _across(scene, lambda who: who.now.uses))


@verb("use Ann dodge", "Spends one use of a per-battle ability.", who(), _USE)
def use(table: Table, who: list[Seat], ability: str) -> None:
    for user in who:
        abilities.use(user, _owned_use(user, ability))


@verb("regain Ann dodge", "Gives one use back.", who(), _USE)
def regain(table: Table, who: list[Seat], ability: str) -> None:
    for user in who:
        abilities.regain(user, _owned_use(user, ability))


def _those(who: Sequence[Seat], fits: Callable[[Seat], bool], what: str) -> list[Seat]:
    if fitting := list(filter(fits, who)):
        return fitting
    raise Refusal(f"That is for the {what}, and {who[0]} is {who[0].state}.")


@verb(
    "stabilize Bo",
    "Stops the death saves, or brings a Dominion character to 0.",
    who(),
    aliases=("stabilise",),
)
def stabilize(table: Table, who: list[Seat]) -> None:
    for target in _those(who, lambda one: one.rules.dying(one), "dying"):
        target.rules.stabilize(target)


@verb("kill Orc", "Rules someone dead.", who())
def kill(table: Table, who: list[Seat]) -> None:
    for target in _those(who, lambda one: not one.dead, "living"):
        target.rules.kill(target)


@verb("revive Orc", "Brings the dead or the downed back, with 1 HP or health.", who())
def revive(table: Table, who: list[Seat]) -> None:
    def is_spent(one: Seat) -> bool:
        points = one.rules.points(one).now
        return one.dead or (points is not None and points < 1)

    for target in _those(who, is_spent, "dead, and those at 0 or less"):
        target.rules.revive(target)


@verb(
    "fight-on Bo",
    "Lets someone incapacitated go on acting, by a Will save at -4 or by the perk relentless.",
    who(EMPRESS),
    flag("will", "Use Will even if relentless"),
)
def fight_on(table: Table, who: list[Seat], will: bool) -> None:
    for fighter in who:
        dying.fight_on(fighter, will)


@verb("stand-down Bo", "Stops fighting on.", who(EMPRESS))
def stand_down(table: Table, who: list[Seat]) -> None:
    for fighter in who:
        dying.stand_down(fighter)


@verb(
    "save party reflexes mod=-2",
    "Rolls a saving throw for each.",
    who(EMPRESS),
    word("kind", SAVE),
    MOD,
    SITUATION,
)
def save(table: Table, who: list[Seat], kind: str, mod: int, situation: str) -> None:
    for saver in _those(who, lambda one: not one.dead, "living"):
        saves.attempt(saver, Save(kind, Plain(), mod, situation))


@verb(
    "answer Bo 13",
    "Settles a waiting roll with the face that a player threw, or rolls it.",
    one(default=None),
    word("face", whole(1, 20), "The d20 as thrown; blank rolls it", default=None),
    key("roll", whole(1, 200), "Which of their waiting rolls, from the oldest", default=1),
)
def answer(table: Table, who: Seat | None, face: int | None, roll: int) -> None:
    asks = [ask for ask in table.asks if who is None or ask.who == who.id]
    if len(asks) < roll:
        raise Refusal("No such roll is waiting" + (f" for {who}." if who else "."))
    asked = table[asks[roll - 1].who]
    asked.rules.answer(asked, asks[roll - 1].serial, face)
