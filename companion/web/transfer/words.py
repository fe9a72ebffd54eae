"""Registers the sentences that say why a file cannot come in, and the questions about a score sheet."""

from collections.abc import Mapping
from typing import cast

from companion.rules.problems import Impossible
from companion.store.log.versions import VersionProblem
from companion.transfer.problems import ExportProblem, SheetProblem
from companion.web.shared.games.titles import game_title
from companion.web.shared.languages import N_, _
from companion.web.shared.wording.problems import Sentence, explain, word_problems


def _because(text: str) -> Sentence:
    """Make a sentence that names a place in the file with `text`, and then gives the rules' own reason."""

    def sentence(facts: Mapping[str, object]) -> str:
        cause = explain(cast(Impossible, facts["cause"]), cast(Mapping[str, str], facts.get("sides")))
        return f"{_(text) % facts} {cause}"

    return sentence


def _other_game(facts: Mapping[str, object]) -> str:
    game = game_title(str(facts["game"]))
    return _("Row %(row)s says that this is a sheet of %(game)s. Choose that game.", row=facts["row"], game=game)


word_problems(
    {
        ExportProblem.NOT_JSON: N_("The file is cut short or damaged at line %(line)s. Export it again."),
        ExportProblem.LIST_TOO_LONG: N_(
            "The file has more than %(most)s entries in “%(path)s”. Whoever runs this site can still import it."
        ),
        ExportProblem.PART_TOO_LARGE: N_(
            "One entry in the file is too large. Whoever runs this site can still import it."
        ),
        ExportProblem.NOT_AN_EXPORT: N_(
            "This is not the export of a circle. A spreadsheet comes in as a paper sheet, with the name of its game."
        ),
        ExportProblem.NEWER_FORMAT: N_(
            "The file comes from a newer release (format %(found)s; this one reads up to %(known)s). Update the app."
        ),
        ExportProblem.BAD_SHAPE: N_("In the file, “%(path)s” is missing, unknown or of the wrong kind."),
        ExportProblem.ID_TWICE: N_("In the file, “%(path)s” repeats an id."),
        ExportProblem.UNKNOWN_PLAYER: N_("In the file, “%(path)s” refers to someone who is not among its players."),
        ExportProblem.BAD_NAME: _because(N_("In the file, “%(path)s” cannot be used.")),
        ExportProblem.BAD_CHANGE: _because(N_("Change %(change)s of game %(game)s in the file cannot have happened.")),
        ExportProblem.BAD_TOURNAMENT_CHANGE: N_(
            "Change %(change)s of tournament %(number)s in the file cannot have happened, or has been altered."
        ),
        ExportProblem.ALTERED_CHANGE: N_(
            "Change %(change)s of game %(game)s has been altered in the file: another change has the same id. "
            "Export it again, or import it as a circle of its own."
        ),
        VersionProblem.VERSIONS_CHANGED: N_("The game has changed since you looked. Choose again."),
        ExportProblem.TOO_MUCH_REPLAY: N_(
            "By game %(game)s, the file has more corrections than can be checked here. Only whoever runs a site on "
            "a computer can bring it in."
        ),
        ExportProblem.TOO_MANY_VERSIONS: N_(
            "“%(text)s” would have %(count)s versions, and at most %(most)s are kept together. "
            "It stays whole in the copy that it comes from."
        ),
        ExportProblem.VERSIONS_TOO_LARGE: N_(
            "The versions of “%(text)s” would take more than %(megabytes)s MB together. "
            "It stays whole in the copy that it comes from."
        ),
        SheetProblem.EMPTY_FILE: N_("There is nothing to read: the file or the box is empty."),
        SheetProblem.FILE_TOO_LARGE: N_("The file is larger than %(megabytes)s MB."),
        SheetProblem.WORKBOOK: N_(
            "This workbook cannot be opened. Save it as .xlsx or CSV, or copy and paste its cells."
        ),
        SheetProblem.NOT_TEXT: N_("This is not a text file. Save the sheet as CSV, or copy and paste its cells."),
        SheetProblem.OPEN_QUOTE: N_("Row %(row)s opens a quotation mark that is never closed."),
        SheetProblem.SHEET_TOO_LARGE: N_("A sheet has at most %(rows)s rows and %(columns)s columns."),
        SheetProblem.TOO_MANY_NAMES: N_("A sheet names at most %(most)s players."),
        SheetProblem.TOO_MANY_ROUNDS: N_("A sheet holds at most %(most)s rounds in all. Bring it in part by part."),
        SheetProblem.NO_NAMES: N_(
            "There is no row of names above the scores. Give each player a column, with their name at the top."
        ),
        SheetProblem.NO_ROUNDS: N_("There are no rounds below the names."),
        SheetProblem.NAMELESS_COLUMN: N_("Row %(row)s has “%(text)s” in a column with no name at the top."),
        SheetProblem.BLANK_SCORE: N_(
            "Row %(row)s has nothing for %(name)s. Write 0 for no points, or a dash for sitting out."
        ),
        SheetProblem.NOT_A_SCORE: N_(
            "Row %(row)s has “%(text)s” for %(name)s. Write a whole number from %(least)s to %(most)s, or a dash."
        ),
        SheetProblem.RUNNING_TOTAL_FALLS: N_(
            "In row %(row)s, the figure for %(name)s goes down from %(before)s to %(after)s, "
            "which a running total cannot."
        ),
        SheetProblem.WRONG_TOTAL: N_(
            "Row %(row)s gives %(name)s a total of %(written)s, but the rounds come to %(total)s."
        ),
        SheetProblem.ROUND_AFTER_TOTALS: N_(
            "Row %(row)s comes after the totals. If it starts another game, put the names above it."
        ),
        SheetProblem.BAD_CELL: N_("Row %(row)s has “%(text)s” where it does not belong."),
        SheetProblem.BAD_ROW: _because(N_("Row %(row)s cannot be used.")),
        SheetProblem.OTHER_GAME: _other_game,
        SheetProblem.UNCLEAR_DATE: N_("Row %(row)s has the date “%(text)s”. Write it year first, as in 2024-12-31."),
        SheetProblem.BAD_DATE: N_("The day of a game lies between the year %(year)s and today."),
        SheetProblem.TOO_MANY_CELLS: N_("A sheet has at most %(most)s cells. Bring it in part by part."),
        SheetProblem.TOO_MANY_HEADINGS: N_(
            "Row %(row)s heads more than %(most)s columns, which is too many for one table."
        ),
        SheetProblem.TOO_MANY_GAMES_IN_SHEET: N_("A sheet holds at most %(most)s games. Bring it in part by part."),
        SheetProblem.WORKBOOK_TOO_LARGE: N_(
            "This workbook is too large, or has more than %(tabs)s tabs. Save it as CSV, or split it."
        ),
        SheetProblem.NEEDS_A_NAME: N_("In row %(row)s, column %(column)s needs a name."),
        SheetProblem.BAD_ANSWER: N_("“%(text)s” is not one of the choices for this sheet."),
        SheetProblem.ALL_LEFT_OUT: N_("Every game was left out, so there is nothing to add."),
        SheetProblem.LIST_BESIDE: N_(
            "From column %(column)s on, a list of players stands beside the scores. "
            "If it is the standings, write “Standings” above it. If it is a game, move it below."
        ),
        SheetProblem.ONE_GAME_OR_MORE: N_("Does a new game start at row %(row)s, and at every break like it?"),
        SheetProblem.ONE_GAME_OR_BESIDE: N_("Row %(row)s has a gap between its names. Does a new game start there?"),
        SheetProblem.ROUNDS_OR_GAMES: N_("From row %(row)s on, is each row a round, or the totals of a whole game?"),
        SheetProblem.NUMBERS_OR_PLAYER: N_("The column “%(text)s” seems to count rather than score. What is it?"),
        SheetProblem.WHICH_NAMES: N_("Are the players’ names in row %(row)s or in row %(other)s?"),
        SheetProblem.DAY_OR_MONTH: N_("In “%(text)s”, does the day or the month come first?"),
        SheetProblem.WHO_WON: N_("The lowest total is that of %(name)s, who missed the last round. Who won?"),
        SheetProblem.WHO_WON_OF_FEW: N_(
            "The lowest total is that of %(name)s, who played half the rounds at most. Who won?"
        ),
        SheetProblem.UNUSUAL_ROUNDS: N_(
            "In %(odd)s of %(rounds)s rounds there is not exactly one 0. Are the rows and columns read rightly? "
            "Games side by side need an empty column between them."
        ),
        SheetProblem.WORDS_OR_GAMES: N_("The first column has words such as “%(text)s”. Do they tell the games apart?"),
        SheetProblem.ROUND_OR_NOT: N_("What are the figures for “%(text)s”?"),
        SheetProblem.GAME_OR_SUMMARY: N_("The table at row %(row)s seems to sum up other games. Leave it out?"),
        SheetProblem.WHICH_TOTAL_WINS: N_("Which total wins this game?"),
        SheetProblem.TOTALS_OR_ROUND_ACROSS: N_("Is the last column the totals, or the last round?"),
        SheetProblem.POINTS_OR_RUNNING: N_("Are these running totals, or the points of each round?"),
        SheetProblem.ROUNDS_OR_PLAYER: N_("The column “%(text)s” counts 1, 2, 3. Is it a player?"),
        SheetProblem.TOTALS_OR_ROUND: N_("Is row %(row)s the totals, or the last round?"),
    }
)
