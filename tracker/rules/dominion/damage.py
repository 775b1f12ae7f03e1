"""A called blow: armour, then fatigue, then health."""

from msgspec.structs import replace

from tracker import api
from tracker.api import Harm, Part, conditions, sums, tally
from tracker.rules.dominion import berserkers, body, messages, vitality
from tracker.rules.dominion.sheet import Character


def past_armor(who: Character, harm: Harm) -> Harm:
    material = harm.material or next((kind for kind, _ in harm.types if body.is_bane(who, kind)), "")
    parts: list[Part] = [
        (0 if harm.past_armor else -min(harm.amount, who.sheet.armor), "armour"),
        (who.owns("magery") * body.is_bane(who, material), material),
    ]
    if not sums.terms(parts):
        return harm
    return api.harm.with_working(
        replace(harm, amount=harm.amount + sums.total(parts)), sums.worked(harm.amount, parts)
    )


def hurt(who: Character, harm: Harm) -> None:
    before, amount = body.points(who), harm.amount
    absorbed = 0 if harm.body else min(amount, before.buffer)
    tally.note_harm(who, amount, harm.by)
    tire(who, absorbed)
    body.set_health(who, body.health(who) - (amount - absorbed))
    was = who.state
    vitality.recompute(who)

    after = body.points(who)
    moved = (("fatigue", before.buffer, after.buffer), ("health", before.current, after.current))
    called = " ".join(filter(None, (str(harm.amount), "body" if harm.body else "", harm.material)))
    who.emit(
        messages.HURT if who.state == "ok" == was else messages.FELLED,
        call=called,
        amount=amount,
        working=sums.bracketed(harm.working),
        changes=", ".join(f"{name} {old} → {new}" for name, old, new in moved if old != new) or "no change",
        state=vitality.in_words(who),
    )
    if amount > absorbed and not who.dead:
        if harm.poisoned:
            conditions.give(who, "poisoned")
        berserkers.wounded(who, harm.by)


def tire(who: Character, points: int) -> None:
    if points:
        who.update_sheet(tired=who.sheet.tired + points)


def heal(who: Character, amount: int, working: str) -> None:
    before, was = body.health(who), who.state
    body.set_health(who, before + amount)
    vitality.recompute(who)
    after, working = body.health(who), sums.bracketed(working)
    if after - before < amount:
        working = f" of {amount}{working}"
    state = "" if who.state == was else f", {vitality.in_words(who)}"
    who.emit(messages.HEALED, amount=after - before, working=working, before=before, after=after, state=state)
    vitality.come_round(who)
