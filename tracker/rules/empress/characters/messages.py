"""The wording of an Empress character's making and growth."""

from tracker.api import Phrase

ROLLED_UP = Phrase("{who} rolls {scores}: {hp} HP.", seen="party")
GAINS = Phrase("{who} {gains}.", "good", "party")
AWARDED = Phrase("{who} earns {sum} XP: {xp}{ready}.", "good", "party")
LEVELS = Phrase("{who} becomes {title} for {cost} XP: {hp}.", "good", "party")
LEVELING = Phrase("{who} gains {trait}; a level now costs {cost} XP.", seen="party")
UNUSUAL = Phrase("{who}'s leveling modifier is outside the usual -3 to +3.", "warn")
CASTS = Phrase("{who} casts {spell}: {left} of {slots} {tradition} slots left.", seen="party")
TRIES = Phrase("{who} tries {skill}: {face} on a d6 against {level}. {verdict}.", seen="party")
REROLLS = Phrase("{who} is lucky, and rolls again: {roll}.", "accent", "party")
