"""Fills a circle with simulated games, for `companion demo` and the benchmarks."""

from collections.abc import Callable, Iterator
from datetime import datetime, timedelta
from random import Random

from companion.rules.games import GAMES
from companion.rules.sheet.game import Skills
from companion.rules.sheet.simulation import simulate
from companion.store.circles.locking import lock_circle
from companion.store.circles.players import player_named
from companion.store.database.connections import Database
from companion.store.database.ids import new_id
from companion.store.database.tables import now
from companion.store.games.bulk_writing import WholeGame, add_games, batches
from companion.store.games.shapes import encode
from companion.store.records.statistics import catch_up

#: Each player's skill. The skills differ so that the statistics have something to find.
_CAST = {"Ada": 0.95, "Marco": 0.8, "Lucia": 0.7, "Beppe": 0.55, "Niccolò": 0.45, "Sofia": 0.3}
_TABLES = [(game, table) for game in GAMES.values() for table in game.demo_tables]
_BETWEEN_GAMES = timedelta(days=4)
_LONGEST_HISTORY = timedelta(days=3650)
_A_ROUND = timedelta(minutes=6)


def fill_with_demo(
    database: Database, circle_id: str, count: int, seed: int = 0, stored: Callable[[int], None] = lambda _count: None
) -> None:
    """Add `count` finished games, marked as simulated. `stored` is called with the size of each batch written."""
    with database.writing() as session:
        lock_circle(session, circle_id)
        skills = {player_named(session, circle_id, name).id: skill for name, skill in _CAST.items()}
    for batch in batches(_games(Random(seed), skills, count, now())):
        with database.writing() as session:
            lock_circle(session, circle_id)
            add_games(session, circle_id, batch)
        stored(len(batch))
    catch_up(database, circle_id)


def _games(random: Random, skills: Skills, count: int, today: datetime) -> Iterator[WholeGame]:
    """Simulate games that lead up to `today`, oldest first."""
    gap = min(_BETWEEN_GAMES, _LONGEST_HISTORY / max(count, 1))
    for to_come in range(count, 0, -1):
        [(game, (_, sides, seats, house))] = random.choices(_TABLES, [table.how_often for _, table in _TABLES])
        players = random.sample(list(skills), sides * seats)
        table = [players[side::sides] for side in range(sides)]
        sheet = simulate(random, game, table, game.rules.read(house), skills)
        started = today - timedelta(days=1) - gap * (to_come - random.random())
        times = [started + _A_ROUND * step for step in range(sheet.version)]
        bodies = [encode(change, game) for change in sheet.changes]
        game_id = new_id()
        yield WholeGame(game_id, game_id, game_id, sheet, bodies, times, simulated=True)
