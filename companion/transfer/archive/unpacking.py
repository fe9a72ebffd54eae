"""Reads an export without trusting it: every shape is validated, and every change is played again.

`open_archive` reads the file's outline and players, `unpack` validates one game, and `Replayer` plays that game through
the rules. Each raises `Impossible` with the path of the fault.
"""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from math import inf
from typing import Any, TypeVar

from pydantic import ValidationError

from companion.rules.games import GAMES
from companion.rules.problems import Impossible
from companion.rules.sheet.changes import Event, Join, Reseat, SetRules, Start
from companion.rules.sheet.game import GameProblem
from companion.rules.sheet.play import replay, start
from companion.rules.sheet.sheet import Sheet
from companion.store.circles.identities import Together
from companion.store.circles.log import CircleChange, CircleChangeKind
from companion.store.circles.players import clean_name
from companion.store.games.seated_together import seatings_in
from companion.store.games.shapes import decode, stored_players
from companion.store.log.change_ids import derived_ids, targets_of
from companion.store.log.versions import Body, LogVersion
from companion.transfer.archive.format import APP, FORMAT, FilePart, LogInFile, PlayerInFile, game_model
from companion.transfer.archive.sections import Sections
from companion.transfer.limits import LARGEST_PART, MOST_IN_ROSTER, MOST_LISTED, MOST_VALUES_IN_PART
from companion.transfer.problems import ExportProblem, SheetProblem

S = TypeVar("S", bound=FilePart)

#: A correction or an undo scores its whole game again. A file may have this many rounds scored again, and a few more
#: for each of its changes.
_REPLAY_ALLOWED = 100_000
_REPLAY_PER_CHANGE = 5
#: With more faults than this, no field is named, since pydantic would describe every fault at a kilobyte each.
_MOST_FAULTS = 1000
_SECTIONS = {"app", "format", "name", "players", "games", "tournaments", "log"}


@dataclass(frozen=True)
class PackedGame:
    """A game kept as JSON text until it is needed, since a large file takes ten times its size once parsed."""

    game: object
    text: str
    #: The game's id as the file gives it, unchecked.
    origin: str | None


@dataclass(frozen=True)
class Archive:
    """An export whose players and log have been validated, and whose games and tournaments are still text."""

    players: Mapping[str, PlayerInFile]
    games: Sequence[PackedGame]
    #: The file comes from whoever runs the server, so its import may take as long as it needs.
    trusted: bool = False
    #: The circle's name, or empty.
    name: str = ""
    #: None in a file of format 1, which has no log.
    log: Sequence[CircleChange] | None = None
    #: Each tournament as JSON text.
    tournaments: Sequence[str] = ()


@dataclass(frozen=True)
class FiledGame:
    """A game from a file, with a valid shape but not yet played through the rules."""

    origin: str
    game: str
    series: str
    rematch: str | None
    simulated: bool
    deleted_at: datetime | None
    versions: Sequence[LogVersion]
    #: For each version, the target that the file gives for each change, or None.
    targets: Sequence[Sequence[str | None]]


def open_archive(data: bytes, *, trusted: bool = False) -> Archive:
    """Parse an export, and validate its format, players and log. A `trusted` file has no limits on its size."""
    top = _parse(data, trusted)
    _check_format(top)
    for name in ("games", "players"):
        if name not in top:
            raise _bad_shape(name)
    named = _players(top["players"])
    log = _log(top["log"], named) if "log" in top else None
    return Archive(named, top["games"], trusted, _circle_name(top.get("name", "")), log, top.get("tournaments", ()))


def _check_format(top: Mapping[str, Any]) -> None:
    if type(top.get("format")) is not int or top.get("app", APP) != APP:
        raise Impossible(ExportProblem.NOT_AN_EXPORT, "file")
    if top["format"] > FORMAT:
        raise Impossible(ExportProblem.NEWER_FORMAT, "format", found=top["format"], known=FORMAT)
    if top["format"] < 1:
        raise _bad_shape("format")


