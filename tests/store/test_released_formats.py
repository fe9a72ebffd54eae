"""One circle as a database of format 0008 and an export of format 2, and another circle's tournaments.

Never rewrite these files: they stand for what people already have.
"""

from contextlib import closing
from pathlib import Path

from companion.settings import Settings
from companion.store.circles.links import find_links
from companion.store.tournaments.seasons import seasons_in
from companion.web import create_app
from tests.support.clients import Circle
from tests.support.dumps import restored
from tests.tournaments.club import events_in
from tests.transfer.games import take_in

TESTS = Path(__file__).parent.parent


def check_whole(circle):
    games = circle.call("GET", "games").json["games"]
    assert sorted((game["game"], game["sides"], game["totals"], game["contested"]) for game in games) == [
        ("plain", [["Nonna Pina"], ["Niccolò"]], [740, 160], True),
        ("scala40", [["Anna", "Carla"], ["Bruno", "Dario"]], [0, 44], False),
        ("scopa", [["Anna"], ["Elena Russo"]], [21, 5], False),
        ("scopa", [["Bruno"], ["Anna"]], [5, 21], False),
        ("scopa", [["Carla"], ["Dario"]], [21, 5], False),
    ]
    (event,) = events_in(circle)
    told = event.json
    assert [(*told["entrants"][each["entrant"]], each["points"], each["difference"]) for each in told["standings"]] == [
        ("Anna", 2, 32),
        ("Carla", 2, 16),
        ("Elena Russo", 1, -12),
        ("Bruno", 1, -16),
        ("Dario", 0, -20),
    ]
    with circle.database.reading() as session:
        assert [(each.rules.name, len(each.origins)) for each in seasons_in(session, circle.id)] == [("Inverno", 1)]


def test_a_database_of_format_0008_opens_whole(tmp_path):
    with restored(TESTS / "store/format-0008.sql", tmp_path) as connection:
        [(key,)] = connection.execute("SELECT key FROM links WHERE role = 'circle'")
    circle = Circle(create_app(Settings(tmp_path)))
    with closing(circle.database):
        with circle.database.reading() as session:
            circle.key, circle.id = key, find_links(session, [key])[0].circle_id
        check_whole(circle)
        # What it had announced before the upgrade is known, so its first correction is marked.
        (event,) = events_in(circle)
        now = event.on_paper(1, 2, 11, played=1).saved
        assert now.announced.is_corrected(now.now.rounds[0].tables[0])


def test_an_export_of_format_2_comes_in_whole(circle):
    take_in(circle, (TESTS / "transfer/format-2.json").read_bytes())
    check_whole(circle)


def test_tournaments_of_release_1_1_keep_their_draws_and_their_results(circle):
    take_in(circle, (TESTS / "store/tournaments-2.json").read_bytes())
    events = {event.json["name"]: event for event in events_in(circle)}
    assert not any(each.json["contested"] or each.saved.outdated or each.saved.misseated for each in events.values())
    assert [table["entrants"] for table in events["Gironi"].tables] == [[3, 1], [0, 4]]
    # Those at this table went out at 125, 160 and 180, and were placed by how long they had lasted.
    assert [line["entrant"] for line in events["Scala"].json["standings"]] == [0, 2, 3, 1]
    # The organiser typed this result over a sheet that says the opposite.
    assert events["Finale"].json["winners"] == [1]
    rounds = events["Girone"].draw().finish_round().draw().finish_round().json["rounds"]
    assert len({frozenset(table["entrants"]) for each in rounds for table in each["tables"]}) == 6
