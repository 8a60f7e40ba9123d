"""Every limit on input, each far above real use. Input that goes past one stops with an error that
gives the limit.
"""

# `make docs` lists these in the manual, each with the comment above it.

# ---- Files

# Bytes in a script, table, scenario, sheet, save or picture.
FILE_BYTES = 32 * 2**20
# Files and folders under a folder that is searched. Hidden ones are skipped.
FOLDER_ENTRIES = 250_000
# Accents on one letter. Unicode's normal forms take time in the square of their number.
STACKED_ACCENTS = 100
# Blocks, expressions or YAML collections inside one another. In a script, each `else if` and each
# operator of a chain such as `a + b + c` is a level.
NESTING = 100
# Errors reported for one game, and warnings likewise.
REPORTED_FAULTS = 200
# Pixels in all the pictures of cards that are made at once.
RENDERED_PIXELS = 2 * 10**9

# ---- Scripts
# A script cannot reach Python, files or the network; only a Python plugin is trusted code. A file
# is read from the top, so a limit that is met late in a large one is reported only then. Limits on
# a whole game, such as `CARDS`, wait for all of it.

# Characters in one `.tale` file.
SCRIPT_LENGTH = 4 * 2**20
# Loops inside one another. CPython compiles at most 20.
NESTED_LOOPS = 15
# Rulesets in a chain of `extends`. A circle is an error that lists its rulesets.
EXTENDS_DEPTH = 50
# Players, and `seat` declarations likewise.
SEATS = 32
# Cards in one game, those made in play included.
CARDS = 100_000
# Copies of one card. `core.tale` states it again, as the bounds of `copies`.
COPIES = 1_000
# Abilities and rules on one card, with its amendments.
CARD_LINES = 500
# Each of fields, abilities, kinds, enums, phases, checks and parts of a board. Every card or turn
# pays for these.
DECLARATIONS = 500
# The highest number of a `numbered` ability.
ABILITY_NUMBER = 1_000
# Numbers that all the cards answer to, where `1..6` is six.
CARD_NUMBERS = 1_000_000
# Parameters of one action or value.
PARAMETERS = 100
# Names, numbers and operators that long defaults of parameters copy into their callers.
DEFAULT_PARTS = 100_000

# ---- Play

# The size of a number. Passing it is an error at the line whose arithmetic did so.
NUMBER = 10**15
# Items in a list.
LIST_LENGTH = 100_000
# Characters in a text, a line of the log, or a script in the workbench.
TEXT_LENGTH = 100_000
# Choices in one decision.
CHOICES = 100_000
# Sets of items that one line of an `ask` tests with a condition on the whole set.
COMBINATIONS = 20_000
# Calls that wait on one decision. Running calls stop at Python's own limit on depth, usually 1,000.
PAUSED_FRAMES = 2_000
# Lasting and delayed effects at one time.
LASTING_EFFECTS = 1_000
# Decisions that `resample` may play in its search for one imagined game.
REPLAYED_DECISIONS = 2_000
# Times that it may also play the whole stretch since the first secret.
REPLAYS = 40

# ---- Endless loops
# Recursion, triggers that feed each other, modifiers that read each other, and turns in which
# nobody is asked anything all pass `check`. They stop the game, with the rules and lines that were
# running, innermost first.

# Steps between two decisions. A step is a round of a loop, a call, or a few items of a list.
STEPS = 500_000
# Seconds of CPU between two decisions, for a loop whose steps are slow. Time in a Python plugin
# does not count.
SECONDS = 3
# Tests of whether an ability is possible that may run past those two limits, and be taken on trust,
# between two decisions.
ABANDONED_TESTS = 8
# Steps that one call of a plugin's `async` hook awaits. It keeps a copy of the game for each.
AWAITS = 5_000
# Seconds of CPU between two of those.
HOOK_SECONDS = 5
# Decisions in a row with no person asked, in `play`, `serve`, `simulate` and `rate`.
BOT_DECISIONS = 100_000
# Seconds of CPU that a bot spends looking for a way out of a loop of questions.
LOOP_SECONDS = 3

# ---- Tables, scenarios, spreadsheets and saves

# Values repeated by the aliases and `<<` of one YAML file, or one for each of its characters if
# that is more. The text that they repeat counts against `FILE_BYTES`.
ALIASED_VALUES = 1_000_000
# Cards given to one zone of a scenario.
GIVEN_CARDS = 5_000
# Set-up decisions that a scenario answers for itself.
SET_UP_DECISIONS = 10_000
# Characters in the name that a person gives.
NAME_LENGTH = 24
# Rows that hold something, in one file of cards.
SHEET_ROWS = 100_000
# Columns in a sheet.
SHEET_COLUMNS = 16_384
# Cells in a spreadsheet. In a workbook, each value and style counts too.
SHEET_CELLS = 5_000_000
# Bytes in a workbook or a ZIP once unpacked, and of the text in a workbook's cells.
UNPACKED_BYTES = 64 * 2**20
# Lists and mappings in a save. One takes 40 times its bytes in memory.
SAVED_LISTS = 4_000_000

# ---- The server

# Bytes in one request to `talespin serve`.
REQUEST_BYTES = 4 * 2**20
# Games that one server keeps.
SERVED_GAMES = 500
# Sets in the workbench.
SERVED_SETS = 200
# Deleted sets that can still be restored.
DELETED_SETS = 20
# Characters in a set's name.
SET_NAME_LENGTH = 60
# Bytes in one upload to the workbench.
UPLOAD_BYTES = 64 * 2**20
# Files in an uploaded ZIP.
UPLOADED_FILES = 1_000
# Bytes in all the pictures of one set, so that its ZIP can be uploaded again.
SET_PICTURE_BYTES = 60 * 2**20
# Cards that one trial game brings into play.
TRIED_CARDS = 20
# Seconds for one rating in the workbench.
RATING_SECONDS = 3_600
# Ratings that a set keeps. The oldest go first.
KEPT_RATINGS = 50
