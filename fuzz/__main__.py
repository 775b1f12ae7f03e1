"""`python -m fuzz TARGET [libFuzzer's flags]`. Any exception but a refusal is a find."""

import re
import sys
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["tracker"]):
    from fuzz.targets import TARGETS


def _dictionary(seeds: list[str]) -> str:
    """Whole words to put in, since a changed letter seldom gives another word that the tracker knows."""
    words = {word for seed in seeds for word in re.findall(r"[A-Za-z][\w-]{1,30}=?", seed, re.ASCII)}
    return "".join(f'"{word}"\n" {word}"\n' for word in sorted(words))


def main() -> None:
    name, *flags = sys.argv[1:]
    target, seeds = TARGETS[name]
    corpus = Path(".fuzz", name)
    corpus.mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(seeds):
        (corpus / f"seed-{number}").write_text(seed, encoding="utf-8")
    dictionary = corpus.with_suffix(".dict")
    dictionary.write_text(_dictionary(seeds), encoding="utf-8")
    arguments = [
        sys.argv[0],
        str(corpus),
        f"-max_len={max(300, *(len(seed.encode()) + 100 for seed in seeds))}",
        f"-dict={dictionary}",
        "-timeout=20",
        f"-artifact_prefix=.fuzz/{name}-",
        *flags,
    ]
    atheris.Setup(arguments, lambda data: target(data.decode(errors="replace")))
    atheris.Fuzz()


main()
