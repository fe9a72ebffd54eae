"""Finding the games of a file: side by side, or one below another under their own names."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, pairwise

from companion.rules.problems import Impossible
from companion.rules.sheet.game import AnyGame
from companion.store.circles.players import name_key
from companion.transfer.limits import MOST_GAMES_IN_SHEET, MOST_HEADINGS, MOST_ROUNDS_IN_SHEET
from companion.transfer.problems import SheetProblem
from companion.transfer.spreadsheet.answers import Answers, Question
from companion.transfer.spreadsheet.block import (
    Block,
    announces_a_game,
    could_be_names,
    has_scores,
    is_lone_time,
    mark_of,
)
from companion.transfer.spreadsheet.cell_words import (
    Label,
    is_figure,
    is_name,
    label_of,
    numbers_a_game,
    round_number,
    trimmed,
    whole_number,
)
from companion.transfer.spreadsheet.cells import Row, Rows, Tab
from companion.transfer.spreadsheet.dates import date_text
from companion.transfer.spreadsheet.layout import header_at
from companion.transfer.spreadsheet.pairs import find_pairs, paired_blocks
from companion.transfer.spreadsheet.sideways import games_across, is_sideways, turned_blocks
from companion.transfer.spreadsheet.standings import without_standings
from companion.transfer.spreadsheet.tables import cut_table

#: Fewer rows than this do not fill a page.
_PAGE = 15


def find_blocks(tabs: Sequence[Tab], game: AnyGame, answers: Answers) -> list[Block]:
    """In reading order. A tab with no scores at all, such as one of notes, holds no game."""
    blocks: list[Block] = []
    rounds = 0
    for tab in [
        tab for tab in tabs if any(row.figures > 1 for row in tab.rows) or _is_turned(tab.rows, answers)
    ] or tabs[:1]:
        found = []
        for block in _blocks(tab.rows, game, answers):
            found.append(replace(block, tab=tab.name))
            # Besides its rounds, a game has a few rows of titles, names and totals.
            rounds += max(len(block.rows) - 8, 0)
            if rounds > MOST_ROUNDS_IN_SHEET:
                raise Impossible(SheetProblem.TOO_MANY_ROUNDS, "file", most=MOST_ROUNDS_IN_SHEET)
            if len(blocks) + len(found) > MOST_GAMES_IN_SHEET:
                raise Impossible(SheetProblem.TOO_MANY_GAMES_IN_SHEET, "file", most=MOST_GAMES_IN_SHEET)
        blocks += sorted(found, key=lambda block: block.corner)
    return blocks


def _is_turned(rows: Rows, answers: Answers) -> bool:
    said = answers.given.get("players")
    return said == "side" if said else is_sideways(rows)


def _blocks(rows: Rows, game: AnyGame, answers: Answers) -> Iterator[Block]:
    _check_width(rows)
    if "players" not in answers.given:
        if pairs := find_pairs(rows):
            yield from paired_blocks(rows, pairs, game, answers)
            return
        rows = without_standings(rows)
    for left, strip in (each for run in _by_direction(rows, answers) for each in _strips(run, game, answers)):
        if _is_turned(strip, answers) and (first := next(turned := turned_blocks(strip, left), None)):
            for block in chain([first], turned):
                yield from games_across(block, game)
            continue
        for stack in _stacks(strip, answers):
            for offset, band in _strips(stack, game, answers):
                for further, table in _at_repeated_names(band):
                    yield from cut_table(table, left + offset + further, game, answers)


def _by_direction(rows: Rows, answers: Answers) -> list[Rows]:
    """Parted where a table with the players along the top meets one with them down the side, such as standings."""
    gaps = [at for at in range(1, len(rows)) if rows[at].number > rows[at - 1].number + 1]
    starts, turned, last_scored = [0], None, 0
    for start, end in pairwise([0, *gaps, len(rows)] if gaps and "players" not in answers.given else []):
        table = rows[start : min(end, start + 20)]
        if not any(row.figures for row in table):
            continue
        # Only a table with a heading of its own can tell.
        sideways = is_sideways(table) and (not table[0].figures or label_of(table[0].filled[0]) is Label.PLAYERS)
        if sideways or (header_at(table) is not None and not is_sideways(table)):
            starts += [last_scored] if turned is (not sideways) else []
            turned = sideways
        last_scored = end
    return [rows[start:end] for start, end in pairwise([*starts, len(rows)])]


def _check_width(rows: Rows) -> None:
    """The plainest table that is too wide is refused before any of its cells is looked at."""
    for header, below in pairwise(rows[:5]):
        unbroken = len({*header.filled}) == len(header.cells) > MOST_HEADINGS
        if unbroken and could_be_names(header) and below.figures == len(below.cells) > MOST_HEADINGS:
            raise Impossible(SheetProblem.TOO_MANY_HEADINGS, "file", row=header.number, most=MOST_HEADINGS)


def _slices(rows: Rows, starts: Sequence[int]) -> list[list[Row]]:
    parts: list[list[Row]] = [[] for _ in starts]
    ends = [*starts[1:], None]
    for row in rows:
        for at in range(bisect_right(starts, len(row.cells) - 1)):
            if cells := trimmed(row.cells[starts[at] : ends[at]]):
                parts[at].append(Row(row.number, cells))
    return parts


def _strips(rows: Rows, game: AnyGame, answers: Answers) -> list[tuple[int, Rows]]:
    """Parted at empty columns, where each part has scores for two or more."""
    scored = [row for row in rows if row.figures > 1]
    used = {at for row in rows if row.figures > 1 or could_be_names(row) for at, cell in enumerate(row.cells) if cell}
    if not used or len(used) == max(used) - min(used) + 1:
        return [(0, rows)]
    figured = {at for row in scored for at, cell in enumerate(row.cells) if cell and is_figure(cell)}
    starts, figures = [0], 0
    for at in sorted(used):
        if figures > 1 and at - 1 not in used:
            starts.append(at)
            figures = 0
        figures += at in figured
    if figures < 2:
        starts = starts[:-1]
    if len(starts) < 2:
        return [(0, rows)]
    parts = _slices(rows, starts)
    if not all(any(map(could_be_names, part)) or is_sideways(part) for part in parts):
        return [(0, rows)]
    if _is_one_table(rows, parts, game, answers):
        return [(0, rows)]
    return list(zip(starts, parts, strict=True))


def _is_one_table(rows: Rows, parts: Sequence[Rows], game: AnyGame, answers: Answers) -> bool:
    """An empty column may only be a gap between the players of one game."""
    heads = [row for row in rows if could_be_names(row)]
    names = [name_key(cell) for row in heads[-1:] for cell in row.filled if not label_of(cell)]
    depths = {tuple(row.number for row in part if has_scores(row)) for part in parts}
    dated = sum(any(map(announces_a_game, part)) for part in parts)
    if len(depths) > 1 or dated > 1 or len(set(names)) < len(names) or (len(names), 1) not in game.tables:
        return False
    if game.has_telling_rounds:
        scores = ([whole_number(cell) for cell in row.filled] for row in rows if has_scores(row))
        usual = [game.is_usual_round([each for each in row if each is not None]) for row in scores]
        return sum(usual) * 2 > len(usual)
    if "breaks" not in answers.given:
        raise Question(SheetProblem.ONE_GAME_OR_BESIDE, "breaks", row=heads[-1].number)
    return answers.given["breaks"] == "same_game"


def _at_repeated_names(rows: Rows) -> list[tuple[int, Rows]]:
    """Games side by side with nothing between them: a heading that comes again starts the next."""
    at = header_at(rows)
    if at is None:
        return [(0, rows)]
    header = rows[at]
    starts, seen = [0], set[str]()
    for column, cell in enumerate(header.cells):
        if name_key(cell) in seen and len(seen) > 1:
            starts.append(column)
            seen = set()
        seen |= {name_key(cell)} - {""}
    widths = [end - start for start, end in pairwise([*starts, len(header.cells)])]
    if max(widths) > MOST_HEADINGS and len(header.filled) > MOST_HEADINGS:
        raise Impossible(SheetProblem.TOO_MANY_HEADINGS, "file", row=header.number, most=MOST_HEADINGS)
    # Where the games differ in their players, nothing tells where one ends: that is a name written twice.
    numbered = label_of(header[0]) is Label.ROUND or not header[0]
    shared = int(numbered and name_key(header[starts[-1]]) != name_key(header[0]))
    firsts = {name_key(header[max(start, shared)]) for start in starts}
    if titled := _under_titles(rows[:at], header):
        starts, shared = [0, *titled[1:]], int(numbered and header[titled[1]] != header[0])
    elif len(starts) == 1 or widths[-1] < 2 or len(firsts) > 1:
        return [(0, rows)]
    parts = _slices(rows, starts)
    if shared:
        corner = {row.number: row[0] for row in rows[at:]}
        parts[1:] = [[Row(row.number, (corner.get(row.number, ""), *row.cells)) for row in part] for part in parts[1:]]
    return list(zip(starts, parts, strict=True))


def _under_titles(titles: Rows, header: Row) -> list[int]:
    """The columns at which games begin, if each has a date or "Partita 2" over its first."""
    for row in titles[-2:]:
        starts = [at for at, cell in enumerate(row.cells) if date_text(cell) or numbers_a_game(cell)]
        names = [sum(map(is_name, header.cells[a:b])) for a, b in pairwise([*starts, len(header.cells)])]
        alike = len({bool(date_text(row[at])) for at in starts}) == 1
        if len(starts) > 1 and alike and min(names) > 1 and not any(map(is_name, header.cells[: starts[0]])):
            return starts
    return []


def _stacks(rows: Rows, answers: Answers) -> Iterator[Rows]:
    """Parted at each new row of names. What stands between two games is the second one's title."""
    starts, header, last_score = [0], None, None
    unsure: list[int] = []
    rows, said = [*rows], answers.given.get("breaks")
    for at, row in enumerate(rows):
        if last_score is None:
            if could_be_names(row):
                header = row
            elif header and (has_scores(row) or (row.figures and mark_of(row))):
                last_score = at
        elif header and _is_year_over_names(rows, at, header):
            continue
        elif (row.figures and not could_be_names(row) and not announces_a_game(row)) or _closes_a_game(rows, at):
            last_score = at
        elif header and (below := _scores_under(rows, at, header)):
            again = row.cells == header.cells
            if again and _numbering_goes_on(header, rows[last_score], below):
                continue
            if row.cells[: len(header.cells)] == header.cells and _numbering_goes_on(header, rows[last_score], below):
                # The same names and more, over rounds that go on: somebody may have joined.
                if said is None:
                    raise Question(SheetProblem.ONE_GAME_OR_MORE, "breaks", row=row.number)
                if said == "same_game":
                    wider = [
                        replace(each, cells=row.cells) if each.cells == header.cells else each
                        for each in rows[starts[-1] : at]
                    ]
                    rows[starts[-1] : at], header = wider, row
                    continue
            start = last_score + 1
            # A line that touches one game and not the next is the first one's.
            gaps = [each for each in range(start, at + 1) if rows[each].number > rows[each - 1].number + 1]
            start = gaps[0] if gaps else start
            if again and not gaps and start == at and not mark_of(rows[at - 1]) and not _is_numbered(header):
                unsure.append(at)
            starts.append(start)
            header, last_score = row, None
    # Names may be written again at the top of a page. Only when that happens once is it as likely as a new game.
    if said is None and len(starts) == 2 and unsure and (unsure[0] > _PAGE or _ends_with_the_sums(rows)):
        raise Question(SheetProblem.ONE_GAME_OR_MORE, "breaks", row=rows[unsure[0]].number)
    if said == "same_game":
        starts = sorted({*starts} - {*unsure})
    return (rows[start:end] for start, end in pairwise([*starts, len(rows)]))


