"""The tracker's own two themes, and Textual's, adjusted so that every tone can be read."""

from textual.color import Color
from textual.theme import BUILTIN_THEMES, Theme

# The dark shades are nearly grey, so that a terminal with 256 colours shows them as greys.
DARK = Theme(
    "tracker-dark",
    primary="#505664",
    accent="#f0b860",
    foreground="#d9dce3",
    background="#16171c",
    surface="#1f2128",
    panel="#2b2e37",
    success="#8fce7a",
    warning="#e9a06b",
    error="#f78585",
    secondary="#78b8e8",
    variables={
        "dim": "#9ea5b5",
        "faint": "#666d7e",
        "ally": "#72d0c0",
        "foe": "#d996c8",
        "strong": "#ffffff",
        "up": "#3e3831",
    },
)
LIGHT = Theme(
    "tracker-light",
    primary="#aaa391",
    accent="#8a5200",
    foreground="#2b2d33",
    background="#faf7f0",
    surface="#efeadd",
    panel="#e6dfcc",
    success="#286a24",
    warning="#9c430c",
    error="#b82030",
    secondary="#195ca0",
    dark=False,
    variables={
        "dim": "#625e54",
        "faint": "#9d9684",
        "ally": "#0b6860",
        "foe": "#8e3480",
        "strong": "#000000",
        "up": "#fbe9bd",
    },
)
_OWN = {"dark": DARK, "light": LIGHT}
# The ANSI themes leave their colours to the terminal, so their contrast cannot be known.
NAMES = (*_OWN, *sorted(name for name in BUILTIN_THEMES if "ansi" not in name))

_USED = (
    "primary",
    "secondary",
    "accent",
    "foreground",
    "background",
    "surface",
    "panel",
    "success",
    "warning",
    "error",
)

LEAST_CONTRAST = 4.5
"""For text, by WCAG 2's measure."""
_LEAST_FOR_LINES = 2.0


def _luminance(colour: Color) -> float:
    red, green, blue = (
        part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in colour.normalized
    )
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)


def contrast(one: Color, other: Color) -> float:
    darker, lighter = sorted((_luminance(one), _luminance(other)))
    return (lighter + 0.05) / (darker + 0.05)


def _legible(theme: Theme) -> Theme:
    """Its hues, each moved towards white or black until it can be read on every shade of the screen."""
    given = theme.to_color_system().generate()
    ground, extreme = Color.parse(given["background"]), Color.parse("white" if theme.dark else "black")
    text, accent = Color.parse(given["foreground"]), Color.parse(given["accent"])
    surface, selected, up = (
        ground.blend(extreme, 0.04),
        ground.blend(extreme, 0.1),
        ground.blend(accent, 0.18),
    )

    def readable(colour: Color | str, least: float = LEAST_CONTRAST) -> str:
        start = Color.parse(given[colour]) if isinstance(colour, str) else colour
        steps = (start.blend(extreme, step / 20) for step in range(20))
        fitting = (
            one for one in steps if all(contrast(one, shade) >= least for shade in (ground, selected, up))
        )
        return next(fitting, extreme).hex

    faint = readable(ground.blend(text, 0.25), _LEAST_FOR_LINES)
    return Theme(
        f"tracker-{theme.name}",
        primary=faint,
        accent=readable(accent),
        foreground=readable(text, 7),
        background=ground.hex,
        surface=surface.hex,
        panel=selected.hex,
        success=readable("success"),
        warning=readable("warning"),
        error=readable("error"),
        secondary=readable("primary"),
        dark=theme.dark,
        variables={
            "dim": readable(ground.blend(text, 0.6)),
            "faint": faint,
            # Few themes have hues to spare for the sides, so these two keep their own.
            "ally": readable(Color.parse((DARK if theme.dark else LIGHT).variables["ally"])),
            "foe": readable(Color.parse((DARK if theme.dark else LIGHT).variables["foe"])),
            "strong": extreme.hex,
            "up": up.hex,
        },
    )


def named(name: str) -> Theme:
    return _OWN.get(name) or _legible(BUILTIN_THEMES[name])


def variables(theme: Theme) -> dict[str, str]:
    """Those that the stylesheet uses. Textual would work out every shade of each as well."""
    return {name: getattr(theme, name) for name in _USED} | theme.variables
