"""What each combatant does with a go. docs/forecast.md states this policy."""

from collections.abc import Iterator, Sequence

from tracker.core import abilities, actions
from tracker.core.attack_sequence import TOO_DAZED
from tracker.core.state import Game
from tracker.core.tactics import AttackChoice
from tracker.core.transaction import Actor
from tracker.forecast.options import Option, Options, is_cure, tactics_of
from tracker.forecast.player import Player


def is_fought(who: Actor) -> bool:
    """Whether the forecast can know when they drop."""
    has_points = who.rules.points(who).current is not None
    return has_points and not any(tactics.is_scenery(who) for tactics in tactics_of(who.rules))


def _points(who: Actor) -> int:
    return (who.rules.points(who).total or 0) + who.data.temporary


class Side:
    """The party, or the foes."""

    def __init__(self, members: Sequence[Actor], spreads: bool, first_target: int = 0) -> None:
        self.members = members
        self.fought = [who for who in members if is_fought(who)]
        self.standing = self.fought
        self.down: list[Actor] = []
        self._spreads, self._next_target = spreads, first_target
        self.look()

    def look(self) -> None:
        """Sees afresh who stands."""
        self.standing = [who for who in self.fought if who.rules.can_act(who) and who.data.present]
        if len(self.standing) + len(self.down) != len(self.fought):
            self.down = [who for who in self.fought if who not in self.standing]

    def targets(self, enemies: "Side") -> list[Actor]:
        """The standing enemies, with the one to be attacked first."""
        standing = enemies.standing
        if not self._spreads:
            return sorted(standing, key=_points)
        first = self._next_target % len(standing)
        self._next_target += 1
        return standing[first:] + standing[:first]


class Policy:
    """Chooses and plays the goes of one fight."""

    def __init__(self, player: Player, options: Options, start: Game, party: Side, foes: Side) -> None:
        self._player, self._options, self._start = player, options, start
        self._party, self._foes = party, foes
        everyone = [*party.members, *foes.members]
        self._reacting = [(who, one) for who in everyone for one in tactics_of(who.rules) if one.reacts(who)]
        self._defending = {who for who in everyone if who.data.uses}

    def _sides(self, who: Actor) -> tuple[Side, Side]:
        return (self._foes, self._party) if who.data.side == "foe" else (self._party, self._foes)

    def take_go(self, who: Actor) -> bool:
        """Returns whether they did anything."""
        data = who.data
        if data.task or not abilities.is_awake(who):
            return False
        if data.conditions and any(held.name in TOO_DAZED for held in data.conditions):
            return False
        own, enemies = self._sides(who)
        if own.down and (self._cure(who, own) or (len(own.standing) > 1 and self.aid(who, own))):
            return True
        targets = own.targets(enemies)
        while targets and not self._attack(who, targets[0], targets):
            del targets[0]
        return bool(targets)

    def react(self) -> bool:
        """Plays whatever costs no go. Returns whether there was anything."""
        has_reacted = False
        for who, tactics in self._reacting:
            _, enemies = self._sides(who)
            enemies.look()
            if enemies.standing and (line := tactics.reaction(who, min(enemies.standing, key=_points))):
                has_reacted |= self._player.line(line)
        return has_reacted

    def _cure(self, who: Actor, own: Side) -> bool:
        for action in who.data.actions:
            if action.heal and is_cure(action) and actions.is_ready(who, action):
                for patient in own.down:
                    if not patient.dead and self._player.do(who, action, [patient], AttackChoice()):
                        return True
        return False

    def aid(self, who: Actor, own: Side) -> bool:
        """Only the party tends its dying."""
        if own is self._foes:
            return False
        for patient in own.down:
            if patient.rules.needs_aid(patient):
                lines = (tactics.aid(who, patient) for tactics in tactics_of(patient.rules))
                if any(self._player.line(line) for line in lines if line):
                    return True
        return False

    def tend(self, who: Actor) -> bool:
        """After the last blow."""
        is_dying = any(patient.rules.needs_aid(patient) for patient in self._party.down)
        is_free = abilities.is_awake(who) and not who.data.task
        return is_dying and is_free and (self._cure(who, self._party) or self.aid(who, self._party))

    def _attack(self, who: Actor, target: Actor, targets: Sequence[Actor]) -> bool:
        options = self._options.against(self._start, who, target)
        if len(options) > 1:
            options = _worthwhile(who, options, targets)
        for option in options:
            if option.action is None:
                reached = targets if who.data.routine else targets[:1]
            else:
                reached = _area(targets) if option.is_area else targets[:1]
            for choice in self._with_defences(target, option):
                if option.action is None and self._player.attack(who, reached, choice):
                    return True
                if option.action and self._player.do(who, option.action, reached, choice):
                    return True
        return False

    def _with_defences(self, target: Actor, option: Option) -> Iterator[AttackChoice]:
        if target in self._defending and not (option.action and option.action.hit is None):
            for tactics in tactics_of(target.rules):
                for defence in tactics.defences(target):
                    yield option.choice._replace(extras={**option.choice.extras, **defence.extras})
        yield option.choice


def _area(targets: Sequence[Actor]) -> Sequence[Actor]:
    """Half of them, and at least two."""
    return targets[: max(2, -(-len(targets) // 2))]


def _worthwhile(who: Actor, options: Sequence[Option], targets: Sequence[Actor]) -> list[Option]:
    """Those that are not spent, the best first."""
    ready = [one for one in options if not one.choice.spends or abilities.left(who, one.choice.spends)]
    return sorted(ready, key=lambda one: -one.expected * (len(_area(targets)) if one.is_area else 1))
