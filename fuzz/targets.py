"""Each target by name, with the texts that it starts from."""

from collections.abc import Callable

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
