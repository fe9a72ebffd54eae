"""Parting the rows under one row of names into games: by its columns, by dates, by totals or by empty rows."""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import pairwise

from companion.rules.sheet.game import AnyGame
from companion.store.circles.players import name_key
from companion.transfer.problems import SheetProblem
from companion.transfer.spreadsheet.answers import Answers, Question
from companion.transfer.spreadsheet.block import (
    KEYS,
    Block,
    announces_a_game,
    has_scores,
    is_heading,
    is_ruled_line,
    tells_a_time,
)
from companion.transfer.spreadsheet.cell_words import (
    Label,
    is_closing,
    is_figure,
    is_name,
    label_of,
    numbers_a_game,
    round_number,
    whole_number,
)
from companion.transfer.spreadsheet.cells import Row, Rows
from companion.transfer.spreadsheet.counters import among_the_keys, counts, games_and_rounds, may_be_ids
from companion.transfer.spreadsheet.dates import date_text, is_vague
from companion.transfer.spreadsheet.layout import header_at

Roles = Mapping[int, str]


def cut_table(rows: Rows, left: int, game: AnyGame, answers: Answers) -> Iterator[Block]:
    at = header_at(rows)
    if at is None:
        yield Block(rows, (rows[0].number, left))
        return
    titles, header, body = rows[:at], rows[at], rows[at + 1 :]
    scored = [row for row in body if has_scores(row)]
    if scored and label_of(header[0]) is None and all(len(row.cells) == len(header.cells) + 1 for row in scored):
        # The names were typed without an empty cell over the dates.
        header = Row(header.number, ("", *header.cells)) if date_text(scored[0][0]) else header
    roles = _known_columns(header, scored, game, answers)
    # "Total" may have a row to itself, above the figures.
    totals = {
        row.number for above, row in pairwise(body) if len(above.filled) == 1 and _label(above, roles) is Label.TOTAL
    }
    rounds = [row for row in scored if not _label(row, roles) and row.number not in totals]
    sums = _counts_under_totals(body, rounds, roles) | _running_sums(rounds, roles, game)
    table = _Table(header, roles, [row for row in rounds if row.number not in sums], game, answers)
    totals_only = table.has_a_game_in_each_row()
    parts = [[row] for row in table.rounds] if totals_only else table.games(body)
    for part in parts or [[]]:
        corner = (part[0].number if len(parts) > 1 and part is not parts[0] else header.number, left)
        yield Block(
            [*titles, header, *part],
            corner,
            roles,
            shares_names=len(parts) > 1 or "games" in roles.values(),
            totals_only=totals_only,
            sums=sums,
        )
        # Titles are for every game below them, but a date there is only the first one's.
        titles = [row for row in titles[:5] if not (announces_a_game(row) or all(map(is_vague, row.filled)))]


def _label(row: Row, roles: Roles) -> Label | None:
    cells = (
        cell for at, cell in enumerate(row.cells) if cell and (roles.get(at, "rounds") == "rounds" or label_of(cell))
    )
    return label_of(next(cells, ""))


def _key(cell: str) -> str:
    """The same for 1, 01 and 1.0, and for a word in any case and with any apostrophe."""
    number = whole_number(cell)
    return date_text(cell) or (name_key(cell) if number is None else str(number))


def _scores(row: Row, roles: Roles) -> dict[int, int]:
    cells = ((at, cell) for at, cell in enumerate(row.cells) if cell and at not in roles and is_figure(cell))
    return {at: score for at, cell in cells if (score := whole_number(cell, signed=True)) is not None}


def _counts_under_totals(body: Rows, rounds: Rows, roles: Roles) -> set[int]:
    """Rows such as "Jokers, 2, 1", which have a word where the totals above them have their label."""
    numbers, found, column = {row.number for row in rounds}, set[int](), None
    for row in body:
        if _label(row, roles) is Label.TOTAL:
            column = next(at for at, cell in enumerate(row.cells) if label_of(cell))
        elif row.number in numbers and column is not None:
            if roles.get(column, "rounds") == "rounds" and row[column][:1].isalpha() and not round_number(row[column]):
                found.add(row.number)
            else:
                column = None
    return found


def _running_sums(rounds: Rows, roles: Roles, game: AnyGame) -> set[int]:
    """On paper, many write the sum so far under each round. One such row could be the totals of a game, or chance."""
    found, sums, played, since = set[int](), Counter[int](), 0, 0
    for row in rounds:
        scores = _scores(row, roles)
        if played > 1 and since and scores and all(sums[at] == score for at, score in scores.items()):
            found.add(row.number)
            since = 0
        else:
            sums.update(scores)
            played, since = played + 1, since + 1
    return found if len(found) > 1 and (game.has_telling_rounds or len(found) == played - 1) else set()


