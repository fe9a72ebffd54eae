"""A file's games, step by step: cells, blocks, roles, figures, and each game played by its rules."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cache

from companion.rules.house import Value
from companion.rules.problems import Impossible
from companion.rules.sheet.game import AnyGame
from companion.store.circles.players import name_key
from companion.transfer.limits import (
    MOST_GAMES_IN_SHEET,
    MOST_NAMES_IN_SHEET,
    MOST_ROUNDS_IN_HISTORY,
    MOST_ROUNDS_IN_SHEET,
)
from companion.transfer.problems import Doubt, SheetProblem
from companion.transfer.spreadsheet.answers import Answers, Question, check_day, read_day, subject
from companion.transfer.spreadsheet.blocks import find_blocks
from companion.transfer.spreadsheet.cell_words import is_italian
from companion.transfer.spreadsheet.cells import Tab, read_tabs
from companion.transfer.spreadsheet.dates import orders_shown, read_date, reads_two_ways
from companion.transfer.spreadsheet.days import key_cells, title_with_a_year, vague_day, written_day
from companion.transfer.spreadsheet.history_in import history_games, is_history, least_rounds, read_history_game
from companion.transfer.spreadsheet.layout import Layout, find_roles
from companion.transfer.spreadsheet.paper import Paper, names_in, play_paper, stopped_early
from companion.transfer.spreadsheet.sheet_in import Findings, Note, read_sheet
from companion.transfer.spreadsheet.summaries import is_called_a_summary, sums_of_the_others
from companion.transfer.spreadsheet.titles import lone_title, read_title
from companion.transfer.spreadsheet.zeros import are_unlike_hands

#: So few figures often fail to fall by chance.
_SHORT_GAME = 5


@dataclass
class Reading:
    """One game of a file, as far as it could be read."""

    number: int
    #: What comes before a field that is about this game alone.
    prefix: str
    said: Mapping[str, str]
    row: int
    game: AnyGame
    tab: str = ""
    #: Our own history has no layout to find.
    layout: Layout | None = None
    rules: Mapping[str, Value] = field(default_factory=dict)
    written_day: str = ""
    day: date | None = None
    found: Findings = field(default_factory=Findings)
    paper: Paper | None = None
    #: By column. Empty until the game has been played through.
    totals: Sequence[int] = ()
    winners: Sequence[int] = ()
    problem: Impossible | None = None

    @property
    def left_out(self) -> bool:
        return self.said.get("leave_out") == "yes"

    @property
    def winning_names(self) -> list[str]:
        return [self.paper.names[column] for column in self.winners] if self.paper else []

    @contextmanager
    def trying(self) -> Iterator[None]:
        """What is wrong with one game does not keep the others from being read."""
        try:
            yield
        except Impossible as problem:
            if subject(problem.field):
                problem.field = self.prefix + problem.field
            self.problem = self.problem or problem.with_traceback(None)


@dataclass(frozen=True)
class Spreadsheet:
    readings: Sequence[Reading]

    @property
    def has_undated_games(self) -> bool:
        inherits = Note(Doubt.DATE_FROM_ABOVE)
        return any(
            not (each.written_day or "date" in each.said or inherits in each.found.notes) for each in self.readings
        )

    @property
    def blocked(self) -> list[Reading]:
        return [each for each in self.readings if each.problem and not each.left_out]

    def papers(self) -> list[Paper]:
        """The games to store. Raises the first thing that stands in the way."""
        for each in self.blocked[:1]:
            assert each.problem
            raise each.problem
        papers = [each.paper for each in self.readings if each.paper and not each.left_out]
        if not papers:
            raise Impossible(SheetProblem.ALL_LEFT_OUT, "file")
        return papers


def read_spreadsheet(text: str, game: AnyGame, answers: Answers, today: date) -> Spreadsheet:
    """Raises what concerns the whole file. Our own history names the game of each row, whatever `game` is."""
    answers.check()
    tabs = read_tabs(text, is_history)
    readings = _history(tabs[0], game, answers) if is_history(tabs[0].rows) else _sheets(tabs, game, answers)
    if len(names_in(each.paper for each in readings if each.paper)) > MOST_NAMES_IN_SHEET:
        raise Impossible(SheetProblem.TOO_MANY_NAMES, "file", most=MOST_NAMES_IN_SHEET)
    rounds = sum(len(each.paper.rounds) + len(each.paper.arrivals) for each in readings if each.paper)
    _check_rounds(rounds, MOST_ROUNDS_IN_HISTORY if is_history(tabs[0].rows) else MOST_ROUNDS_IN_SHEET)
    _date(readings, _day_first(readings, tabs, answers), answers, today)
    for reading in readings:
        with reading.trying():
            _play(reading)
    return Spreadsheet(readings)


def _check_rounds(rounds: int, most: int) -> None:
    if rounds > most:
        raise Impossible(SheetProblem.TOO_MANY_ROUNDS, "file", most=most)


def _begin(rows: Sequence[int], game: AnyGame, answers: Answers) -> list[Reading]:
    games = enumerate(zip(rows, answers.by_game(len(rows)), strict=True), start=1)
    return [Reading(n, f"games.{n}." if len(rows) > 1 else "", said, row, game) for n, (row, said) in games]


def _history(tab: Tab, game: AnyGame, answers: Answers) -> list[Reading]:
    games = history_games(tab.rows)
    _check_rounds(sum(least_rounds(rows) for _, rows in games), MOST_ROUNDS_IN_HISTORY)
    readings = _begin([rows[0].number for _, rows in games], game, answers)
    for reading, (day, rows) in zip(readings, games, strict=True):
        reading.written_day = day
        with reading.trying():
            reading.paper = read_history_game(rows, tab.rows[0])
            reading.game, reading.rules = reading.paper.game, reading.paper.rules
    return readings


def _sheets(tabs: Sequence[Tab], game: AnyGame, answers: Answers) -> list[Reading]:
    # Besides its rounds, a game has a few rows of titles, names and totals.
    _check_rounds(sum(len(tab.rows) for tab in tabs) - 4 * MOST_GAMES_IN_SHEET, MOST_ROUNDS_IN_SHEET)
    blocks = find_blocks(tabs, game, answers)
    readings = _begin([block.corner[0] for block in blocks], game, answers)
    for reading, block in zip(readings, blocks, strict=True):
        reading.tab, reading.layout = block.tab, Layout(block, reading.said, game.has_telling_rounds)
        with reading.trying():
            find_roles(reading.layout)
        reading.written_day = written_day(reading.layout)
    _read_titles(readings, game, answers)
    for reading in readings:
        if not reading.problem:
            _read_figures(reading, reading.said.get("values"))
    _settle_values(readings)
    _ask_about_counters(readings, answers)
    _ask_about_summaries(readings)
    return readings


def _read_figures(reading: Reading, values: str | None) -> None:
    assert reading.layout
    reading.problem, reading.found = None, Findings()
    with reading.trying():
        reading.paper = replace(read_sheet(reading.layout, reading.game, reading.found, values), rules=reading.rules)


def _settle_values(readings: Sequence[Reading]) -> None:
    """Whoever keeps the points of each round in most games does so in a short one that happens never to fall."""
    unsure = [each for each in readings if each.problem and each.problem.code is SheetProblem.POINTS_OR_RUNNING]
    played = [each for each in readings if each.paper and len(each.paper.rounds) > 1]
    known = [each.found.values for each in played if "values" not in each.said]
    if not known and len(unsure) > 1:
        raise Question(SheetProblem.POINTS_OR_RUNNING, "values")
    if not known or "running" in known:
        return
    for each in unsure:
        assert each.layout
        short = len(each.layout.rounds) <= _SHORT_GAME and len(known) > len(unsure)
        if not each.found.unlike_points if each.game.has_telling_rounds else short:
            each.layout = Layout(each.layout.block, each.said, each.game.has_telling_rounds)
            find_roles(each.layout)
            _read_figures(each, "points")
            each.found.notes += [] if each.game.has_telling_rounds else [Note(Doubt.MAY_BE_RUNNING)]
    if sum(each.problem is not None for each in unsure) > max(len(known), 1):
        raise Question(SheetProblem.POINTS_OR_RUNNING, "values")


def _ask_about_counters(readings: Sequence[Reading], answers: Answers) -> None:
    """Under a heading that closes no round in the whole file, figures unlike any hand may be numbers of some kind."""
    columns = [
        (each, side, at, name, [score for played in each.paper.rounds if (score := played.points[side]) is not None])
        for each in readings
        if each.paper and each.layout and not each.paper.is_ours
        for side, (at, name) in enumerate(zip(each.layout.columns, each.paper.names, strict=True))
        if len(each.paper.names) > 2
    ]
    everyone = (
        zip(each.paper.names, r.points, strict=True) for each in readings if each.paper for r in each.paper.rounds
    )
    closers = {name for scores in everyone for name, score in scores if score == 0}
    for each, side, at, name, scores in columns:
        field = f"columns.{at + 1}"
        told = field in each.said or field in answers.given or ("first_column" in each.said and not side)
        turned = bool(each.layout and each.layout.block.turned)
        heads_rounds = turned and not side and len(scores) > 2 and scores == [*range(1, len(scores) + 1)]
        # Two figures say little, unless they stand where such columns usually do.
        odd = each.game.has_telling_rounds and len(scores) > (2 if side else 1) and are_unlike_hands(scores)
        if name not in closers and not told and (odd or heads_rounds):
            if not turned and all(other.layout and other.layout.header[at] == name for other in readings):
                raise Question(SheetProblem.NUMBERS_OR_PLAYER, field, text=name)
            each.problem = Question(SheetProblem.NUMBERS_OR_PLAYER, each.prefix + field, ("player", "other"), text=name)


def _ask_about_summaries(readings: Sequence[Reading]) -> None:
    """A table of standings may look just like a game."""
    called = {each.number for each in readings if each.layout and is_called_a_summary(each.layout)}
    summing = sums_of_the_others({each.number: each.paper for each in readings if each.paper})
    for each in readings:
        if (each.number in summing or (each.number in called and len(called) < len(readings))) and (
            "leave_out" not in each.said
        ):
            each.problem = Question(SheetProblem.GAME_OR_SUMMARY, f"{each.prefix}leave_out", row=each.row)


def _read_titles(readings: Sequence[Reading], chosen: AnyGame, answers: Answers) -> None:
    """A title holds for the games below it on its tab."""
    game, rules, tab = chosen, dict[str, Value](), None
    other: Impossible | None = None
    for reading in readings:
        assert reading.layout
        cells = [cell for row in reading.layout.titles for cell in row.filled]
        keys = [*key_cells(reading.layout, "games").values()]
        if reading.tab != tab:
            game, rules, tab, keys = chosen, {}, reading.tab, [reading.tab, *keys]
        named = {titled.game.name: titled for cell in (*keys, *cells) if (titled := read_title(cell))}
        if named:
            titled = named.get(chosen.name) or next(iter(named.values()))
            game, rules = titled.game, dict(titled.rules)
            row = next((row.number for row in reading.layout.titles if any(map(read_title, row.filled))), reading.row)
            other = other or Impossible(SheetProblem.OTHER_GAME, "game", row=row, game=game.name)
        if game.has_titles() and not (named and rules.get("title")) and (title := lone_title(cells)):
            rules = {**rules, "title": title}
        reading.game = game
        reading.rules = {**rules, **answers.rules} if game.has_titles() else {}
    if other and all(each.game is not chosen for each in readings):
        raise other
    unsaid = any(each.game.has_titles() and "lowest_wins" not in each.rules and not each.problem for each in readings)
    if answers.ask_who_wins and unsaid:
        raise Question(SheetProblem.WHICH_TOTAL_WINS, "lowest_wins", ("no", "yes"))


def _day_first(readings: Sequence[Reading], tabs: Sequence[Tab], answers: Answers) -> bool:
    """As was said; or as the file's other dates show; or as its language, or the asker's, would have it."""
    if said := answers.given.get("date_order"):
        return said == "day_first"
    unclear = [each.written_day for each in readings if reads_two_ways(each.written_day) and "date" not in each.said]
    shown = orders_shown(each.written_day for each in readings)
    if len(shown) == 1 or not unclear:
        return shown != {False}
    cells = (cell for tab in tabs for row in tab.rows[:50] for cell in row.filled[:20])
    if not shown and (answers.day_first or any(map(is_italian, cells))):
        return True
    raise Question(SheetProblem.DAY_OR_MONTH, "date_order", text=unclear[0])


def _date(readings: Sequence[Reading], day_first: bool, answers: Answers, today: date) -> None:
    undated = read_day(answers.given["date"], "date") if "date" in answers.given else today
    above: Reading | None = None
    read = cache(lambda text: read_date(text, day_first, today))
    asks = answers.ask_lone_day or len(readings) > 1
    for reading in readings:
        vague = vague_day(reading.layout) if asks and reading.layout and not reading.written_day else ""
        # A title such as "Summer 2019" stands over every game below it, whatever their days.
        follows = above and above.layout and above.tab == reading.tab and vague_day(above.layout) == vague
        # The day that was given for the undated games answers for its own year.
        answered = "date" in answers.given and str(undated.year) in vague
        if vague and not follows:
            reading.written_day = vague
        if "date" in reading.said:
            reading.day = read_day(reading.said["date"], "date")
        elif answered and not follows:
            reading.day = undated
        elif reading.written_day:
            reading.day = read(reading.written_day)
        elif above and above.tab == reading.tab:
            reading.day = above.day
            reading.found.notes.append(Note(Doubt.DATE_FROM_ABOVE))
        else:
            reading.day = undated
            reading.found.notes += [] if "date" in answers.given else [Note(Doubt.NO_DATE)]
        if reading.written_day:
            above = reading
        else:
            reading.found.notes[:0] = _other_year(reading)
        with reading.trying():
            if reading.day is None:
                text = reading.written_day or (above.written_day if above else "")
                raise Impossible(SheetProblem.UNCLEAR_DATE, "date", row=_row_with(text, above or reading), text=text)
            check_day(reading.day, today)


def _other_year(reading: Reading) -> list[Note]:
    """A title's year may disagree with the day taken. It could be some other number, so it only raises a doubt."""
    title = title_with_a_year(reading.layout) if reading.layout else ""
    return [Note(Doubt.OTHER_YEAR, title[:80])] if title and reading.day and str(reading.day.year) not in title else []


