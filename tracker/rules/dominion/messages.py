"""The wording of Dominion's events."""

from tracker.api import Phrase

HURT = Phrase(
    "{who} takes {call}{working}: {changes}.", seen="party", outline="{who} is hit.", tail=": {changes}."
)
FELLED = Phrase(
    "{who} takes {call}{working}: {changes}, {state}.",
    "bad",
    "party",
    "{who} is down.",
    tail=": {changes}, {state}.",
)
HEALED = Phrase("{who} heals {amount}{working}: health {before} → {after}{state}.", "good", "party")
PROVOKED = Phrase(
    "{who} is a berserker{trigger}, and has been wounded: `rage`, if that sets them off.", "accent"
)
WEARS = Phrase("{who} puts on the {armor}.", seen="party")
NOW_WORSE = Phrase("{who} is {state}.", "bad", "party", "{who} is down.")
NOW_BETTER = Phrase("{who} is {state}.", "good", "party")
KNOCKED_OUT = Phrase("{who} is knocked out for {time}.", "bad", "party", "{who} is down.")
UNTRAINED_ARMOR = Phrase("{who} wears force {armor} armour without the ability for it.", "warn")
BURNS = Phrase("{who} has carried {metal} for ten minutes, and feels heavily wounded.", "warn", "party")

BEGINS = Phrase(
    "{who} begins {treatment} on {patients}: {length}.", seen="party", outline="{who} tends {patients}."
)
FINISHES = Phrase("{who} finishes {treatment} on {patient}.", "good", "party")
SUPPLIES = Phrase("{who}'s {kind} supplies: {before} → {after}.", "dim", "party")
QUICK_POISON = Phrase("{who} has a quick poison at work: {time} to treat it.", "bad", "party")
GIVES = Phrase("{who} pays {cost} health to heal {patient}: {before} → {after}.", seen="party", routine=True)
SHAPED = Phrase(
    "{who} gains {gain} permanent health ({working}), and now has {maximum}.",
    "accent",
    outline="{who} grows stronger.",
)
