"""What lists and statistics read instead of the changes. It is written with each change and can be rebuilt."""

from sqlmodel import Session

from companion.rules.sheet import Sheet
from companion.store.tables import GameRow


def write_summary(session: Session, row: GameRow, sheet: Sheet) -> None:
    places, winners = sheet.places, sheet.winners
    row.finished = sheet.finished
    row.summary = {
        "rounds": len(sheet.counted_rounds),
        "rules": sheet.rules.values(),
        "sides": [
            {
                "players": [seat.player for seat in side.seats],
                "total": sheet.totals[side.id],
                "place": places[side.id],
                "won": side.id in winners,
            }
            for side in sheet.sides
        ],
    }
    session.add(row)
