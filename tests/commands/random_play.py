"""Random commands of both games, made from the table of verbs so that a new verb is played too."""

from tests.cast import CAST
from tracker.commands import registry as verbs
from tracker.commands.completion import suggestions
from tracker.commands.verb import NAMING, CompletionContext
from tracker.core.text import quoted
from tracker.library.catalog import build_catalog
from tracker.registry import REGISTRY

ERRANDS = {"The library, files and games"}
NOT_PLAYED = {"pack", "enlist", "print", "quit", "undo", "redo", "amend", "retract"}
OFTEN = [
    "start",
    "next",
    "next",
    "next",
    "answer",
    "answer",
    "answer",
    "end",
    "damage",
    "damage",
    "heal",
    "rest",
    "wait",
    "strike",
]
NAMES = [
    verb.name
    for verb in verbs.all_verbs(REGISTRY.in_play())
    if verb.group not in ERRANDS and verb.name not in NOT_PLAYED
]
SAMPLES = {
    "N": ["0", "1", "2", "3", "7", "14", "1d6"],
    "±N": ["-5", "-1", "0", "2", "9"],
    "TIME": ["0s", "5s", "2r", "1m", "10m", "1h", "1d4d", "1mo"],
    "N|TIME": ["1", "3", "1m"],
    "FACE…": ["1", "2 3"],
}
TEXTS = ["x", "[b]x", "é 😀", "1"]
OPENING = (*CAST, "create Sefa specialist=1 mage=1", "create Wynn rules=dominion", "add Pim pc")


def command(tx, random):
    verb = verbs.find(tx.rules, random.choice(OFTEN if random.random() < 0.4 else NAMES))
    values, words = {}, [verb.name]

    def value(kind, suggested):
        pool = suggested or SAMPLES.get(kind.hint, TEXTS)
        return quoted(random.choice(pool) + "2" * pool[0].endswith(":"))

    for param in verb.params:
        if not param.required and random.random() < (0.5 if param.style == "word" else 0.85):
            continue
        text = value(param.kind, suggestions(CompletionContext(tx, build_catalog, values), param))
        if param.name == "who" and param.kind in NAMING:
            values["who"] = [who for who in tx.everyone if quoted(str(who)) == text]
        words.append(f"{param.label}={text}" if param.style == "key" else text)
    keys = verb.keys(CompletionContext(tx, build_catalog, values)) if verb.keys else []
    for key in random.sample(keys, min(len(keys), random.randint(1, 2))):
        words.append(f"{key.name}={value(key.kind, key.kind.choices)}")
    return " ".join(words)
