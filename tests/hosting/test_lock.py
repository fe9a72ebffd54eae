"""No game and no tournament is folded while the write lock is held, and a plan that is overtaken is made again."""

from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction

import pytest

from companion.actions.deleted_tournaments import restore_tournament
from companion.actions.rebuild import rebuild_summaries
from companion.rules.sheet.changes import Undo
from companion.rules.tournament import tournament
from companion.rules.tournament.changes import Deduct, Swap
from companion.store.games import loading as games
from companion.store.games import merging as copies
from companion.store.tournaments import loading as tournaments
from companion.store.tournaments import settling
from companion.store.tournaments.writing import put_names_right
from tests.support.clients import Circle
from tests.support.locks import note_work, under_the_lock
from tests.tournaments import anyhow
from tests.tournaments.club import Event
from tests.tournaments.rivals import with_versions
from tests.transfer.copies import listed, merge, names, parted, rename
from tests.transfer.games import export, take_in


@pytest.fixture
def work(monkeypatch):
    """With no cache, as in a process that has just started, so that whatever may fold does."""
    for module in (games, tournaments):
        monkeypatch.setattr(module._cache, "get", lambda _key, _stamp: None)
    return note_work(monkeypatch)


def test_nothing_that_is_done_to_a_game_folds_it_under_the_lock(circle, work):
    game = circle.start("scopa", "Anna", "Bruno")
    circle.play(game, points=[3, 1])
    choice = parted(circle, game)
    assert circle.call("POST", f"games/{game}/versions", choice).status_code == 200
    if not circle.sheet(game)["finished"]:
        circle.change(game, "POST", "end")
    again = circle.call("POST", f"games/{game}/rematch").json["id"]
    circle.change(game, "PUT", "rules", rules={"target": 16})
    assert circle.sheet(again)["rules"]["target"] == 16
    assert circle.call("PUT", f"games/{game}/date", {"date": "2020-01-05"}).status_code == 200
    assert circle.call("DELETE", f"games/{game}").json["deleted"]
    assert not circle.call("POST", f"games/{game}/restore").json["deleted"]
    assert (bool(work), under_the_lock(work)) == (True, [])


def test_renames_and_merges_among_numbered_namesakes_fold_nothing_under_the_lock(app, circle, work):
    circle.play(circle.start("scopa", "Anna", "Bruno"), points=[3, 1])
    circle.play(circle.start("scopa", "Zio", "Ugo"), points=[3, 1])
    Event(circle, [["Anna"], ["Ugo"]], "round_robin").draw()
    away = Circle(app)
    take_in(away, export(circle))
    rename(away, "Anna", "Nina")
    rename(circle, "Bruno", "Nina")
    take_in(circle, export(away))
    assert "Nina (2)" in names(circle)
    merge(circle, "Zio", "Nina")
    rename(circle, "Nina", "Pina")
    assert (names(circle), under_the_lock(work)) == (["Nina", "Pina", "Ugo"], [])


def test_nothing_that_is_done_to_a_tournament_folds_under_the_lock(circle, work):
    event = Event(circle, 4, best_of=3).draw()
    anyhow.scored_without_a_swap(event)
    put_names_right(circle.database, event.saved)
    event.finish_round().draw()
    event.do(Swap(event.saved.now.rounds[1].draw.id, *(table["entrants"][0] for table in event.tables))).do(Undo())
    anyhow.went_on_differently(event)
    anyhow.choose(event, 1)
    anyhow.delete(event)
    restore_tournament(circle.database, circle.id, event.id)
    assert (sum(event.points.values()), event.saved.misseated, under_the_lock(work)) == (3, set(), [])


def test_rebuilding_folds_nothing_under_the_lock(circle, work):
    circle.play(circle.start("scopa", "Anna", "Bruno"), points=[3, 1])
    work.clear()
    assert rebuild_summaries(circle.database) == 1
    assert (bool(work), under_the_lock(work)) == (True, [])


