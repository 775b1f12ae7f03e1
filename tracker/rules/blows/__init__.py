"""Weapons, strikes and defences, for any game that requires `ruleset.BLOWS`."""
