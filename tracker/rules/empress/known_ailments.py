"""Poisons and illnesses by name: a few examples, and each one that the GM has spelled out in this game."""

from typing import TypeVar

from msgspec import json

from tracker.api import Transaction
from tracker.rules.empress.causes import Exposure, Poisoning

A = TypeVar("A", Poisoning, Exposure)

EXAMPLES: tuple[Poisoning | Exposure, ...] = (
    Poisoning("nightshade", {"dexterity": "2d4"}, "1m", "1h", "incapacitated"),
    Poisoning("widows-kiss", {"toughness": "1d6", "agility": "1d4"}, "3r", "2t"),
    Poisoning("kings-mercy", {"toughness": "3d6"}, "1t", "1h", "dead"),
    Poisoning("dreamleaf", {"perception": "1d6", "nerve": "1d3"}, "5m", "2h", drug=True),
    Exposure("head-cold", {"perception": "1", "charisma": "1"}, period="1d4d"),
    Exposure("marsh-fever", {"toughness": "1d3", "intellect": "1"}, every="1d"),
    Exposure("grey-lung", {"toughness": "1d4"}),
)


def known(tx: Transaction, sort: type[A]) -> dict[str, A]:
    prefix = f"{sort.__struct_config__.tag}:"
    named: list[A] = [
        json.decode(text, type=sort) for key, text in tx.game.campaign_data.items() if key.startswith(prefix)
    ]
    return {one.name: one for one in (*EXAMPLES, *named) if isinstance(one, sort)}


def remember(tx: Transaction, ailment: Poisoning | Exposure) -> None:
    key = f"{ailment.__struct_config__.tag}:{ailment.name}"
    tx.update(campaign_data={**tx.game.campaign_data, key: json.encode(ailment).decode()})
