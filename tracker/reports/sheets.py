"""A combatant's whole sheet, and a library entry's, as sections of labelled rows."""

from tracker.core import abilities, conditions, gear
from tracker.core.display import Section, pips
from tracker.core.table import Seat
from tracker.core.text import spaced
from tracker.library.creature import Creature, Encounter
from tracker.rules.blows import call, weapons


def title(who: Seat) -> str:
    return " · ".join(filter(None, (str(who), who.rules.display.title(who))))


def whole(who: Seat) -> list[Section]:
    now = who.now
    arms = [
        (weapons.label(weapon), f"calls {call.work_out(who, weapon, call.Boosts())}")
        for weapon in now.weapons
    ]
    belongings = {
        "Shield": now.shield * (now.shield != "no"),
        "Gear": ", ".join(map(gear.describe, now.gear)),
        "Money": f"{now.money} {who.rules.coin}" * bool(now.money),
    }
    # A game that has a table of abilities lists them in its own sections.
    always = (
        [] if who.rules.abilities else [(spaced(name), f"×{count}") for name, count in now.abilities.items()]
    )
    remarks = {"Attacks": now.attacks, "Morale": str(now.morale or ""), "Notes": now.notes}
    sections = [
        *who.rules.growth().whole(who),
        Section(
            "Per battle",
            [(spaced(name), pips(abilities.left(who, name), most)) for name, most in now.uses.items()],
        ),
        Section("Always at hand", always),
        Section("Arms and gear", [*arms, *((label, text) for label, text in belongings.items() if text)]),
        Section("Conditions", [(name, _ending(who, name)) for name in conditions.names(who)]),
        Section("Remarks", [(label, text) for label, text in remarks.items() if text]),
    ]
    return [section for section in sections if section.rows]


def _ending(who: Seat, name: str) -> str:
    held = conditions.find(who, name)
    return conditions.ending(who, held)[1] if held else ""


def entry_rows(entry: Creature | Encounter) -> list[tuple[str, str]]:
    if isinstance(entry, Encounter):
        return [
            (f"{member.count} ×", f"{member.creature.name}  {in_brief(member.creature)}")
            for member in entry.members
        ]
    rows = [
        (key, text.replace(",", ", ") if key in ("abilities", "weapons") else text)
        for key, text in entry.keys.items()
    ]
    return [*rows, *([("from", entry.source)] if entry.source else [])]


def in_brief(entry: Creature | Encounter) -> str:
    if isinstance(entry, Encounter):
        return "encounter: " + ", ".join(f"{member.count} {member.creature.name}" for member in entry.members)
    shown = [f"{key} {entry.keys[key]}" for key in ("hp", "hc", "health", "armor") if key in entry.keys]
    return " · ".join([*shown, *filter(None, [entry.keys.get("rules")])])
