"""Sets up the circles, games and tournaments that are measured, by writing straight to the store."""

import sqlite3
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from random import Random

from companion.demo import fill_with_demo
from companion.rules.games import SCALA40, SCOPA
from companion.rules.sheet.changes import AddRound, Start
from companion.rules.sheet.entries import read_entry
from companion.rules.sheet.play import play, start
from companion.rules.table import Seat, Side
from companion.rules.tournament.changes import BareResult
from companion.rules.tournament.match import result_of
from companion.rules.tournament.setup import Format, Setup
from companion.settings import Settings
from companion.store.circles.circles import create_circle
from companion.store.circles.players import player_named
from companion.store.database.connections import Database
from companion.store.database.ids import new_id
from companion.store.database.migrate import migrate
from companion.store.database.tables import now
from companion.store.games.loading import SavedGame, game_row, load_game
from companion.store.games.writing import insert_game, start_game
from companion.store.tournaments.links import follow_link
from companion.store.tournaments.loading import load_tournament, tournament_row
from companion.store.tournaments.writing import change_tournament, draw_round, just, open_tournament

HANDS = [None, ["K", "9", "4"], 23, ["JK", "A", "7", "7", "Q"]]
_SIMULATED = 1000


@dataclass(frozen=True)
class RunningTournament:
    """A tournament in the middle of a round."""

    id: str
    #: The key of the link that follows the tournament.
    key: str
    #: The id of one player from each entrant.
    players: list[str]
    playing: list[SavedGame]
    database: Database

    def has_finished(self, game: SavedGame) -> bool:
        with self.database.reading() as session:
            return game_row(session, game.id).finished


@dataclass
class Club:
    """The database of a server under test."""

    database: Database

    @classmethod
    def at(cls, folder: Path) -> "Club":
        folder.mkdir(exist_ok=True)
        migrate(database := Database(Settings(folder).database))
        return cls(database)

    def new_circle(self) -> str:
        """Make the circle that later games are added to, and return its key."""
        with self.database.writing() as session:
            self.link = create_circle(session)
        return self.link.key

    def scopa(self) -> SavedGame:
        with self.database.writing() as session:
            return start_game(session, self.link.circle_id, SCOPA, [["Ada"], ["Marco"]], SCOPA.rules())

    def scala40(self, rounds: int) -> SavedGame:
        """Add a game of Scala 40 with four players, no limit and this many rounds."""
        with self.database.writing() as session:
            players = [player_named(session, self.link.circle_id, name) for name in ("Ada", "Marco", "Lucia", "Beppe")]
            sides = tuple(Side(new_id(), (Seat(new_id(), player.id),)) for player in players)
            sheet = start(Start(SCALA40, sides, SCALA40.rules(limit=None), sides[0].seats[0].id))
            entry = read_entry(SCALA40, {"closer": 0, "hands": HANDS}, sheet.side_ids)
            for number in range(1, rounds + 1):
                sheet = play(sheet, AddRound(new_id(), number, entry))
            names = {player.id: player.name for player in players}
            return insert_game(session, self.link.circle_id, sheet, names, [now()] * sheet.version)

    def tournament(self, entrants: int) -> RunningTournament:
        """Add a Swiss tournament for pairs, with three rounds scored on paper and the fourth drawn."""
        names = [[f"Maria Grazia Esposito {each}", f"Gennaro De Luca {each}"] for each in range(entrants)]
        setup = Setup("Coppa", SCOPA, SCOPA.rules(), Format.SWISS)
        saved = open_tournament(self.database, self.link.circle_id, setup, names)
        with self.database.writing() as session:
            key = follow_link(session, saved).key
        random = Random(7)
        for number in range(1, 5):
            draw_round(self.database, saved, number, None)
            with self.database.reading() as session:
                saved = load_tournament(session, tournament_row(session, saved.id))
            for match in saved.now.rounds[-1].tables if number < 4 else ():
                game = result_of(random.sample([11, random.randrange(10)], 2), lowest_wins=False)
                change_tournament(self.database, saved, just(BareResult(match.seating.id, (game,))))
        with self.database.reading() as session:
            ids = (saved.games_at(match)[0].id for match in saved.now.rounds[-1].tables)
            playing = [load_game(session, game_row(session, each)) for each in ids]
        return RunningTournament(
            saved.id, key, [each.players[0] for each in saved.now.entrants], playing, self.database
        )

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
    """Return the round form's fields for `HANDS`, as the keypad writes them."""
    closer, *others = game.sheet.side_ids
    typed = {f"hand-{side}": hand for side, hand in zip(others, ("K 9 4 ", "23", "JK A 7 7 Q "), strict=True)}
    return {"mode": "hands", "closer": closer, **typed}