def _log(listed: Sequence[str], players: Mapping[str, PlayerInFile]) -> list[CircleChange]:
    log: dict[str, CircleChange] = {}
    for at, text in enumerate(listed):
        try:
            (each,) = validate(LogInFile, f'{{"log":[{text}]}}').log
        except Impossible as problem:
            raise _bad_shape(problem.field.replace("log.0", f"log.{at}", 1)) from problem
        facts = each.model_dump(exclude={"id", "clock", "at", "kind"}, exclude_unset=True)
        change = CircleChange(
            each.clock, each.id, CircleChangeKind(each.kind), facts.pop("subject", ""), each.at, facts
        )
        if log.setdefault(change.id, change) is not change:
            raise Impossible(ExportProblem.ID_TWICE, f"log.{at}.id", path=f"log.{at}.id")
        if not all(player in players for player in change.players):
            raise Impossible(ExportProblem.UNKNOWN_PLAYER, f"log.{at}", path=f"log.{at}")
    return sorted(log.values())


def _circle_name(name: object) -> str:
    if not isinstance(name, str):
        raise _bad_shape("name")
    try:
        return name and clean_name(name)
    except Impossible as cause:
        raise _bad_shape("name") from cause


def _parse(data: bytes, trusted: bool) -> dict[str, Any]:
    """Return the file's sections, with each item of a list as JSON text. The first thing out of place is refused."""
    if not data or data.isspace():
        raise Impossible(SheetProblem.EMPTY_FILE, "file")
    top: dict[str, Any] = {}

    def out_of_place(path: str) -> Impossible:
        _check_format(top)
        return _bad_shape(path)

    for name, value in Sections(data, len(data) if trusted else LARGEST_PART):
        if name in top or name not in _SECTIONS or isinstance(value, Iterator) != (name in MOST_LISTED):
            raise out_of_place(name)
        if not isinstance(value, Iterator):
            top[name] = value
            continue
        top[name], most = [], _room_for(name, top)
        for at, item in enumerate(value):
            if at == most and not trusted:
                raise Impossible(ExportProblem.LIST_TOO_LONG, name, path=name, most=at)
            if not isinstance(item, dict) or (name == "games" and "changes" not in item):
                raise out_of_place(f"games.{at}.changes" if name == "games" else f"{name}.{at}")
            text = json.dumps(item, separators=(",", ":"))
            if text.count(",") > MOST_VALUES_IN_PART and not trusted:
                raise Impossible(ExportProblem.PART_TOO_LARGE, "file")
            game, origin = (each if isinstance(each, str) else None for each in (item.get("game"), item.get("id")))
            top[name].append(PackedGame(game, text, origin) if name == "games" else text)
    return top


def _room_for(name: str, top: Mapping[str, Any]) -> int:
    """Return how many items the list `name` may have, given the sections read so far."""
    other = {"players": "log", "log": "players"}.get(name)
    return min(MOST_LISTED[name], MOST_IN_ROSTER - len(top.get(other, ()))) if other else MOST_LISTED[name]


def _players(listed: Sequence[str]) -> dict[str, PlayerInFile]:
    players: dict[str, PlayerInFile] = {}
    for at, text in enumerate(listed):
        path = f"players.{at}"
        player = validate(PlayerInFile, text, path)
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
    """Validate the shape of the file's game at index `at`, with all its versions."""
    packed, path = archive.games[at], f"games.{at}"
    if not isinstance(packed.game, str) or packed.game not in GAMES:
        raise _bad_shape(f"{path}.game")
    game = validate(game_model(packed.game), packed.text, path)
    listed = [game.changes, *game.versions]
    versions = [_version(archive, game.id, changes, _path(at, which)) for which, changes in enumerate(listed)]
    targets = [[getattr(change, "target", None) for change in changes] for changes in listed]
    series = game.series or game.id
    return FiledGame(game.id, game.game, series, game.rematch, game.simulated, game.deleted_at, versions, targets)


def _path(game: int, version: int) -> str:
    return f"games.{game}.versions.{version - 1}" if version else f"games.{game}.changes"


