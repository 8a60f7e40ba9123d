"""Every limit on input, each far above real use. A refusal names the limit it met."""

FILE_BYTES = 32 * 2**20
UNPACKED_BYTES = 64 * 2**20  # of a workbook
SHEET_CELLS = 5_000_000
NESTING = 100  # blocks and expressions inside one another
NESTED_LOOPS = 15  # CPython compiles at most 20
NUMBER = 10**15
LIST_LENGTH = 100_000
TEXT_LENGTH = 100_000
COPIES = 1_000  # of one card
CARDS = 100_000  # in one game
SEATS = 32
STEPS = 500_000  # between two decisions
PAUSED_FRAMES = 2_000
LASTING_EFFECTS = 1_000
EXTENDS_DEPTH = 50
ALIASED_VALUES = 1_000_000  # repeated by the aliases of one YAML file
SET_UP_DECISIONS = 10_000  # that a scenario answers for itself
GIVEN_CARDS = 5_000  # in one zone of a scenario
REPORTED_FAULTS = 200
REQUEST_BYTES = 4 * 2**20  # sent to the server at once
SERVED_GAMES = 500  # that one server keeps
