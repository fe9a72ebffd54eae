"""How much may come in at once. Each is far above a family's lifetime of games."""

#: In bytes, through the pages and the API. `companion import` takes any size.
LARGEST_EXPORT = 50_000_000
LARGEST_SHEET = 5_000_000
MOST_GAMES = 50_000
MOST_NAMES = 10_000
MOST_ROWS = 50_000
MOST_COLUMNS = 1_100
MOST_ROUNDS_IN_SHEET = 100_000
MOST_NAMES_IN_SHEET = 1_000
