"""Reading an export. Nothing in it is trusted: shapes are validated, and every change is played again."""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from math import inf
from typing import Any, TypeVar

from pydantic import ValidationError

from companion.rules.changes import Change, Event, Join, Reseat, SetRules, Start
from companion.rules.game import GameProblem
from companion.rules.games import GAMES
from companion.rules.play import play, start
from companion.rules.problems import Impossible
from companion.rules.sheet import Sheet
from companion.store.codec import Body, decode
from companion.store.players import clean_name
from companion.store.saved import stored_players
from companion.store.transfer.format import APP, FORMAT, GAME_SHAPES, Player, Shape
from companion.store.transfer.limits import MOST_GAMES, MOST_NAMES
from companion.store.transfer.problems import ExportProblem, SheetProblem

S = TypeVar("S", bound=Shape)

#: A correction or an undo scores its whole game again. This many rounds may be, plus some for each change in the file.
_REPLAY_ALLOWED = 100_000
_REPLAY_PER_CHANGE = 5
#: Lists and objects cost far more in memory than in the file. A real export has one in about thirty bytes.
_BYTES_PER_BRACKET = 8


@dataclass(frozen=True)
class PackedGame:
    """A game kept as text until its turn, since a large file takes ten times its size once parsed."""

    game: object
    text: str


@dataclass(frozen=True)
class Archive:
    players: Mapping[str, Player]
    games: Sequence[PackedGame]
    #: Given by whoever runs the server, so it may take as long as it needs.
    trusted: bool = False


@dataclass(frozen=True)
class FiledGame:
    """A game whose shape is right."""

    origin: str
    game: str
    series: str
    rematch: str | None
    simulated: bool
    deleted_at: datetime | None
    bodies: Sequence[Body]
    times: Sequence[datetime]

    def changes(self, player: Callable[[str], str] = str) -> list[Change]:
        return [decode(body, GAMES[self.game], player) for body in self.bodies]


def open_archive(data: bytes, *, trusted: bool = False) -> Archive:
    top = _parse(data)
    if not isinstance(top, dict) or type(top.get("format")) is not int or top.get("app", APP) != APP:
        raise Impossible(ExportProblem.NOT_AN_EXPORT, "file")
    if top["format"] > FORMAT:
        raise Impossible(ExportProblem.NEWER_FORMAT, "format", found=top["format"], known=FORMAT)
    if top["format"] < 1:
        raise _bad_shape("format")
    for name in top.keys() - {"app", "format", "players", "games"}:
        raise _bad_shape(name)
    games, players = top.get("games"), top.get("players")
    if not isinstance(games, list):
        raise _bad_shape("games")
    if not isinstance(players, list) or len(players) > MOST_NAMES:
        raise _bad_shape("players")
    if len(games) > MOST_GAMES and not trusted:
        raise Impossible(ExportProblem.TOO_MANY_GAMES, "games", most=MOST_GAMES)
    for at, game in enumerate(games):
        if not isinstance(game, PackedGame):
            raise _bad_shape(f"games.{at}.changes")
    return Archive(_players(players), games, trusted)


def _parse(data: bytes) -> object:
    def pack(found: dict[str, Any]) -> object:
        return PackedGame(found.get("game"), _text(found)) if "changes" in found and "format" not in found else found

    if not data.strip():
        raise Impossible(SheetProblem.EMPTY_FILE, "file")
    if data.count(b"[") + data.count(b"{") > 1000 + len(data) // _BYTES_PER_BRACKET:
        raise Impossible(ExportProblem.NOT_AN_EXPORT, "file")
    try:
        return json.loads(data, object_hook=pack)
    except json.JSONDecodeError as error:
        if error.doc.lstrip().startswith("{"):
            raise Impossible(ExportProblem.NOT_JSON, "file", line=error.lineno) from error
        raise Impossible(ExportProblem.NOT_AN_EXPORT, "file") from error
    except UnicodeDecodeError as error:
        raise Impossible(ExportProblem.NOT_JSON, "file", line=data.count(b"\n", 0, error.start) + 1) from error
    except (ValueError, RecursionError) as error:
        raise Impossible(ExportProblem.NOT_AN_EXPORT, "file") from error


def _text(value: object) -> str:
    # A packed game anywhere but in the list of games becomes a value that no shape takes.
    return json.dumps(value, separators=(",", ":"), default=lambda _packed: 0.5)