def _is_year_over_names(rows: Rows, at: int, header: Row) -> bool:
    """Such a figure is no score, but the next game's title."""
    next_rows = range(at + 1, min(at + 3, len(rows)))
    return is_lone_time(rows[at]) and any(_scores_under(rows, below, header) for below in next_rows)


def _ends_with_the_sums(rows: Rows) -> bool:
    """Whether any figure of the last scores is the sum of the whole column above it."""
    *above, last = [row for row in rows if has_scores(row)]
    sums = (sum(whole_number(row[at]) or 0 for row in above) for at in range(len(last.cells)))
    return any(0 != total == whole_number(cell) for total, cell in zip(sums, last.cells, strict=True))


def _closes_a_game(rows: Rows, at: int) -> bool:
    """A row that names the winner. With scores right below it, Vince is a player."""
    named = label_of(rows[at].filled[0]) in (Label.WINNER, Label.LEFT) and rows[at].number == rows[at - 1].number + 1
    return named and not any(has_scores(row) and row.number == rows[at].number + 1 for row in rows[at + 1 : at + 2])


def _scores_under(rows: Rows, at: int, header: Row) -> Row | None:
    """The first scores of the game that this row heads, if it is a row of names."""
    row = rows[at]
    if not could_be_names(row):
        return None
    if row.cells != header.cells:
        apart = row.number > rows[at - 1].number + 1
        names = [cell for cell in row.filled if is_name(cell) or (apart and not label_of(cell))]
        if len(names) < 2 or (not apart and (row.figures or max(map(len, names)) < 2)):
            return None
    for below in rows[at + 1 : at + 4]:
        if has_scores(below):
            return below if len(below.filled) <= len(row.filled) + 1 else None
        if could_be_names(below) and not announces_a_game(below) and not below.filled[0].islower():
            return None
    return None


def _is_numbered(header: Row) -> bool:
    return label_of(header.filled[0]) is Label.ROUND


def _numbering_goes_on(header: Row, above: Row, below: Row) -> bool:
    before, after = round_number(above.filled[0]), round_number(below.filled[0])
    numbered = _is_numbered(header) or len(below.filled) > len(header.filled)
    return numbered and before is not None and after == before + 1
