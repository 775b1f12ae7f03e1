"""Letters several lines high, to be read from across a table."""

import unicodedata

# Five rows of dots for each, from the top.
_DOTS = {
    "A": ".##. #..# #### #..# #..#",
    "B": "###. #..# ###. #..# ###.",
    "C": ".### #... #... #... .###",
    "D": "###. #..# #..# #..# ###.",
    "E": "### #.. ##. #.. ###",
    "F": "### #.. ##. #.. #..",
    "G": ".### #... #.## #..# .###",
    "H": "#..# #..# #### #..# #..#",
    "I": "### .#. .#. .#. ###",
    "J": "..# ..# ..# #.# .#.",
    "K": "#..# #.#. ##.. #.#. #..#",
    "L": "#.. #.. #.. #.. ###",
    "M": "#...# ##.## #.#.# #...# #...#",
    "N": "#..# ##.# #.## #..# #..#",
    "O": ".##. #..# #..# #..# .##.",
    "P": "###. #..# ###. #... #...",
    "Q": ".##. #..# #..# #.#. .#.#",
    "R": "###. #..# ###. #.#. #..#",
    "S": ".### #... .##. ...# ###.",
    "T": "### .#. .#. .#. .#.",
    "U": "#..# #..# #..# #..# .##.",
    "V": "#...# #...# #...# .#.#. ..#..",
    "W": "#...# #...# #.#.# ##.## #...#",
    "X": "#.# #.# .#. #.# #.#",
    "Y": "#.# #.# .#. .#. .#.",
    "Z": "### ..# .#. #.. ###",
    "0": "### #.# #.# #.# ###",
    "1": ".#. ##. .#. .#. ###",
    "2": "##. ..# .#. #.. ###",
    "3": "##. ..# .#. ..# ##.",
    "4": "#.# #.# ### ..# ..#",
    "5": "### #.. ##. ..# ##.",
    "6": ".## #.. ### #.# ###",
    "7": "### ..# .#. .#. .#.",
    "8": "### #.# ### #.# ###",
    "9": "### #.# ### ..# ##.",
    " ": ". . . . .",
    "'": "# # . . .",
    "’": "# # . . .",
    "-": ".. .. ## .. ..",
    ".": ". . . . #",
    ",": ". . . # #",
}
_HALVES = {"##": "█", "#.": "▀", ".#": "▄", "..": " "}


def large(text: str, width: int, height: int) -> list[str]:
    """As large as fits. Nothing if it does not fit at all, or has a letter that there are no dots for."""
    letters = [one for one in unicodedata.normalize("NFD", text.upper()) if not unicodedata.combining(one)]
    if not letters or any(letter not in _DOTS for letter in letters):
        return []
    rows = [".".join(parts) for parts in zip(*(_DOTS[letter].split() for letter in letters), strict=True)]
    # A dot is one column wide and half a line high, times the scale.
    scale = min(width // len(rows[0]), 2 * height // len(rows))
    dots = ["".join(dot * scale for dot in row) for row in rows for _ in range(scale)]
    if len(dots) % 2:
        dots.insert(0, "." * len(dots[0]))
    return [
        "".join(_HALVES[upper + lower] for upper, lower in zip(top, bottom, strict=True))
        for top, bottom in zip(dots[::2], dots[1::2], strict=True)
    ]
