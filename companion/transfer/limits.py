"""The limits on files that come in. Each is far above a family's lifetime of games."""

#: In bytes, through the pages and the API. `companion import` takes any size.
LARGEST_EXPORT = 50_000_000
#: The most items in each list of an export. A file of `LARGEST_EXPORT` has no room for so many games.
MOST_LISTED = {"games": 200_000, "players": 100_000, "log": 120_000, "tournaments": 2_000}
#: The most players and log entries together, since a merge holds them all in memory.
MOST_IN_ROSTER = 120_000
#: The most bytes and values in one item of an export's lists. The longest game that the app allows fits.
LARGEST_PART = 4_000_000
MOST_VALUES_IN_PART = 400_000
#: What a tied phone sends at once, in bytes, and the values that it may list beside its file.
LARGEST_OFFER = 10_000_000
MOST_VALUES_IN_OFFER = 25_000
#: In bytes. This limit and those below are for score sheets in CSV files and workbooks.
LARGEST_SHEET = 5_000_000
MOST_ROWS = 50_000
MOST_COLUMNS = 1_100
#: Empty cells between filled ones count too.
MOST_CELLS = 500_000
#: The most columns under one row of names. Only games side by side, or rounds that run across, need more.
MOST_HEADINGS = 100
MOST_GAMES_IN_SHEET = 1_500
MOST_ROUNDS_IN_SHEET = 15_000
#: For the app's own spreadsheet of a history, which is quick to read and so has no limit on games or cells.
MOST_ROUNDS_IN_HISTORY = 100_000
#: In bytes. A workbook is a zip file, and could unpack to a thousand times its size.
LARGEST_UNPACKED = 6_000_000
MOST_TABS = 300
MOST_NAMES_IN_SHEET = 1_000
#: A date before this year is taken for a mistake.
FIRST_YEAR = 1900
#: The letters in the fragment of a link that shows a score. Some hundreds of rounds fit.
LONGEST_FRAGMENT = 30_000
#: In bytes, what the game in such a link may inflate to.
LARGEST_LINKED_GAME = 100_000
