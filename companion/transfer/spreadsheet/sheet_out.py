"""A game, or a circle's history, for a spreadsheet."""

import codecs
import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from datetime import tzinfo
from itertools import groupby
from typing import Literal

from sqlmodel import col, or_, select

from companion.rules.sheet.game import MOST_SIDES
from companion.rules.sheet.sheet import Arrival, Fine, Round, Sheet
from companion.rules.table import Side, SideId
from companion.store.database.connections import Database
from companion.store.database.tables import GameRow
from companion.store.games.bulk_reading import game_ids, saved_games
from companion.store.games.loading import SavedGame
from companion.transfer.spreadsheet.cell_words import Label, as_text
from companion.transfer.spreadsheet.history_in import HISTORY_COLUMNS
from companion.transfer.spreadsheet.titles import write_title

Separator = Literal["tab", "comma", "semicolon"]
Cells = Sequence[str | float | None]

#: Excel parts a UTF-8 file at the separator of its own language, but one in UTF-16 at tabs in every language.
_DIALECTS = {"tab": ("\t", "utf-16-le"), "comma": (",", "utf-8"), "semicolon": (";", "utf-8")}
_PIECE = 32_000


def charset(separator: Separator) -> str:
    return _DIALECTS[separator][1].removesuffix("-le")


def write_csv(rows: Iterable[Cells], separator: Separator = "tab") -> Iterator[bytes]:
    delimiter, encoding = _DIALECTS[separator]
    text = io.StringIO()
    text.write(codecs.BOM_UTF8.decode())
    # Every text is quoted, so a program that guesses another separator cannot cut a formula out of a name.
    writer = csv.writer(text, delimiter=delimiter, quoting=csv.QUOTE_NONNUMERIC)
    for row in rows:
        writer.writerow(row)
        if text.tell() > _PIECE:
            yield text.getvalue().encode(encoding)
            text.seek(0)
            text.truncate()
    yield text.getvalue().encode(encoding)


def game_rows(saved: SavedGame, language: str, zone: tzinfo) -> Iterator[Cells]:
    sheet = saved.sheet
    names = _names(saved)
    title = [write_title(sheet, language), _day(saved, zone)]
    yield [*title, Label.SIMULATED.text(language)] if saved.simulated else title
    yield [Label.ROUND.text(language), *names.values()]
    rounds = sheet.counted_rounds
    for played in range(len(rounds) + 1):
        for aside in sheet.counted_asides:
            if aside.after_round == played and aside.side in names:
                yield _aside(aside, list(names), language)
        for each in rounds[played : played + 1]:
            yield [each.number, *(_points(each, side) for side in names)]
    yield [Label.TOTAL.text(language), *(sheet.totals[side] for side in names)]
    if sheet.goal and (sheet.out or any(arrival.reentry for arrival in sheet.arrivals)):
        yield [Label.LIMIT.text(language), *[sheet.goal] * len(names)]
    if left := {*sheet.left_early, *sheet.forfeits}:
        yield [Label.LEFT.text(language), *(name if side in left else None for side, name in names.items())]
    if winners := sheet.winners:
        yield [Label.WINNER.text(language), *(name if side in winners else None for side, name in names.items())]


def _aside(aside: Arrival | Fine, sides: Sequence[SideId], language: str) -> Cells:
    if isinstance(aside, Fine):
        label, figure, more = Label.PENALTY, aside.penalty.points, [as_text(aside.penalty.reason)]
    else:
        label, figure, more = Label.REENTERS if aside.reentry else Label.JOINS, aside.total, []
    return [label.text(language), *(figure if side == aside.side else None for side in sides), *more]


