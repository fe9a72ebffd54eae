from datetime import UTC, datetime, timedelta

import pytest

from companion.actions.change_game import make_change
from companion.rules.games import GAMES
from companion.rules.sheet.changes import AddRound, End, Start
from companion.rules.sheet.entries import read_entry
from companion.rules.sheet.play import play, start
from companion.rules.table import Seat, Side
from companion.store.circles.circles import create_circle
from companion.store.circles.locking import lock_circle
from companion.store.circles.players import player_named
from companion.store.database.ids import new_id
from companion.store.games import edits
from companion.store.games.kinds import GameKind
from companion.store.games.loading import game_row, load_game
from companion.store.games.writing import insert_game
from companion.store.records.history import Filter, past_games
from companion.store.records.roster import roster
from companion.store.records.statistics import statistics
from tests.support.clients import Visitor


class Family:
    """A circle, and short ways to write its history. Sides are written "Ada+Beppe Lucia+Marco"."""

    def __init__(self, database):
        self.database = database
        self.clock = datetime(2024, 3, 1, 20, tzinfo=UTC)
        with database.writing() as session:
            self.link = create_circle(session)
        self.id = self.link.circle_id

    def play(self, kind, table, *entries, at=None, end=True, simulated=False, **rules):
        """Store a game, a day after the last. An entry that is a list is points alone."""
        game = GAMES[kind]
        self.clock += timedelta(days=1)
        table = [side.split("+") for side in table.split()] if isinstance(table, str) else table
        with self.database.writing() as session:
            lock_circle(session, self.id)
            players = [[player_named(session, self.id, name) for name in side] for side in table]
            sides = tuple(Side(new_id(), tuple(Seat(new_id(), each.id) for each in side)) for side in players)
            sheet = start(Start(game, sides, game.rules.read(rules), sides[0].seats[0].id))
            for entry in entries:
                sheet = play(sheet, AddRound(new_id(), sheet.next_number, self._reader(entry)(sheet, sheet.playing)))
            if end and not sheet.finished:
                sheet = play(sheet, End())
            names = {each.id: each.name for side in players for each in side}
            times = [at or self.clock] * sheet.version
            return insert_game(session, self.id, sheet, names, times, simulated=simulated)

    @staticmethod
    def _reader(entry):
        data = {"points": entry} if isinstance(entry, list) else entry
        return lambda sheet, playing: read_entry(sheet.game, data, sheet.side_ids, playing)

    def change(self, saved, change):
        return make_change(self.database, saved, change if callable(change) else edits.just(change))[0]

    def add_round(self, saved, entry):
        return self.change(saved, edits.add_round(self.load(saved).sheet.next_number, self._reader(entry)))

    def correct(self, saved, number, entry):
        return self.change(saved, edits.correct_round(number, self._reader(entry)))

    def do(self, write, *arguments):
        return write(self.database, self.id, *arguments)

    def read(self, query, *arguments):
        with self.database.reading() as session:
            return query(session, self.id, *arguments)

    def load(self, saved):
        with self.database.reading() as session:
            return load_game(session, game_row(session, saved.id))

    @property
    def players(self):
        """Ids by name."""
        with self.database.reading() as session:
            return {name: player for player, name in roster(session, self.id).current.items()}

    def statistics(self, kind):
        return statistics(self.database, self.id, GameKind(kind))

    def records(self, kind):
        found = self.statistics(kind)
        return {found.names[player]: record for player, record in found.table}

    def page(self, number=1, **wanted):
        with self.database.reading() as session:
            return past_games(session, self.id, Filter(**wanted), number)

    def listed(self, **wanted):
        return [game.id for game in self.page(**wanted).games]


@pytest.fixture
def new_family():
    return Family


@pytest.fixture
def family(database):
    return Family(database)


@pytest.fixture
def member(app, family):
    return Visitor(app, family.link.key)