def _players(listed: Sequence[object]) -> dict[str, Player]:
    players: dict[str, Player] = {}
    for at, each in enumerate(listed):
        path = f"players.{at}"
        player = _validate(Player, _text(each), path)
        if player.id in players:
            raise Impossible(ExportProblem.ID_TWICE, f"{path}.id", path=f"{path}.id")
        try:
            players[player.id] = player.model_copy(update={"name": clean_name(player.name)})
        except Impossible as cause:
            raise Impossible(ExportProblem.BAD_NAME, f"{path}.name", path=f"{path}.name", cause=cause) from cause
    for at, player in enumerate(players.values()):
        if player.merged_into and (player.merged_into not in players or players[player.merged_into].merged_into):
            path = f"players.{at}.merged_into"
            raise Impossible(ExportProblem.UNKNOWN_PLAYER, path, path=path)
    return players


def unpack(archive: Archive, at: int) -> FiledGame:
    packed, path = archive.games[at], f"games.{at}"
    if not isinstance(packed.game, str) or packed.game not in GAME_SHAPES:
        raise _bad_shape(f"{path}.game")
    shape = GAME_SHAPES[packed.game]
    game = _validate(shape, packed.text, path)
    assert isinstance(game, shape)
    bodies = [change.model_dump(exclude={"at"}, exclude_unset=True) for change in game.changes]
    for step, body in enumerate(bodies):
        where = f"{path}.changes.{step}"
        if step == 0 and body["kind"] != "start":
            raise _bad_shape(f"{where}.kind")
        if "entry" in body and len(set(body["sides"])) < len(body["sides"]):
            raise Impossible(ExportProblem.ID_TWICE, f"{where}.sides", path=f"{where}.sides")
        if any(player not in archive.players for player in stored_players([body])):
            raise Impossible(ExportProblem.UNKNOWN_PLAYER, where, path=where)
    times = [change.at for change in game.changes]
    return FiledGame(
        game.id, game.game, game.series or game.id, game.rematch, game.simulated, game.deleted_at, bodies, times
    )


class Replayer:
    """Plays a file's games through the rules, within one allowance of effort."""

    def __init__(self, archive: Archive) -> None:
        self._names = {player.id: player.name for player in archive.players.values()}
        self._allowance = inf if archive.trusted else _REPLAY_ALLOWED

    def replay(self, filed: FiledGame, at: int) -> Sheet:
        self._allowance += _REPLAY_PER_CHANGE * len(filed.bodies)
        sheet: Sheet | None = None
        sides: dict[str, str] = {}
        eras = 1
        for step, body in enumerate(filed.bodies):
            try:
                change = decode(body, GAMES[filed.game])
                if isinstance(change, Start | Reseat | Join):
                    for side in [change.side] if isinstance(change, Join) else change.sides:
                        sides[side.id] = " & ".join(self._names[seat.player] for seat in side.seats)
                if sheet is not None:
                    sheet = play(sheet, change)
                elif isinstance(change, Start):
                    sheet = start(change)
                else:
                    raise Impossible(GameProblem.STARTS_ONCE)
            except Impossible as cause:
                raise Impossible(
                    ExportProblem.BAD_CHANGE,
                    f"games.{at}.changes.{step}",
                    game=at + 1,
                    change=step + 1,
                    cause=cause,
                    sides=sides,
                ) from cause
            eras += isinstance(change, SetRules)
            if not isinstance(change, Event):
                self._allowance -= sum(eras if each.kept_points else 1 for each in sheet.rounds) + step // 10
            if self._allowance < 0:
                raise Impossible(ExportProblem.TOO_MUCH_REPLAY, f"games.{at}", game=at + 1)
        assert sheet is not None
        return sheet


def _validate(shape: type[S], text: str, path: str) -> S:
    try:
        return shape.model_validate_json(text)
    except ValidationError as error:
        first = error.errors()[0]
        raise _bad_shape(".".join([path, *_path_in(json.loads(text), first["loc"], first["type"])])) from error


def _path_in(value: Any, location: Sequence[int | str], fault: str) -> list[str]:
    """Pydantic's location without the names of the alternatives that it tried."""
    path = []
    for at, step in enumerate(location):
        is_tag = at == 2 and location[0] == "changes"
        if not is_tag and (step in value if isinstance(value, dict) else isinstance(value, list) and type(step) is int):
            path.append(str(step))
            value = value[step]
        elif fault == "missing" and at == len(location) - 1:
            path.append(str(step))
    return [*path, "kind"] if fault.startswith("union_tag") else path


def _bad_shape(path: str) -> Impossible:
    shown = path.encode("ascii", "replace").decode()[:80]
    return Impossible(ExportProblem.BAD_SHAPE, shown, path=shown)
