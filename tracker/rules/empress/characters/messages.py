"""The wording of an Empress character's making and growth."""

from tracker.api import Phrase

ROLLED_UP = Phrase("{who} rolls {scores}: {hp} HP.", seen="party")
GAINS = Phrase("{who} {gains}.", "good", "party")
AWARDED = Phrase("{who} earns {sum} XP: {xp}{ready}.", "good", "party")
LEVELS = Phrase("{who} becomes {title} for {cost} XP: {hp}.", "good", "party")
LEVELING = Phrase("{who} gains {trait}; a level now costs {cost} XP.", seen="party")
NOTHING_TO_IMPROVE = Phrase("{who} has no {advantage} yet for that to improve.", "warn")
UNUSUAL = Phrase("{who}'s leveling modifier is outside the usual -3 to +3.", "warn")
CASTS = Phrase("{who} casts {spell} at level {level}: {left} of {slots} left.", seen="party")
CASTS_FREELY = Phrase("{who} casts {spell} at level {level}, and spends no slots.", seen="party")
TRIES = Phrase("{who} tries {skill}: {face} on a d6 against {level}. {verdict}.", seen="party")
REROLLS = Phrase("{who} is lucky, and rolls again: {roll}.", "accent", "party")
NOTHING_TO_EXTEND = Phrase("That adds nothing until {who} follows {tradition}.", "warn")
