"""The steps that an Empress character could take next. Each is a command."""

from collections.abc import Iterator

from tracker.api import Choice, counted, quoted, spaced
from tracker.rules.blows import arming, arms
from tracker.rules.empress import stats
from tracker.rules.empress.attributes import ATTRIBUTES
from tracker.rules.empress.characters import advantages, experience, magic, picks, skills
from tracker.rules.empress.perks import PERKS
from tracker.rules.empress.sheet import Character


def budget(who: Character) -> str:
    own = who.sheet.career
    owed = {
        "perk": picks.left(who),
        "hook": experience.MOST_HOOKS - len(own.hooks),
        "skill point": skills.points_left(who),
        "tradition": magic.levels_to_place(who),
        "spell level": magic.learning_left(who),
        "weapon": int(not arms.of(who).weapons),
    }
    left = ", ".join(counted(count, noun) for noun, count in owed.items() if count > 0)
    picking = f"To pick: {left}" if left else "Nothing left to pick"
    return f"{picking} · {own.xp}/{advantages.level_cost(who)} XP · {who.data.money} sp"


def choices(who: Character) -> list[Choice]:
    name = quoted(str(who))
    steps = (_first, _perks, _hooks, _skills, _magic, _levels, _last)
    return [choice for step in steps for choice in step(who, name)]


def _first(who: Character, name: str) -> Iterator[Choice]:
    if who.sheet.career.mulligan:
        yield Choice(
            "Attributes", "mulligan", "once", f"mulligan {name}", about="Roll all seven again, and keep them."
        )


def _perks(who: Character, name: str) -> Iterator[Choice]:
    own_first = sorted(PERKS.items(), key=lambda pair: pair[1].vocation not in who.sheet.classes)
    for perk, rule in own_first:
        if rule.choice == "attribute":
            for attribute in ATTRIBUTES:
                command = f"perk {name} {perk}:{attribute}"
                yield Choice("Perks", f"improve {attribute}", rule.vocation, command, about=rule.about)
        else:
            command = f"perk {name} {perk}{':' * bool(rule.choice)}"
            yield Choice("Perks", spaced(perk), rule.vocation, command, rule.choice, rule.about)


def _hooks(who: Character, name: str) -> Iterator[Choice]:
    own = who.sheet.career
    for hook, about in experience.HOOKS.items():
        yield Choice("Hooks", hook, "taken" if hook in own.hooks else "", f"hook {name} {hook}", about=about)
    yield Choice("Hooks", "a hook of your own", "", f"hook {name} ", "name")
    for hook in own.hooks:
        yield Choice(
            "Hooks", f"swap {spaced(hook)}", "", f"hook {name} replacing={quoted(hook)} ", "new hook"
        )


def _skills(who: Character, name: str) -> Iterator[Choice]:
    for skill in dict.fromkeys([*skills.SKILLS, *skills.known(who)]):
        yield Choice(
            "Skills", spaced(skill), f"{skills.level(who, skill)} in 6", f"skill {name} {quoted(skill)}"
        )
    for kind in stats.SAVES:
        yield Choice("Skills", f"{kind} save", str(stats.save_target(who, kind)), f"skill {name} {kind}")


def _magic(who: Character, name: str) -> Iterator[Choice]:
    yield Choice(
        "Magic", "tradition", "", f"tradition {name} ", "name", "Each mage level goes to one tradition."
    )
    yield Choice(
        "Magic",
        "spell",
        "",
        f"learn {name} ",
        "name, then level",
        "A spell takes its level in learning slots.",
        "x 1",
    )


def _levels(who: Character, name: str) -> Iterator[Choice]:
    cost = f"{experience.next_level_cost(who)} XP"
    for vocation, rule in stats.CLASSES.items():
        about = f"A d{rule.hit_die} hit die, and better {' and '.join(rule.saves)}."
        yield Choice("Levels", f"level {vocation}", cost, f"level {name} {vocation}", about=about)
        yield Choice(
            "Levels", f"level {vocation}, rolled", cost, f"level {name} {vocation} rolled", about=about
        )


def _last(who: Character, name: str) -> Iterator[Choice]:
    yield from arming.choices(who, "Gear", "1d8, or 1d8:name=sword")
    yield Choice("Gear", "armour", f"HC {stats.hit_class(who)}", f"set {name} hc=", "Hit Class", trial="12")
    yield Choice(
        "Gear", "buy gear", f"{who.data.money} sp", f"purchase {name} ", "item, then price", trial="x 0"
    )
    for kind, rule in advantages.ADVANTAGES.items():
        prompt = rule.amount + (f", then of={rule.about}" if rule.about else "")
        about = "Changes what a level costs."
        yield Choice(
            "Advantages",
            spaced(kind),
            "",
            f"advantage {name} {kind} ",
            prompt,
            about,
            f"{rule.minimum} of=will",
        )
