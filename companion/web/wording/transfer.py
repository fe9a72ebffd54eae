"""What is said about a file that cannot come in."""

from collections.abc import Mapping
from typing import cast

from companion.rules.problems import Impossible
from companion.store.transfer.problems import ExportProblem, SheetProblem
from companion.web.languages import N_, _
from companion.web.wording.games import game_title
from companion.web.wording.problems import Sentence, explain, word_problems


def _because(text: str) -> Sentence:
    """A place in the file, followed by the rules' own reason."""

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
        ExportProblem.SAME_PLAYER_HERE: N_(
            "Two players of game %(game)s in the file would both be “%(text)s” in this circle. "
            "Rename that player here, or import into a new circle."
        ),
        ExportProblem.TOO_MUCH_REPLAY: N_(
            "By game %(game)s, the file has more corrections than can be checked here. Whoever runs the server can "
            "bring it in with “companion import”."
        ),
        ExportProblem.TOO_MANY_GAMES: N_("A file holds at most %(most)s games."),
        SheetProblem.EMPTY_FILE: N_("There is nothing to read: the file or the box is empty."),
        SheetProblem.FILE_TOO_LARGE: N_("The file is larger than %(megabytes)s MB."),
        SheetProblem.WORKBOOK: N_("This is a workbook, not a CSV file. Save it as CSV, or copy and paste its cells."),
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
            "Row %(row)s has “%(text)s” for %(name)s. Write a whole number from 0 to %(most)s, or a dash."
        ),
        SheetProblem.RUNNING_TOTAL_FALLS: N_(
            "In row %(row)s, %(name)s goes down from %(before)s to %(after)s, which a running total cannot."
        ),
        SheetProblem.WRONG_TOTAL: N_(
            "Row %(row)s gives %(name)s a total of %(written)s, but the rounds come to %(total)s."
        ),
        SheetProblem.ROUND_AFTER_TOTALS: N_("Row %(row)s comes after the totals. Bring in one game at a time."),
        SheetProblem.BAD_CELL: N_("Row %(row)s has “%(text)s” where it does not belong."),
        SheetProblem.BAD_ROW: _because(N_("Row %(row)s cannot be used.")),
        SheetProblem.OTHER_GAME: _other_game,
        SheetProblem.UNCLEAR_DATE: N_("Row %(row)s has the date “%(text)s”. Write it year first, as in 2024-12-31."),
        SheetProblem.BAD_DATE: N_("The day of a game lies between the year %(year)s and today."),
        SheetProblem.POINTS_OR_RUNNING: N_("Are these running totals, or the points of each round?"),
        SheetProblem.ROUNDS_OR_PLAYER: N_("The column “%(text)s” counts 1, 2, 3. Is it a player?"),
        SheetProblem.TOTALS_OR_ROUND: N_("Is row %(row)s the totals, or the last round?"),
    }
)
