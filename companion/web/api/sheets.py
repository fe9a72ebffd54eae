"""A game's sheet, as the API gives it. A side is its index in `sides`."""

from datetime import datetime
from typing import Any

from companion.rules.entries import write_entry
from companion.rules.sheet import Round, Sheet
from companion.store.saved import SavedGame
from companion.web.api.models import Model
from companion.web.wording.changes import name_change


class RoundAnswer(Model):
    id: str
    number: int
    entry: dict[str, Any]
    points: list[int | None]
    """0 for a side that sat out; null for one that was out or had not joined."""
    totals: list[int | None]
    """Null for a side that had not joined."""
    absent: list[int]
    counted: bool
    """False when a correction has moved the end of the game to before this round."""
    kept_points: bool
    """It cannot answer a house rule chosen later, so it keeps its points."""
    missing: list[int]
    """Sides that a correction brought back into play, and that have no hand here."""


class SheetAnswer(Model):
    id: str
    game: str
    sides: list[list[str]]
    rules: dict[str, bool | int | str | None]
    version: int
    started_at: datetime
    rounds: list[RoundAnswer]
    totals: list[int]
    out: list[int]
    may_reenter: list[int]
    dealer: str
    finished: bool
    winners: list[int]
    places: list[int]
    undo: str | None
    """The change that an undo would take back."""
    redo: str | None
    rematch: str | None


def sheet_answer(saved: SavedGame) -> SheetAnswer:
    sheet = saved.sheet
    sides, places = sheet.side_ids, sheet.places
    return SheetAnswer(
        id=saved.id,
        game=sheet.game.name,
        sides=[saved.players_of(side) for side in sheet.sides],
        rules=sheet.rules.values(),
        version=sheet.version,
        started_at=saved.started_at,
        rounds=[_round_answer(each, sheet) for each in sheet.rounds],
        totals=[sheet.totals[side] for side in sides],
        out=sorted(map(sides.index, sheet.out)),
        may_reenter=sorted(map(sides.index, sheet.may_reenter)),
        dealer=saved.names[sheet.dealer.player],
        finished=sheet.finished,
        winners=sorted(map(sides.index, sheet.winners)),
        places=[places[side] for side in sides],
        undo=name_change(sheet.to_undo, saved) if sheet.to_undo else None,
        redo=name_change(sheet.to_redo, saved) if sheet.to_redo else None,
        rematch=saved.rematch_id,
    )


def _round_answer(played: Round, sheet: Sheet) -> RoundAnswer:
    sides = sheet.side_ids
    return RoundAnswer(
        id=played.id,
        number=played.number,
        entry=write_entry(sheet.game, played.entry, sides),
        points=[played.points.get(side) for side in sides],
        totals=[played.totals.get(side) for side in sides],
        absent=[index for index, side in enumerate(sides) if side in played.score.absent],
        counted=played.counted,
        kept_points=played.kept_points,
        missing=[sides.index(side) for side in played.missing],
    )
