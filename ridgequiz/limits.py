"""The sizes past which input is refused at once."""

ANSWER_CHARACTERS = 2_000
NESTED_BRACKETS = 30
DIGITS = 200
PREDICTORS = 20
DATA_ROWS = 100_000
PROBLEMS_A_SHEET = 500
STUDENTS = 50_000
TABLE_BYTES = 100 * 10**6
WORKSHEET_CELLS = 5 * 10**6  # in the rectangle round all that is filled in
BANK_BYTES = 5 * 10**6
