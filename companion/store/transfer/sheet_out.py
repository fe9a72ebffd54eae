"""A game, or a circle's history, for a spreadsheet."""

import codecs
import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from datetime import tzinfo
from typing import Literal

from sqlmodel import col, select

from companion.rules.sheet import Round, Sheet
from companion.rules.table import Side, SideId
from companion.store.database import Database
from companion.store.saved import SavedGame
from companion.store.tables import GameRow
from companion.store.transfer.history_in import HISTORY_COLUMNS
from companion.store.transfer.reading import game_ids, saved_games
from companion.store.transfer.words import GAME_TITLES, Label, as_text

Separator = Literal["tab", "comma", "semicolon"]
Cells = Sequence[str | int | None]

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
    title = [GAME_TITLES[sheet.game.name], _day(saved, zone)]
    yield [*title, Label.SIMULATED.text(language)] if saved.simulated else title
    yield [Label.ROUND.text(language), *names.values()]
    rounds = sheet.counted_rounds
    for played in range(len(rounds) + 1):
        for arrival in sheet.arrivals:
            if arrival.after_round == played and arrival.side in names:
                label = Label.REENTERS if arrival.reentry else Label.JOINS
                yield [label.text(language), *(arrival.total if side == arrival.side else None for side in names)]
        for each in rounds[played : played + 1]:
            yield [each.number, *(_points(each, side) for side in names)]
    yield [Label.TOTAL.text(language), *(sheet.totals[side] for side in names)]
    if sheet.goal and (sheet.out or any(arrival.reentry for arrival in sheet.arrivals)):
        yield [Label.LIMIT.text(language), *[sheet.goal] * len(names)]
    if winners := sheet.winners:
        yield [Label.WINNER.text(language), *(name if side in winners else None for side, name in names.items())]


def history_rows(database: Database, circle_id: str, language: str, zone: tzinfo) -> Iterator[Cells]:
    """The finished games, oldest first, with a row for each side: the shape that a pivot table wants."""
    finished = (col(GameRow.finished).is_(True), col(GameRow.deleted_at).is_(None))
    with database.reading() as session:
        ids = game_ids(session, circle_id, *finished)
        rounds = col(GameRow.summary)["rounds"].as_integer()
        longest = max(session.exec(select(rounds).where(GameRow.circle_id == circle_id, *finished)), default=0)
    yield [
        *(label.text(language) for label in HISTORY_COLUMNS),
        *(f"{Label.ROUND.text(language)} {number}" for number in range(1, longest + 1)),
    ]
    for number, saved in enumerate(saved_games(database, circle_id, ids), start=1):
        game: Cells = [number, _day(saved, zone), GAME_TITLES[saved.sheet.game.name]]
        for side, name in _names(saved).items():
            yield [*game, name, *_standing(saved.sheet, side, saved.simulated)]


def _standing(sheet: Sheet, side: SideId, simulated: bool) -> Cells:
    arrivals = [arrival for arrival in sheet.arrivals if arrival.side == side]
    joined = next(((each.after_round, each.total) for each in arrivals if not each.reentry), (None, None))
    return [
        sheet.totals[side],
        sheet.places[side],
        int(side in sheet.winners),
        int(simulated),
        sheet.goal if sheet.game.lowest_wins else None,
        *joined,
        " ".join(str(each.after_round) for each in arrivals if each.reentry),
        *(_points(each, side) for each in sheet.counted_rounds),
    ]


def _names(saved: SavedGame) -> dict[SideId, str]:
    """Those who took part: a correction may have ended the game before a latecomer came."""

    def name(side: Side) -> str:
        # No-break spaces tell an "&" inside a name from the one between partners.
        return as_text(" & ".join(each.replace(" & ", "\u00a0&\u00a0") for each in saved.players_of(side)))

    return {side.id: name(side) for side in saved.sheet.sides if saved.sheet.out.get(side.id) != 0}


def _points(played: Round, side: SideId) -> int | str:
    return played.points[side] if side in played.points and side not in played.score.absent else "-"


def _day(saved: SavedGame, zone: tzinfo) -> str:
    return saved.started_at.astimezone(zone).date().isoformat()