def test_choosing_among_twenty_versions_folds_each_once_and_not_once_for_each_penalty(circle, monkeypatch):
    event, folds, fold = with_versions(circle, versions=20, penalties=40), [], tournament.undo_stacks
    monkeypatch.setattr(tournament, "undo_stacks", lambda changes: (folds.append(1), fold(changes))[1])
    anyhow.choose(event, 3)
    # The test reads the versions once, to learn their tips, and the choice reads them again.
    assert len(folds) <= 2 * 20 + 3
    assert (len(event.saved.now.penalties), event.saved.contested) == (800, False)


def interrupt(monkeypatch, module, name, meanwhile, times=1):
    """Makes `meanwhile` happen just after that function has planned something, the first so many times."""
    real, left = getattr(module, name), [times]

    def interrupted(*arguments, **options):
        planned = real(*arguments, **options)
        if (to_come := left[0]) > 0:
            left[0] = 0
            meanwhile()
            left[0] = to_come - 1
        return planned

    monkeypatch.setattr(module, name, interrupted)


def test_a_table_that_never_rests_does_not_keep_an_import_into_its_circle_waiting(app, circle, work, monkeypatch):
    away, going = Circle(app), circle.start("plain", "Anna", "Bruno")
    away.play(away.start("scopa", "Carla", "Dario"), points=[3, 1])
    interrupt(monkeypatch, copies, "plan_games", lambda: circle.play(going, points=[1, 0]), times=1000)
    assert take_in(circle, export(away)).json["added"] == 1
    assert (circle.sheet(going)["totals"], under_the_lock(work)) == ([1, 0], [])


def test_a_round_saved_while_its_game_is_being_merged_is_kept_as_a_version(app, circle, monkeypatch):
    game, away = circle.start("plain", "Anna", "Bruno"), Circle(app)
    take_in(away, export(circle))
    away.play(listed(away)[0]["id"], points=[3, 1])
    interrupt(monkeypatch, copies, "plan_games", lambda: circle.play(game, points=[0, 9]))
    take_in(circle, export(away))
    versions = circle.call("GET", f"games/{game}/versions").json["versions"]
    assert sorted(each["sheet"]["totals"] for each in versions) == [[0, 9], [3, 1]]


def test_two_last_tables_that_end_together_end_the_tournament(circle, monkeypatch):
    event = Event(circle, 4, rounds=1).draw()
    first, second = event.tables
    interrupt(monkeypatch, settling, "plan_settling", lambda: event.finish(second))
    event.finish(first)
    with circle.database.reading() as session:
        assert tournaments.tournament_row(session, event.id).finished


def test_a_game_that_is_begun_while_a_paper_result_is_planned_is_not_removed(circle, monkeypatch):
    event = Event(circle, 4).draw()
    game = event.tables[0]["games"][0]
    interrupt(monkeypatch, settling, "_games_due", lambda: circle.play(game, points=[3, 1]))
    event.on_paper(1, 11, 4)
    assert circle.sheet(game)["totals"] == [3, 1]


def test_a_write_that_is_always_overtaken_is_asked_to_come_again_and_stores_nothing(circle, monkeypatch):
    event = Event(circle, 4).draw()
    interrupt(monkeypatch, settling, "_games_due", lambda: event.do(Deduct(0, Fraction(1), "Late")), times=1000)
    game = event.tables[0]["games"][0]
    answer = circle.offer(game, points=[21, 5])
    assert (answer.status_code, answer.json["error"]["code"], circle.sheet(game)["rounds"]) == (
        503,
        "database_busy",
        [],
    )


def test_tables_that_end_together_are_each_planned_for_once(circle, monkeypatch):
    event, plans = Event(circle, 8, best_of=3).draw(), []
    real = settling.plan_settling
    monkeypatch.setattr(settling, "plan_settling", lambda *given, **more: (plans.append(1), real(*given, **more))[1])

    def finish(table):
        body = {"token": "last", "number": 1, "entry": {"points": [21, 5]}}
        client = circle.client.application.test_client()
        path, headers = f"/api/v1/games/{table['games'][0]}/rounds", {"Authorization": f"Bearer {circle.key}"}
        return client.post(path, json=body, headers=headers).status_code

    with ThreadPoolExecutor(4) as tables:
        assert list(tables.map(finish, event.tables)) == [201] * 4
    assert (len(plans), [len(table["games"]) for table in event.tables]) == (4, [2] * 4)
