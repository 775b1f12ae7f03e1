"""The wording of a Dominion character's making and growth."""

from tracker.api import Phrase

CREATED = Phrase(
    "{who} starts with {points} points, {skill_points} skill points and {money} farthings.", seen="party"
)
BUYS = Phrase("{who} buys {what} for {cost}{traded}: {left} left.", "good", "party")
SUFFERS = Phrase("{who} takes {what} for {award} back: {left} left.", seen="party")
UNPAID = Phrase("Only one disadvantage gives points, or two that total 10 at most.", "warn")
DROPS = Phrase("{who} gives up {what}: {left} left.", seen="party")
BUYS_OFF = Phrase("{who} buys off {what} for {cost}: {left} left.", "good", "party")
READY = Phrase("{who} is ready to play, with {left} unspent.", "good", "party")
ALREADY_READY = Phrase("{who} is already in play.", "dim")
UNFINISHED = Phrase("{who} {lacks}.", "warn")
TRIGGER = Phrase("{who} goes berserk at this: {trigger}")
CANNOT_LEARN = Phrase("{who} can't learn, and gains nothing.", "dim")
GRANTED = Phrase("{who} now has {points} and {skill_points}.", "good", "party")
STUDIES = Phrase("{who} learns {skill} for {cost}: {left} left.", "good", "party")
REPRICED = Phrase("In this campaign, {what} now costs {cost}.")
OFFER = Phrase("For goods listed at {listed}, {who} gets {part}: {price}")
EVENT = Phrase("A new event begins.", "strong", "all")
OWN_HEALTH = Phrase("{who}'s {points} borrowed health is now their own.", "dim", "party")
TROUBLE = Phrase("{who}'s magery: {roll} on d100, against {chance}. {verdict}.", "accent")
LOCK = Phrase("{who} may try the rank {rank} lock: {own} + {mastery} mastery = {total}.", seen="party")
