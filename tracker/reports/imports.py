"""What an import took, guessed and skipped."""

from collections.abc import Sequence

from tracker.core.text import counted
from tracker.library.importing import Report
from tracker.reports import sheets


def headline(report: Report) -> str:
    guesses, took = (
        counted(len(report.guesses), "guess", "guesses"),
        counted(len(report.creatures), "creature"),
    )
    return f"Took {took}, with {guesses}; skipped {len(report.skipped)}."


def details(report: Report, replaced: Sequence[str] = ()) -> list[str]:
    parts = {
        "Skipped": map(str, report.skipped),
        "Replaced, with new values": replaced,
        "Guessed": map(str, report.guesses),
        "Renamed, to be easy to target": map(str, report.renamed),
        "Took": (f"{creature.name}: {sheets.in_brief(creature)}" for creature in report.creatures),
    }
    lines: list[str] = []
    for heading, items in parts.items():
        if indented := [f"  {item}" for item in items]:
            lines += [heading, *indented]
    return lines
