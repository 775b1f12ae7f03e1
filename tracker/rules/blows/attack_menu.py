"""What the attack keys offer for a blow."""

from tracker.api import Actor, AttackMenu, AttackVerb, Toggle, quoted
from tracker.rules.blows import arms, body

_MOST_INTERCEPTORS = 12
_BOUGHT_AS = {"tangle": "tangle-arm", "subdue": "overbear"}
_TOGGLES = {
    "d": Toggle("answer", "dodge", ("defend=dodge",)),
    "p": Toggle("answer", "parry", ("defend=parry",)),
    "g": Toggle("answer", "grip", ("defend=grip",)),
    "s": Toggle("strong", "strong blow", ("strong-blow",)),
    "f": Toggle("proficiency", "proficiency", ("proficiency",)),
    "x": Toggle("double", "double", tuple(f"double={times}" for times in range(1, 6))),
    "v": Toggle("vitals", "vitals", ("vitals",)),
    "u": Toggle("surprise", "unseen", ("surprise",)),
}


def menu(who: Actor, target: Actor) -> AttackMenu:
    verbs = [
        *map(AttackVerb, ("strike", "subdue", "disarm", "shatter", "tangle")),
        AttackVerb("waylay", "spend", "fatigue to pay", who.rules.points(who).buffer),
        *map(AttackVerb, ("break-limb", "knock-out")),
    ]
    is_called = any(isinstance(one.rules, body.RulesetWithBody) for one in (who, target))
    if not is_called:
        # Where blows are not called, the rest are for those who have bought them.
        bought = [verb for verb in verbs[1:] if who.owns(_BOUGHT_AS.get(verb.name, verb.name))]
        verbs = [AttackVerb("strike", label="hit with no roll"), *bought]
    weapons, is_foe = arms.of(who).weapons, target.data.side == "foe"
    others = [held.name or held.kind for index, held in enumerate(weapons) if index != arms.of(who).usual]
    others += ["weaponless"] if weapons else []
    objects = [one.name or one.kind for one in arms.of(target).weapons]
    objects += ["shield"] if arms.of(target).shield != "no" else []
    guards = [one for one in who.tx.present if (one.data.side == "foe") == is_foe and one.owns("dodge")]
    intercepts = tuple(f"intercept={quoted(str(one))}" for one in guards[:_MOST_INTERCEPTORS])
    toggles = _TOGGLES | {
        "i": Toggle("answer", "intercept", intercepts, names="intercept"),
        "w": Toggle("with", "weapon", tuple(f"with={quoted(name)}" for name in others)),
    }
    if len(objects) > 1:
        toggles["o"] = Toggle("at", "object", tuple(f"at={quoted(name)}" for name in reversed(objects)))
    toggles["l"] = Toggle("limb", "limb", ("limb=weapon-arm", "limb=leg", "off-hand"))
    if not is_called:
        del toggles["u"]
    return AttackMenu(verbs, toggles)