def _row_with(text: str, reading: Reading) -> int:
    rows = reading.layout.block.rows if reading.layout else ()
    return next((row.number for row in rows if any(text in cell for cell in row.filled)), reading.row)


def _play(reading: Reading) -> None:
    if reading.paper is None:
        return
    paper = replace(reading.paper, day=reading.day)
    names = paper.names
    if "winner" in reading.said:
        keys = [*map(name_key, names)]
        if (key := name_key(reading.said["winner"])) not in keys:
            raise Impossible(SheetProblem.BAD_ANSWER, "winner", text=reading.said["winner"])
        paper = replace(paper, winner=keys.index(key))
    # Missing rounds is only an advantage where the lowest total wins.
    lowest = paper.game.lowest_wins(paper.game.rules.read(paper.rules))
    missed = stopped_early(paper.rounds) if lowest and not paper.is_ours and not paper.limit else {}
    paper = reading.paper = replace(paper, left=paper.left or [*missed])
    sheet = play_paper(paper)
    sides = sheet.side_ids
    reading.totals = [sheet.totals[side] for side in sides]
    reading.winners = [sides.index(side) for side in sheet.winners]
    for doubt, which in ((Doubt.NEVER_PLAYED, sheet.never_dealt), (Doubt.LEFT_EARLY, sheet.left_early)):
        reading.found.notes += [Note(doubt, name) for name, side in zip(names, sides, strict=True) if side in which]
    # One who missed just the last round may have left, or only sat it out.
    best = min((reading.totals[column] for column in reading.winners), default=0)
    rivals = [column for column, count in missed.items() if count == 1 and reading.totals[column] < best]
    if rivals and paper.winner is None:
        rival = min(rivals, key=reading.totals.__getitem__)
        raise Question(
            SheetProblem.WHO_WON, "winner", [names[at] for at in (*reading.winners, rival)], name=names[rival]
        )
    # A latecomer's total is low for the same reason as that of one who left.
    if lowest and paper.winner is None and not paper.is_ours and not paper.arrivals:
        played = [sum(each.points[column] is not None for each in paper.rounds) for column in range(len(names))]
        stayed = [column for column, count in enumerate(played) if count * 2 > max(played) and column not in missed]
        if stayed and (late := [column for column in reading.winners if played[column] * 2 <= max(played)]):
            choices = [names[min(stayed, key=reading.totals.__getitem__)], names[late[0]]]
            raise Question(SheetProblem.WHO_WON_OF_FEW, "winner", choices, name=names[late[0]])