def _known_columns(header: Row, scored: Rows, game: AnyGame, answers: Answers) -> dict[int, str]:
    roles: dict[int, str] = {}
    rounds = [row for row in scored if not any(label_of(cell) is Label.TOTAL for cell in row.filled[:4])]
    unknown = [at for at, cell in enumerate(header.cells) if len(header.cells) > 3 and not label_of(cell)]
    counters = games_and_rounds({at: [whole_number(row[at]) for row in rounds] for at in unknown})
    for column, heading in enumerate((*header.cells, "", "")):
        cells = [row[column] for row in rounds if row[column]]
        label = label_of(heading) if len(heading) > 1 or not heading.isalpha() else None
        numbers = [whole_number(cell) if heading else round_number(cell) for cell in cells]
        if said := answers.given.get(f"columns.{column + 1}"):
            roles |= {} if said == "player" else {column: said}
        elif column in counters:
            roles[column] = counters[column]
        elif cells and sum(bool(date_text(cell)) for cell in cells) * 2 > len(cells):
            roles[column] = "date"
        elif label in KEYS or (cells and all(map(numbers_a_game, cells))):
            roles[column] = "games"
        elif label is Label.ROUND:
            # An id that stays the same from row to row is the game's.
            repeats = sum(before == after for before, after in pairwise(cells)) * 2 >= len(cells) > 2
            roles[column] = "games" if repeats else "rounds"
        elif not heading and numbers[:2] == [1, 2] and counts(numbers, (1,)):
            roles[column] = "rounds"
        elif heading and not label and len(header.filled) > 2 and may_be_ids(numbers, column, game):
            raise Question(SheetProblem.NUMBERS_OR_PLAYER, f"columns.{column + 1}", text=heading)
    figured = [at for at in unknown if at not in roles and header[at] and any(row[at].isdigit() for row in rounds)]
    for column in among_the_keys(figured, roles):
        # Players on both sides of it, or games side by side, would have a 0 now and then.
        if f"columns.{column + 1}" not in answers.given and all(row[column] != "0" for row in rounds):
            raise Question(SheetProblem.NUMBERS_OR_PLAYER, f"columns.{column + 1}", text=header[column])
    if "columns.1" not in answers.given and {*roles.values()} <= {"date"} and _may_name_games(header, rounds):
        raise Question(SheetProblem.WORDS_OR_GAMES, "columns.1", ("games", "other"), text=rounds[0][0][:40])
    last = len(header.cells) - 1
    if last not in roles and f"columns.{last + 1}" not in answers.given and _adds_up_its_row(header, rounds, roles):
        raise Question(SheetProblem.NUMBERS_OR_PLAYER, f"columns.{last + 1}", text=header[last])
    return roles


def _may_name_games(header: Row, rounds: Rows) -> bool:
    """Whether the first column has words, such as "Easter", that each stand beside several rounds."""
    cells = [row[0] for row in rounds]
    words = {*cells} - {""}
    if label_of(header[0]) or not (cells and cells[0]) or not 1 < len(words) <= len(cells) // 2:
        return False
    return all(is_name(word) and word not in header.cells for word in words)


def _adds_up_its_row(header: Row, rounds: Rows, roles: Roles) -> bool:
    """Whether the last column does, under a heading that does not say so."""
    columns = [at for at, heading in enumerate(header.cells) if heading and at not in roles]
    if len(columns) < 3 or len(rounds) < 3 or label_of(header.cells[-1]):
        return False
    scores = ([whole_number(row[at]) or 0 for at in columns] for row in rounds)
    return all(sum(others) == last > 0 for *others, last in scores)


