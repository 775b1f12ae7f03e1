"""The tracker's own two themes."""

from textual.theme import Theme

DARK = Theme(
    "tracker-dark",
    primary="#4d5568",
    accent="#f0b860",
    foreground="#d9dce3",
    background="#15171e",
    surface="#1e212b",
    panel="#2a2f3d",
    success="#8fce7a",
    warning="#e9a06b",
    error="#f47c7c",
    secondary="#78b8e8",
    variables={
        "dim": "#8d95a8",
        "faint": "#59627a",
        "ally": "#72d0c0",
        "foe": "#d996c8",
        "strong": "#ffffff",
        "up": "#3a3020",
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
    success="#2c7228",
    warning="#a84a10",
    error="#b82030",
    secondary="#1c62a8",
    dark=False,
    variables={
        "dim": "#666258",
        "faint": "#9d9684",
        "ally": "#0d7168",
        "foe": "#8e3480",
        "strong": "#000000",
        "up": "#fbe9bd",
    },
)
