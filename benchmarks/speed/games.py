"""The games that are measured, written straight to the store."""

import sqlite3
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from companion.rules.changes import AddRound, Start
from companion.rules.entries import read_entry
from companion.rules.games import SCALA40, SCOPA
from companion.rules.play import play, start
from companion.rules.table import Seat, Side
from companion.settings import Settings
from companion.store.circles import create_circle
from companion.store.database import Database
from companion.store.games import insert_game, start_game
from companion.store.ids import new_id
from companion.store.migrate import migrate
from companion.store.players import player_named
from companion.store.saved import SavedGame
from companion.store.tables import now
from companion.store.transfer.demo import fill_with_demo

HANDS = [None, ["K", "9", "4"], 23, ["JK", "A", "7", "7", "Q"]]
_SIMULATED = 1000


@dataclass
class Club:
    database: Database

    @classmethod
    def at(cls, folder: Path) -> "Club":
        folder.mkdir(exist_ok=True)
        migrate(database := Database(Settings(folder).database))
        return cls(database)

    def new_circle(self) -> str:
        """Later games belong to it. Gives its key."""
        with self.database.writing() as session:
            self.link = create_circle(session)
        return self.link.key

    def scopa(self) -> SavedGame:
        with self.database.writing() as session:
            return start_game(session, self.link.circle_id, SCOPA, [["Ada"], ["Marco"]], SCOPA.rules())

    def scala40(self, rounds: int) -> SavedGame:
        """Four players and no limit."""
        with self.database.writing() as session:
            players = [player_named(session, self.link.circle_id, name) for name in ("Ada", "Marco", "Lucia", "Beppe")]
            sides = tuple(Side(new_id(), (Seat(new_id(), player.id),)) for player in players)
            sheet = start(Start(SCALA40, sides, SCALA40.rules(limit=None), sides[0].seats[0].id))
            entry = read_entry(SCALA40, {"closer": 0, "hands": HANDS}, sheet.side_ids)
            for number in range(1, rounds + 1):
                sheet = play(sheet, AddRound(new_id(), number, entry))
            names = {player.id: player.name for player in players}
            return insert_game(session, self.link.circle_id, sheet, names, [now()] * sheet.version)

    def crowd(self, games: int) -> None:
        """Simulate one circle of 1,000 games, and copy it under other ids until there are that many."""
        self.new_circle()
        fill_with_demo(self.database, self.link.circle_id, _SIMULATED)
        with closing(sqlite3.connect(self.database.engine.url.database)) as file, file:
            file.execute("CREATE TEMP TABLE copies (n)")
            file.executemany("INSERT INTO copies VALUES (?)", [(str(n),) for n in range(1, games // _SIMULATED)])
            for table in ("circles", "links", "players", "games", "changes", "appearances"):
                ids = {"key", "circle_id", "game_id"} | ({"id"} if table != "players" else set())
                columns = [f"{c} || n" if c in ids else c for _, c, *_ in file.execute(f"PRAGMA table_info({table})")]
                file.execute(f"INSERT INTO {table} SELECT {', '.join(columns)} FROM {table}, copies")


def round_form(game: SavedGame) -> dict[str, object]:
    """`HANDS`, as the keypad writes them."""
    closer, *others = game.sheet.side_ids
    typed = {f"hand-{side}": hand for side, hand in zip(others, ("K 9 4 ", "23", "JK A 7 7 Q "), strict=True)}
    return {"mode": "hands", "closer": closer, **typed}
