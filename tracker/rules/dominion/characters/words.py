"""The wording of a Dominion character's making and growth."""

from tracker.core.events import Phrase

CREATED = Phrase(
    "{who} starts with {points} points, {skill_points} skill points and {money} farthings.", seen="party"
)
BUYS = Phrase("{who} buys {what} for {cost}{traded}: {left} points left.", "good", "party")
SUFFERS = Phrase("{who} takes {what} for {award} back: {left} points left.", seen="party")
DROPS = Phrase("{who} gives up {what}: {left} points left.", seen="party")
BUYS_OFF = Phrase("{who} buys off {what} for {cost}: {left} points left.", "good", "party")
READY = Phrase("{who} is ready to play, with {left} points unspent.", "good", "party")
GRANTED = Phrase("{who} now has {points} points and {skill_points} skill points.", "good", "party")
STUDIES = Phrase("{who} learns {skill} for {cost}: {left} skill points left.", "good", "party")
REPRICED = Phrase("In this campaign, {what} now costs {cost}.")
OFFER = Phrase("For goods listed at {listed} farthings, {who} gets {price}")
EVENT = Phrase("A new event begins.", "strong", "all")
TROUBLE = Phrase("{who}'s magery: {roll} on d100, against {chance}. {verdict}.", "accent")
LOCK = Phrase("{who} may try the rank {rank} lock: {own} + {mastery} mastery = {total}.", seen="party")
