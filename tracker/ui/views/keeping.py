"""What a drawing that is kept between commands depends on."""

from msgspec.structs import replace

from tracker.core.state import Combatant


def apart_from_goes(data: Combatant) -> Combatant:
    """Equal before and after a go that changed nothing else, so that passing the go redraws little."""
    return replace(data, went=0, late=False)
