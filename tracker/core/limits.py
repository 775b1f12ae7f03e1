"""The most that the tracker takes. Each is well above real use, and anything past it is refused."""

COMBATANTS = 2_000
DICE = 1_000
SIDES = 1_000
NUMBER = 1_000_000
LEVEL = 100
PURCHASES = 99
NAME = 60
TEXT = 4_000
LINE = 10_000
LIST = 200
YEARS = 100
DICE_PER_COMMAND = 200_000
DUE_PER_COMMAND = 100_000
FILE_BYTES = 20 * 2**20
NESTING = 50