def history_rows(database: Database, circle_id: str, language: str, zone: tzinfo) -> Iterator[Cells]:
    """The finished games, oldest first, with a row for each side: the shape that a pivot table wants."""
    finished = (col(GameRow.finished).is_(True), col(GameRow.deleted_at).is_(None))
    with database.reading() as session:
        ids = game_ids(session, circle_id, *finished)
        rounds = col(GameRow.summary)["rounds"].as_integer()
        longest = max(session.exec(select(rounds).where(GameRow.circle_id == circle_id, *finished)), default=0)
        fined = bool(game_ids(session, circle_id, *finished, col(GameRow.summary)["penalties"].as_integer() > 0))
        named = (col(GameRow.summary)["sides", at, "name"].as_string() != "" for at in range(MOST_SIDES))
        has_teams = bool(game_ids(session, circle_id, *finished, or_(*named)))
    yield [
        *(label.text(language) for label in HISTORY_COLUMNS),
        *([Label.PENALTY.text(language)] if fined else []),
        *([Label.TEAM_NAME.text(language)] if has_teams else []),
        *(f"{Label.ROUND.text(language)} {number}" for number in range(1, longest + 1)),
    ]
    for number, saved in enumerate(saved_games(database, circle_id, ids), start=1):
        game: Cells = [number, _day(saved, zone), write_title(saved.sheet, language)]
        sheet = saved.sheet
        teams = {side.id: side.name and as_text(side.name) for side in sheet.sides}
        for side, name in _names(saved).items():
            team = [teams[side]] if has_teams else []
            points = (_points(each, side) for each in sheet.counted_rounds)
            yield [*game, name, *_standing(sheet, side, saved.simulated, fined), *team, *points]


def _standing(sheet: Sheet, side: SideId, simulated: bool, with_penalties: bool) -> Cells:
    own = [(each, turn) for each, turn in _in_turn(sheet) if each.side == side]
    fines = " ".join(f"{each.penalty.points}@{each.after_round}{turn}" for each, turn in own if isinstance(each, Fine))
    arrivals = [(each, turn) for each, turn in own if isinstance(each, Arrival)]
    joins = (
        (f"{each.after_round}{turn}" if turn else each.after_round, each.total)
        for each, turn in arrivals
        if not each.reentry
    )
    return [
        sheet.totals[side],
        sheet.places[side],
        int(side in sheet.winners),
        int(simulated),
        sheet.goal if sheet.lowest_wins else None,
        *next(joins, (None, None)),
        " ".join(f"{each.after_round}{turn}" for each, turn in arrivals if each.reentry),
        *([fines and as_text(fines)] if with_penalties else []),
    ]


def _in_turn(sheet: Sheet) -> Iterator[tuple[Arrival | Fine, str]]:
    """Yield each aside with a mark such as `#2`, if it came second between two rounds and the order matters.

    A latecomer with no mark is read back as having come first. So a latecomer gets a mark only if coming first would
    raise the total at which somebody came back in.
    """
    for _, together in groupby(sheet.counted_asides, key=lambda each: each.after_round):
        ordered: list[Arrival | Fine] = []
        for each in together:
            if isinstance(each, Fine) or each.reentry or any(_is_reentry(e) and e.total < each.total for e in ordered):
                ordered.append(each)
            else:
                yield each, ""
        matters = not all(map(_is_reentry, ordered))
        yield from ((each, f"#{turn}" if matters and turn > 1 else "") for turn, each in enumerate(ordered, 1))


def _is_reentry(aside: Arrival | Fine) -> bool:
    return isinstance(aside, Arrival) and aside.reentry


def _names(saved: SavedGame) -> dict[SideId, str]:
    """Those who took part: a correction may have ended the game before a latecomer came."""

    def name(side: Side) -> str:
        if not saved.sheet.has_names:
            return as_text(f"{side.name} ({' & '.join('?' * len(side.seats))})")
        # No-break spaces tell an "&" inside a name from the one between partners.
        return as_text(" & ".join(each.replace(" & ", "\u00a0&\u00a0") for each in saved.players_of(side)))

    return {side.id: name(side) for side in saved.sheet.sides if side.id not in saved.sheet.never_played}


def _points(played: Round, side: SideId) -> int | str:
    return played.gains[side] if side in played.present else "-"


def _day(saved: SavedGame, zone: tzinfo) -> str:
    return saved.started_at.astimezone(zone).date().isoformat()
