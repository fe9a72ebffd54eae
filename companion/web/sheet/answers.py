"""The API's models of a game's sheet and of a match, and the functions that fill them in.

The API refers to a side by its index in `sides`.
"""

from datetime import datetime
from typing import Any

from companion.rules.sheet.entries import write_entry
from companion.rules.sheet.sheet import Arrival, Fine, Round, Sheet
from companion.rules.table import index_of
from companion.store.games.loading import SavedGame
from companion.web.api.models import Model
from companion.web.sheet.change_words import name_change
from companion.web.sheet.match import match_now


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
    left_out: list[int]
    """Sides whose hand here is not counted, since a correction put them out before this round."""
    outright: int | None
    """The side that wins the game at once with this round, whatever the totals."""


class PenaltyAnswer(Model):
    after_round: int
    side: int
    points: int
    """As added to the total."""
    reason: str
    counted: bool


class LatecomerAnswer(Model):
    after_round: int
    side: int
    total: int
    """The starting total."""
    typed: bool
    """False if that is the highest total that was in play, which follows corrections of earlier rounds."""


class SheetAnswer(Model):
    id: str
    game: str
    sides: list[list[str]]
    teams: list[str | None]
    """Each side's team name, if it has one."""
    has_names: bool
    """False while no player is named. `sides` and `dealer` then call a seat by its team, as in "Noi 1"."""
    best_of: int | None
    rules: dict[str, bool | int | str | None]
    version: int
    started_at: datetime
    rounds: list[RoundAnswer]
    penalties: list[PenaltyAnswer]
    latecomers: list[LatecomerAnswer]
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
    undo_target: str | None
    """The id of that change, which is the same in every copy of the game."""
    redo_target: str | None
    rematch: str | None
    contested: bool
    """It went on differently in two places, and nobody has chosen a version yet."""


class MatchAnswer(Model):
    best_of: int | None
    wins: list[int]
    """Games won in the match or, without `best_of`, in the evening, up to this game."""
    evening: list[int]
    winner: int | None
    """The side that has won the match."""


def match_answer(saved: SavedGame) -> MatchAnswer:
    """Describe the match that a game is part of, as it stands with this game."""
    match, sides = match_now(saved), saved.sheet.side_ids
    return MatchAnswer(
        best_of=match.best_of,
        wins=[match.tally.wins[side] for side in sides],
        evening=[match.evening.wins[side] for side in sides],
        winner=index_of(match.winner, sides),
    )


def sheet_answer(saved: SavedGame) -> SheetAnswer:
    """Describe a game as it now stands. Every API route that changes a game answers with this."""
    sheet = saved.sheet
    sides, places = sheet.side_ids, sheet.places
    return SheetAnswer(
        id=saved.id,
        game=sheet.game.name,
        sides=[saved.players_of(side) for side in sheet.sides],
        teams=[side.name or None for side in sheet.sides],
        has_names=sheet.has_names,
        best_of=sheet.best_of,
        rules=sheet.rules.values(),
        version=sheet.version,
        started_at=saved.started_at,
        rounds=[_round_answer(each, sheet) for each in sheet.rounds],
        penalties=[_penalty_answer(each, sheet) for each in sheet.fines],
        latecomers=[_latecomer_answer(each, sheet) for each in sheet.latecomers],
        totals=[sheet.totals[side] for side in sides],
        out=[index for index, side in enumerate(sides) if side not in sheet.playing],
        may_reenter=sorted(map(sides.index, sheet.may_reenter)),
        dealer=saved.names[sheet.dealer.player],
        finished=sheet.finished,
        winners=sorted(map(sides.index, sheet.winners)),
        places=[places[side] for side in sides],
        undo=name_change(sheet.to_undo, saved) if sheet.to_undo else None,
        redo=name_change(sheet.to_redo, saved) if sheet.to_redo else None,
        undo_target=saved.undo_target,
        redo_target=saved.redo_target,
        rematch=saved.rematch_id,
        contested=saved.contested,
    )


def _penalty_answer(fine: Fine, sheet: Sheet) -> PenaltyAnswer:
    return PenaltyAnswer(
        after_round=fine.after_round,
        side=sheet.side_ids.index(fine.side),
        points=fine.penalty.points,
        reason=fine.penalty.reason,
        counted=fine.counted,
    )


def _latecomer_answer(arrival: Arrival, sheet: Sheet) -> LatecomerAnswer:
    side = sheet.side_ids.index(arrival.side)
    return LatecomerAnswer(after_round=arrival.after_round, side=side, total=arrival.total, typed=arrival.typed)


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
        left_out=[sides.index(side) for side in played.left_out],
        missing=[sides.index(side) for side in played.missing],
        outright=index_of(played.score.outright, sides),
    )