def _version(archive: Archive, origin: str, changes: Sequence[Any], path: str) -> LogVersion:
    bodies = [change.model_dump(exclude={"id", "at", "target"}, exclude_unset=True) for change in changes]
    for step, body in enumerate(bodies):
        where = f"{path}.{step}"
        if step == 0 and body["kind"] != "start":
            raise _bad_shape(f"{where}.kind")
        if "entry" in body and len(set(body["sides"])) < len(body["sides"]):
            raise Impossible(ExportProblem.ID_TWICE, f"{where}.sides", path=f"{where}.sides")
        if any(player not in archive.players for player in stored_players([body])):
            raise Impossible(ExportProblem.UNKNOWN_PLAYER, where, path=where)
    times = [change.at for change in changes]
    ids = derived_ids(origin, bodies, times, [change.id for change in changes])
    if len(set(ids)) < len(ids):
        where = f"{path}.{next(step for step, each in enumerate(ids) if ids.index(each) < step)}.id"
        raise Impossible(ExportProblem.ID_TWICE, where, path=where)
    return LogVersion(ids, bodies, times)


class Replayer:
    """Plays a file's games through the rules, and refuses a file that would take too long to score."""

    def __init__(self, archive: Archive) -> None:
        self._names = {player.id: player.name for player in archive.players.values()}
        self._allowance = inf if archive.trusted else _REPLAY_ALLOWED
        #: Who has sat with whom in the games so far.
        self.seatings: set[Together] = set()

    def replay(self, filed: FiledGame, at: int) -> None:
        """Play every version of the file's game at index `at`, and check the targets of its undos and redos."""
        for which, (version, targets) in enumerate(zip(filed.versions, filed.targets, strict=True)):
            path = _path(at, which)
            self.seatings.update(seatings_in(self._sheet(filed.game, version.bodies, at, path).changes))
            for step, meant in enumerate(targets_of(version.bodies, version.change_ids)):
                if targets[step] not in (None, meant):
                    raise _bad_shape(f"{path}.{step}.target")

    def _sheet(self, game: str, bodies: Sequence[Body], at: int, path: str) -> Sheet:
        self._allowance += _REPLAY_PER_CHANGE * len(bodies)
        sheet: Sheet | None = None
        sides: dict[str, str] = {}
        eras = 1
        for step, body in enumerate(bodies):
            try:
                change = decode(body, GAMES[game])
                if isinstance(change, Start | Reseat | Join):
                    for side in [change.side] if isinstance(change, Join) else change.sides:
                        sides[side.id] = side.name or " & ".join(self._names.get(s.player, "?") for s in side.seats)
                if sheet is not None:
                    sheet = replay(sheet, change)
                elif isinstance(change, Start):
                    sheet = start(change)
                else:
                    raise Impossible(GameProblem.STARTS_ONCE)
            except Impossible as cause:
                raise Impossible(
                    ExportProblem.BAD_CHANGE, f"{path}.{step}", game=at + 1, change=step + 1, cause=cause, sides=sides
                ) from cause
            eras += isinstance(change, SetRules)
            if not isinstance(change, Event):
                self._allowance -= sum(eras if each.kept_points else 1 for each in sheet.rounds) + step // 10
            if self._allowance < 0:
                raise Impossible(ExportProblem.TOO_MUCH_REPLAY, f"games.{at}", game=at + 1)
        assert sheet is not None
        return sheet


def validate(shape: type[S], text: str, *path: str) -> S:
    """Read JSON text as `shape`, or refuse it with the path of its first fault. `path` locates the text in the file."""
    try:
        return shape.model_validate_json(text)
    except ValidationError as error:
        if error.error_count() > _MOST_FAULTS:
            raise _bad_shape(".".join(path) or "log.0") from None
        first = error.errors()[0]
        raise _bad_shape(".".join([*path, *_path_in(json.loads(text), first["loc"], first["type"])])) from error


def _path_in(value: Any, location: Sequence[int | str], fault: str) -> list[str]:
    """Turn pydantic's location of a fault into a path in the file, leaving out the alternatives that it tried."""
    path = []
    for at, step in enumerate(location):
        is_tag = (location[0], at) in (("changes", 2), ("log", 2), ("versions", 3))
        if not is_tag and (step in value if isinstance(value, dict) else isinstance(value, list) and type(step) is int):
            path.append(str(step))
            value = value[step]
        elif fault == "missing" and at == len(location) - 1:
            path.append(str(step))
    return [*path, "kind"] if fault.startswith("union_tag") else path


def _bad_shape(path: str) -> Impossible:
    shown = path.encode("ascii", "replace").decode()[:80]
    return Impossible(ExportProblem.BAD_SHAPE, shown, path=shown)