class _Table:
    def __init__(self, header: Row, roles: Roles, rounds: Rows, game: AnyGame, answers: Answers) -> None:
        self.header, self.roles, self.rounds, self._game, self._said = header, roles, rounds, game, answers.given
        self._numbers = {row.number for row in rounds}
        self._keys = [at for at, role in roles.items() if role in ("games", "date")]
        counting = [at for at, role in roles.items() if role == "rounds"]
        # Beside a running id, the column that starts again is the one that counts rounds.
        self._counter = max(counting, key=lambda at: sum(round_number(row[at]) == 1 for row in rounds), default=None)
        # "N." or "id" may as well count games.
        self._counts_rounds = self._counter is not None and len(header[self._counter]) > 3

    def _scores(self, row: Row) -> dict[int, int]:
        return _scores(row, self.roles)

    def _is_usual(self, row: Row) -> bool:
        """A mark may stand for the 0."""
        marks = [cell for at, cell in enumerate(row.cells) if at not in self.roles and is_closing(cell)]
        return self._game.is_usual_round([*self._scores(row).values(), *[0] * len(marks)])

    def has_a_game_in_each_row(self) -> bool:
        if "each_row" in self._said:
            return self._said["each_row"] == "game"
        keys = [tuple(_key(row[at]) for at in self._keys) for row in self.rounds]
        one_key = len({key for key in keys if any(key)}) < 2
        if one_key and not self._counts_rounds and self._are_unlike_rounds():
            raise Question(SheetProblem.ROUNDS_OR_GAMES, "each_row", row=self.rounds[0].number)
        if one_key or self._counts_rounds:
            return False
        telling = self._game.has_telling_rounds
        usual = sum(map(self._is_usual, self.rounds))
        like_rounds = telling and usual * 3 >= len(keys) * 2
        dated = "date" in self.roles.values()
        if len(set(keys)) == len(keys) and all(map(any, keys)):
            if dated or (telling and not like_rounds) or self._all_reach_the_target():
                return True
            if like_rounds:
                # Some call each round a game.
                self._keys = []
                return False
        elif not self._are_unlike_rounds() and (
            like_rounds or "games" in self.roles.values() or not all(map(any, keys))
        ):
            return False
        raise Question(SheetProblem.ROUNDS_OR_GAMES, "each_row", row=self.rounds[0].number)

    def _all_reach_the_target(self) -> bool:
        target = getattr(self._game.rules(), "target", None)
        return target is not None and all(max(self._scores(row).values(), default=0) >= target for row in self.rounds)

    def _are_unlike_rounds(self) -> bool:
        """Several rows, not one of which has a 0 in a game whose rounds do."""
        plain = len(self.rounds) > 1 and self._game.has_telling_rounds and "values" not in self._said
        closed = any(is_closing(cell) for row in self.rounds for cell in row.filled)
        return (
            plain
            and not closed
            and all(len(scores := self._scores(row)) > 1 and all(scores.values()) for row in self.rounds)
        )

    def _at_bare_totals(self, part: list[Row]) -> list[list[Row]]:
        """A row that adds up those above it, and cannot be a round, ends a game though it has no label."""
        if not self._game.has_telling_rounds or self._said.get("breaks") == "same_game":
            return [part]
        rounds = [row for row in part if row.number in self._numbers]
        starts, sums, played = set(), Counter[int](), 0
        # Running totals are near the sum of those above them, too.
        are_points = sum(map(self._is_usual, rounds)) * 2 > len(rounds)
        for row, below in pairwise(rounds[:-1]):
            scores = self._scores(row)
            if (
                played > 1
                and not self._is_usual(row)
                and (scores == sums or (are_points and self._ends_with_a_slip(scores, sums, below)))
            ):
                starts.add(below.number)
                sums, played = Counter(), 0
            else:
                sums.update(scores)
                played += 1
        return _parted(part, starts)

    def _ends_with_a_slip(self, scores: Mapping[int, int], sums: Mapping[int, int], below: Row) -> bool:
        agreeing = sum(0 != sums[at] == score for at, score in scores.items())
        off = sum(abs(sums[at] - score) for at, score in scores.items())
        if agreeing * 2 < len(scores) or off * 4 > sum(sums.values()) or scores.keys() != sums.keys():
            return False
        if "breaks" not in self._said:
            raise Question(SheetProblem.ONE_GAME_OR_MORE, "breaks", row=below.number)
        return True

    def games(self, body: Rows) -> list[list[Row]]:
        if self._said.get("each_row") == "round" and len(
            {tuple(_key(row[at]) for at in self._keys) for row in self.rounds}
        ) == len(self.rounds):
            self._keys = []
        parts = (each for part in self._at_signs(body) for each in self._at_bare_totals(part))
        return [game for part in parts for game in self._at_empty_rows(part)]

    def _number(self, row: Row) -> int | None:
        return None if self._counter is None else round_number(row[self._counter])

    def _at_signs(self, body: Rows) -> list[list[Row]]:
        """Where the file says that another game begins."""
        parts: list[list[Row]] = [[]]
        part, key = parts[0], dict[int, str]()
        latest: dict[tuple[str, ...], tuple[list[Row], int]] = {}
        waiting: list[Row] = []
        rounds = self._numbers
        # If the last totals are those of every round, any others are on the way there.
        subtotals = bool(self.rounds) and self._last_totals(body) == self._sums(self.rounds)
        if subtotals and self._counter is None and self._ends_with_two_totals(body):
            if "breaks" not in self._said:
                first = next(row for row in body if _label(row, self.roles) is Label.TOTAL)
                raise Question(SheetProblem.ONE_GAME_OR_MORE, "breaks", row=first.number + 1)
            subtotals = self._said["breaks"] == "same_game"
        played, closed, last = 0, False, None
        for row in body:
            is_total = _label(row, self.roles) is Label.TOTAL
            if row.number not in rounds and not (is_total and has_scores(row)):
                (waiting if waiting or announces_a_game(row) or tells_a_time(row, self.roles) else part).append(row)
                closed |= is_total and played > 0
                continue
            now = key | {at: _key(row[at]) for at in self._keys if row[at] and not label_of(row[at])}
            changed = {self.roles[at] for at in key if key[at] != now[at]}
            number = self._number(row)
            goes_on = number is not None and last is not None and number == last + 1
            # A game may run past midnight, and a subtotal has more rounds after it.
            differs = "games" in changed or (bool(changed or waiting) and not (goes_on and self._counts_rounds))
            again = number is not None and last is not None and number <= min(last, 1)
            ended = closed and (not rounds if is_total else not goes_on and not subtotals)
            if (played or closed) and (differs or again or ended):
                earlier = latest.get(tuple(now.values()))
                if earlier and differs and number == earlier[1] + 1:
                    part = earlier[0]
                else:
                    parts.append(part := [])
                played = 0
            part += [*waiting, row]
            closed = is_total and (played > 0 or bool(waiting or self._keys) or len(parts) > 1 or not rounds)
            waiting, key, played = [], now, played + (not is_total)
            if number is not None:
                last, latest[tuple(now.values())] = number, (part, number)
        part += waiting
        return parts

    def _ends_with_two_totals(self, body: Rows) -> bool:
        """Those of the last page and of the game, or those of the last game and of the evening."""
        totals = [self._sums([row]) for row in body[-3:] if _label(row, self.roles) is Label.TOTAL and has_scores(row)]
        rounds_after = body[-2].number in self._numbers if len(body) > 1 else True
        return len(totals) > 1 and not rounds_after and totals[-2] != totals[-1]

    def _last_totals(self, body: Rows) -> list[int]:
        return self._sums([row for row in body[-3:] if _label(row, self.roles) is Label.TOTAL][-1:])

    def _sums(self, rows: Rows) -> list[int]:
        """In the order of the columns, since a label may have pushed a row along."""
        sums: dict[int, int] = {}
        for row in rows:
            for at, score in self._scores(row).items():
                sums[at] = sums.get(at, 0) + score
        return [sums[at] for at in sorted(sums)]

    def _players_change(self, row: Row, below: Row) -> bool:
        """Someone's cells stop just where another's begin."""
        before, after = ({at for at, cell in enumerate(each.cells) if cell} - {*self.roles} for each in (row, below))
        changes = bool(before - after and after - before) and self._game.has_telling_rounds
        return changes and self._is_usual(row) and self._is_usual(below)

    def _at_empty_rows(self, part: list[Row]) -> list[list[Row]]:
        rounds = [row for row in part if row.number in self._numbers]
        if self._counter is not None or "games" in self.roles.values() or len(rounds) < 2:
            return [part]
        held = {row.number for row in rounds}
        # A line drawn across the sheet is as good as an empty row.
        lines = {row.number for row in part if (is_ruled_line(row) and len(row.filled[0]) > 1) or is_heading(row)}
        gaps = {
            b.number for a, b in pairwise(part) if (b.number > a.number + 1 or a.number in lines) and b.number in held
        } - {rounds[0].number}
        gaps |= {below.number for row, below in pairwise(rounds) if self._players_change(row, below)}
        runs = _parted(rounds, gaps)
        # A row by itself below a gap is more likely the totals, and a gap after every row is only spacing.
        if len(runs) > 1 and len(runs[-1]) == 1:
            gaps.discard(runs[-1][0].number)
        gaps -= {
            run[0].number for above, run in pairwise(runs) if len(run) == 1 and self._sums(above) == self._sums(run)
        }
        if not gaps or all(len(run) == 1 for run in runs) or self._last_totals(part) == self._sums(rounds):
            return [part]
        if "breaks" not in self._said:
            raise Question(SheetProblem.ONE_GAME_OR_MORE, "breaks", row=min(gaps))
        return _parted(part, gaps) if self._said["breaks"] == "new_game" else [part]


def _parted(rows: Rows, starts: set[int]) -> list[list[Row]]:
    places = [0, *(at for at, row in enumerate(rows) if row.number in starts), len(rows)]
    return [list(rows[start:end]) for start, end in pairwise(places)]
