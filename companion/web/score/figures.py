"""Lists the figures that the score's page shows. `static/score/reading.js` reads them by position.

Links that were sent hold these lists, so a list may only gain items at its end.
"""

from datetime import datetime
from enum import IntEnum

from companion.rules.sheet.sheet import Arrival, Fine, Round, Sheet
from companion.rules.table import SideId
from companion.store.games.loading import SavedGame
from companion.web.shared.games.parts import parts_of
from companion.web.shared.games.titles import game_title, sheet_title


class _Standing(IntEnum):
    PLAYING = 0
    OUT = 1
    WON = 2


class _AsideKind(IntEnum):
    PENALTY = 0
    UNCOUNTED_PENALTY = 1
    JOINED = 2
    CAME_BACK = 3


def figures_of(saved: SavedGame, taken_at: datetime) -> list[object]:
    """What the page shows of a game. It has no sentence, since the reader's language is not known."""
    sheet, winners = saved.sheet, saved.sheet.winners
    sides = [
        [
            side.name or saved.players_of(side),
            sheet.totals[side.id],
            _Standing.WON
            if side.id in winners
            else _Standing.OUT
            if side.id not in sheet.playing
            else _Standing.PLAYING,
        ]
        for side in sheet.sides
    ]
    return [
        int(taken_at.timestamp()),
        _title(sheet),
        sheet.finished,
        sheet.goal,
        sheet.lowest_wins,
        sides,
        [_cell(each, side) for each in sheet.rounds for side in sheet.side_ids],
        len(sheet.counted_rounds),
        [_aside(each, sheet.side_ids.index(each.side)) for each in sheet.asides],
        _round_winners(sheet),
    ]


def _title(sheet: Sheet) -> str | None:
    """The game's title, or None where that would be only a description in this phone's language."""
    title, name = sheet_title(sheet), sheet.game.name
    return None if parts_of(name).title and title == game_title(name) else title


def _round_winners(sheet: Sheet) -> list[int | None] | None:
    """Where the totals count rounds won, the place of each round's winner. Elsewhere None."""
    if not sheet.counts_wins:
        return None
    return [sheet.side_ids.index(each.winner) if each.winner else None for each in sheet.rounds]


def _cell(played: Round, side: SideId) -> int | bool | None:
    """A side's points. False is for sitting out, True for a hand that is missing, and None for not being in play."""
    if side in played.points:
        return False if side in played.score.absent else played.points[side]
    return True if side in played.missing else None


def _aside(aside: Arrival | Fine, side: int) -> list[object]:
    if isinstance(aside, Arrival):
        return [aside.after_round, side, _AsideKind.CAME_BACK if aside.reentry else _AsideKind.JOINED, aside.total]
    kind = _AsideKind.PENALTY if aside.counted else _AsideKind.UNCOUNTED_PENALTY
    return [aside.after_round, side, kind, aside.penalty.points, aside.penalty.reason]
