"""The games that the benchmark plays."""

from pathlib import Path

from tracker.session.session import Session, fresh_history
from tracker.storage.folder import Folder

PERILS = (
    "injure all broken-ribs",
    "injure all damaged-eyesight",
    "poison all slow dexterity=1d4 onset=1d for=1w",
    "illness all ague charisma=1 every=3d mod=-5",
    "drain all charisma 6",
    "damage all 21",
)


def in_memory(saves: Path) -> Session:
    return Session(Folder(str(saves)), fresh_history(), use_library=False, seed=1)


def under_way(saves: Path, combatants: int, commands: int, party: int = 5) -> Session:
    """A fight. Its first row, Ann, has the points to take any number of hits."""
    session = in_memory(saves)
    session.run("add Ann pc hp=900000 warrior=3 init=9 abilities=dodge:2,strong-blow weapons=melee:1d8")
    session.run(f"add {party - 1} Hero pc hp=5000 level=3 init=5 abilities=dodge")
    session.run(f"add {combatants - party} Goblin hp=5000 level=1 init=2 weapons=small:1d6")
    session.run("start")
    for step in range(commands - 4):
        goblin = f"Goblin {step // 4 % (combatants - party) + 1}"
        session.run(
            (f"damage {goblin} 1d6", "next", f"condition {goblin} prone 2", f"heal {goblin} 2")[step % 4]
        )
    return session


def fight(saves: Path, name: str, combatants: int, commands: int, party: int = 5) -> None:
    """Writes a fight under way."""
    session = under_way(saves, combatants, commands, party)
    session.history.copy_to(session.folder.game(name))


def mob(saves: Path, name: str) -> None:
    """Writes a fight in which eight goblins are about to go."""
    session = in_memory(saves)
    for line in (
        "add 4 Hero pc hp=90000 level=3 init=5",
        "add 8 Goblin hp=5 level=1 init=2",
        "action gob* blade hit=1 damage=1d6:slashing",
        "start",
        "next group",
    ):
        session.run(line)
    session.history.copy_to(session.folder.game(name))


def in_peril(saves: Path, daily_saves: bool) -> Session:
    session = in_memory(saves)
    for line in (
        "option rolls=auto",
        "add 12 Hero pc hp=20 level=3",
        *PERILS,
        *(["insanity all addiction"] if daily_saves else []),
    ):
        session.run(line)
    return session
