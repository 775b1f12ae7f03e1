"""`python -m fuzz TARGET [libFuzzer's flags]`. Any exception but a refusal is a find."""

import sys
from collections.abc import Callable
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["tracker"]):
    from fuzz import commands, corrections, imports, phones

TARGETS: dict[str, tuple[Callable[[str], None], list[str]]] = {
    "commands": (commands.lines, commands.SEEDS),
    "fifth-edition": (commands.lines, commands.FIFTH_SEEDS),
    "actions": (commands.action, commands.ACTION_SEEDS),
    "dice": (commands.dice, commands.DICE_SEEDS),
    "corrections": (corrections.correct, corrections.SEEDS),
    "phones": (phones.messages, phones.SEEDS),
    "imports": (imports.text, imports.OLD_SCHOOL_SEEDS),
    "stat-blocks": (imports.text, imports.BLOCK_SEEDS),
    "records": (imports.text, imports.RECORD_SEEDS),
    "workbooks": (imports.workbook, imports.WORKBOOK_SEEDS),
}


def main() -> None:
    name, *flags = sys.argv[1:]
    target, seeds = TARGETS[name]
    corpus = Path(".fuzz", name)
    corpus.mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(seeds):
        (corpus / f"seed-{number}").write_text(seed, encoding="utf-8")
    arguments = [
        sys.argv[0],
        str(corpus),
        f"-max_len={max(300, *(len(seed.encode()) + 100 for seed in seeds))}",
        "-timeout=20",
        f"-artifact_prefix=.fuzz/{name}-",
        *flags,
    ]
    atheris.Setup(arguments, lambda data: target(data.decode(errors="replace")))
    atheris.Fuzz()


main()
