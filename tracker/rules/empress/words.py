"""The wording of Empress's events."""

from tracker.core.events import Phrase

HURT = Phrase("{who} takes {amount}{working}: {before} → {after}.", seen="party", outline="{who} is hit.")
FELLED = Phrase(
    "{who} takes {amount}{working}: {before} → {after}, {state}.", "bad", "party", "{who} is down."
)
TALLIED = Phrase("{who} takes {amount}{working}: {taken} in all.", seen="party", outline="{who} is hit.")
HEALED = Phrase("{who} heals {amount}{working}: {before} → {after}{state}.", "good", "party")
UNTALLIED = Phrase("{who} heals {amount}{working}: {taken} damage left.", "good", "party")
STRAINS = Phrase("{who} pays 1 HP to fight on: {before} → {after}{state}.", "warn", "party")
NOW_WORSE = Phrase("{who} is {state}.", "bad", "party", "{who} is down.")
NOW_BETTER = Phrase("{who} is {state}.", "good", "party")
STABILIZED = Phrase("{who} is stable; the death saves stop.", "good", "party")
FIGHTS_ON = Phrase("{who} fights on{how}.", "warn", "party")
STANDS_DOWN = Phrase("{who} stands down.", seen="party")

ASKED = Phrase("{who}'s {why}: needs {needs} on the die.", "accent", "party")
SAVED = Phrase("{who}'s {why}: {sum} against {target}. {verdict}.", "good", "party")
FAILED = Phrase("{who}'s {why}: {sum} against {target}. {verdict}.", "warn", "party")

DRAINED = Phrase("{who} loses {amount} {attribute}{why}: {before} → {after}.", "warn", "party")
RESTORED = Phrase("{who} regains {amount} {attribute}: {before} → {after}.", "good", "party")
BOOSTED = Phrase("{who} gains {amount} {attribute} for {time}: {before} → {after}.", "good", "party")
BOOST_ENDS = Phrase("{who}'s lift of {attribute} wears off.", "accent", "party")
REPELS = Phrase("The sight of {who} is now a stress event for onlookers: `stress` them.", "warn")
TREATED = Phrase("{who}'s mind is treated; it comes back a point a day.", "good", "party")
WEARY = Phrase("{who} is at {penalty} on d20 rolls from fatigue.", "warn", "party")

POISONED = Phrase("{who} has {name}: it bites in {onset}, and lasts {period}{strength}.", "warn")
CAUGHT = Phrase("{who} catches {name}{course}.", "warn", "party")
HAS_ALREADY = Phrase("{who} has {name} already.", "dim")
OVER = Phrase("{who}'s {name} is over.", "good", "party")

LOSES_CONTROL = Phrase("{who} suffers a trauma, and {response} (d10: {face}).", "bad", "party")
INSANITY = Phrase("{who} gains an insanity{rolls}: {name}. {about}", "bad", "party")
NEW_PERSONALITY = Phrase("{who}'s personality changes again, and any hook may be replaced.", "bad", "party")
BURDENED = Phrase("{who} counts as carrying {objects} more (1d4).", "warn", "party")
INDULGED = Phrase("{who} indulges, and makes no save for it today.", seen="party")

INJURED = Phrase("{who} is injured{roll}: {name}{length}.{about}", "bad", "party")
VOICE = Phrase("{who} is left with {voice}.", "warn", "party")
MENDED = Phrase("{who} recovers from {name}.", "good", "party")

REACTS = Phrase("{who}'s reaction: {sum} (2d6: {faces}), {reaction}.{contacts}", "accent")
HITS = Phrase("{who} attacks {target}: {sum} against {hc}. A hit.", outline="{who} hits {target}.")
MISSES = Phrase(
    "{who} attacks {target}: {sum} against {hc}. A miss.", "dim", outline="{who} misses {target}."
)
TOO_LIGHT = Phrase("That is too little damage to injure {who}.", "dim")
MANEUVERED = Phrase("The {name} works on {who}.", "accent", "all")
