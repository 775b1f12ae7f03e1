"""Every cause of a save that Empress has of its own, with what follows from it."""

from tracker.rules.empress import ailments, attacks, dying, fatigue, injuries, insanity, stress

MEANINGS = {
    meaning.cause: meaning
    for meaning in (
        ailments.catch,
        ailments.suffer_bout,
        ailments.take_poison,
        attacks.suffer_maneuver,
        dying.count_failure,
        dying.steel_nerves,
        fatigue.take_fatigue,
        injuries.keep_voice,
        injuries.take_injury,
        insanity.relapse,
        stress.bear,
    )
}
