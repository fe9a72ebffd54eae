import json
import re
from datetime import UTC, datetime, timedelta
from itertools import count, permutations
from random import Random

import pytest
from sqlmodel import insert

from companion.rules.problems import Impossible
from companion.store.database.tables import PlayerRow
from companion.transfer.archive.importing import ExportImport
from companion.transfer.archive.unpacking import open_archive
from tests.support.clients import Circle, Visitor, text_of
from tests.tournaments.anyhow import open_any, organise_anyhow
from tests.transfer.copies import choose, do_anything, listed, merge, names, reading, rename, swap
from tests.transfer.games import FORMAT_1, export, ids_by_name, take_in


@pytest.fixture
def home(circle):
    circle.game = circle.start("scopa", "Anna", "Bruno")
    circle.play(circle.game, points=[3, 1])
    return circle


@pytest.fixture
def away(app, home):
    away = Circle(app)
    away.game = take_in(away, export(home)).json["games"][0]["id"]
    return away


def meet(here, there):
    """What each was told of the other's file."""
    (_, told_here), (told_there, _) = swap(here, there)
    assert reading(here) == reading(there)
    assert export(here) == export(there)
    return told_here, told_there


def everything_in(file):
    top = json.loads(file)
    listed = [*top["games"], *top.get("tournaments", [])]
    lists = [changes for each in listed for changes in [each["changes"], *each.get("versions", [])]]
    return {each["id"] for items in [*lists, top["log"], top["players"]] for each in items}


def test_three_copies_merge_to_the_same_in_any_order(app, monkeypatch):
    files = b"".join(three_copies_merged(app, monkeypatch, seed) for seed in range(4)).decode()
    met = set(re.findall(r'"kind":"(\w+)"', files))
    assert met >= {"undo", "redo", "player_name", "merge", "deletion", "restoration", "rematch", "date", "choice"}
    assert '"versions"' in files


@pytest.mark.parametrize("seed", range(6))
def test_three_copies_with_tournaments_merge_to_the_same_in_any_order(app, monkeypatch, seed):
    assert b'"kind":"draw"' in three_copies_merged(app, monkeypatch, seed, share_of_organising=0.7)


def three_copies_merged(app, monkeypatch, seed, share_of_organising=0):
    """Lets them drift apart, with wrong clocks, and checks every order of merging. Gives the export that results."""
    random, ticks, error = Random(seed), count(), timedelta()
    ids = Random(seed)
    monkeypatch.setattr("secrets.token_hex", lambda size: ids.randbytes(size).hex())
    for module in ("circles.log", "games.writing", "tournaments.writing", "tournaments.settling"):
        monkeypatch.setattr(
            f"companion.store.{module}.now",
            lambda: datetime(2025, 1, 1, tzinfo=UTC) + error + timedelta(seconds=next(ticks)),
        )
    home = Circle(app)
    home.start("scopa", "Anna", "Bruno")
    home.start("scala40", "Zio", "Carla")
    if share_of_organising:
        open_any(home, random).draw()
    copies = [home, Circle(app), Circle(app)]
    for copy in copies[1:]:
        take_in(copy, export(home))
    for _ in range(60):
        which = random.randrange(3)
        error = timedelta(days=[0, -4000, 900][which])
        if random.random() < 0.25:
            take_in(copies[which], export(random.choice(copies)))
        elif share_of_organising and random.random() < share_of_organising:
            organise_anyhow(copies[which], random)
        else:
            do_anything(copies[which], random)
    files = [export(copy) for copy in copies]
    for copy, file in zip(copies, files, strict=True):
        before = reading(copy)
        take_in(copy, file)
        assert (reading(copy), export(copy)) == (before, file)

    # Each copy takes in the files in an order of its own, and three empty circles take the other three orders.
    copies += [Circle(app) for _ in range(3)]
    for copy, order in zip(copies, random.sample(list(permutations(files)), 6), strict=True):
        for file in order:
            take_in(copy, file)
    merged, read = export(home), reading(home)
    assert everything_in(merged) == set().union(*map(everything_in, files))
    for copy in copies:
        assert (export(copy), reading(copy)) == (merged, read)
    take_in(home, random.choice(files))
    assert export(home) == merged
    return merged


def test_a_rename_a_merge_and_a_deletion_travel_and_are_told(home, away):
    spare = away.start("scopa", "Ana", "Bruno")
    meet(home, away)
    rename(away, "Bruno", "Zio Bruno")
    merge(away, "Ana", "Anna")
    away.call("DELETE", f"games/{spare}")
    told, _ = meet(home, away)
    assert (told["names"]["renamed"], told["names"]["merged"]) == ([["Bruno", "Zio Bruno"]], [["Ana", "Anna"]])
    assert (len(told["deleted"]), told["unchanged"], names(home)) == (1, 1, ["Anna", "Zio Bruno"])


def test_a_rename_made_after_another_wins_though_its_clock_is_years_behind(home, away, monkeypatch):
    rename(home, "Anna", "Annina")
    meet(home, away)
    monkeypatch.setattr("companion.store.circles.log.now", lambda: datetime(1999, 1, 1, tzinfo=UTC))
    rename(away, "Annina", "Nonna")
    meet(home, away)
    assert names(home) == ["Bruno", "Nonna"]


def test_two_players_renamed_to_one_name_stay_two_until_somebody_says(home, away):
    home.start("scopa", "Gianni", "Bruno")
    meet(home, away)
    rename(home, "Gianni", "Zio")
    rename(away, "Anna", "Zio")
    assert meet(home, away)[0]["names"]["apart"] == [["Zio", "Zio (2)"]]
    rename(home, "Zio", "Zio Gennaro")
    assert names(home) == ["Bruno", "Zio", "Zio Gennaro"]


def test_namesakes_at_one_table_stay_two(home, away):
    rename(home, "Anna", "Nonna")
    away.start("scopa", "Anna", "Nonna")
    meet(home, away)
    assert listed(home)[0]["sides"] == [["Nonna"], ["Nonna (2)"]]


def test_namesakes_who_have_since_played_as_one_stay_one_through_a_rename_elsewhere(home, away):
    home.start("scopa", "Carla", "Bruno")
    away.start("scopa", "Carla", "Anna")
    assert take_in(home, export(away)).json["names"]["namesakes"] == ["Carla"]
    home.start("scopa", "Carla", "Bruno")
    rename(away, "Carla", "Zia Carla")
    meet(home, away)
    assert len(names(home)) == 3


def test_a_merge_that_would_seat_someone_twice_is_not_made(home, away):
    home.start("scopa", "Annina", "Bruno")
    meet(home, away)
    merge(home, "Annina", "Anna")
    away.start("scopa", "Annina", "Anna")
    assert [told["names"]["apart"] for told in meet(home, away)] == [[["Anna", "Annina"]]] * 2
    assert [game["sides"][0] for game in listed(home)] == [["Annina"], ["Annina"], ["Anna"]]
    rename(home, "Annina", "Nina")
    assert [sheet["sides"][0] for sheet in reading(home)[-1]] == [["Nina"], ["Nina"], ["Anna"]]


def test_two_who_sat_together_in_a_version_that_does_not_count_cannot_be_merged(home, away):
    away.change(away.game, "PUT", "seats", sides=[["Anna"], ["Carla"]])
    for _ in range(2):
        home.play(home.game, points=[1, 1])
    meet(home, away)
    with pytest.raises(Impossible):
        merge(home, "Carla", "Anna")


def test_a_game_deleted_here_and_played_on_there_comes_back(home, away):
    home.call("DELETE", f"games/{home.game}")
    away.play(away.game, points=[2, 2])
    here, there = meet(home, away)
    assert (here["restored"], there["not_deleted"]) == ([home.game], [away.game])
    assert home.sheet(home.game)["totals"] == [5, 3]


def test_rematches_made_in_both_are_kept_and_deleting_one_leaves_the_other(home, away):
    home.change(home.game, "POST", "end")
    meet(home, away)
    for copy in (home, away):
        copy.call("POST", f"games/{copy.game}/rematch")
    assert meet(home, away)[0]["rematched_twice"] == [home.game]
    home.call("DELETE", f"games/{home.sheet(home.game)['rematch']}")
    assert home.sheet(home.game)["rematch"] == listed(home)[0]["id"] != home.game


@pytest.fixture
def forked(home, away):
    home.play(home.game, points=[4, 0])
    away.play(away.game, points=[0, 4])
    away.play(away.game, points=[0, 2])
    return meet(home, away)


def test_a_game_that_went_on_in_both_is_flagged_and_the_choice_travels(home, away, forked, owner):
    assert (forked[0]["differing"], home.sheet(home.game)["totals"]) == ([home.game], [3, 7])
    assert "This game has another version." in owner.read(f"/games/{home.game}")
    assert "choose a version" in owner.read(f"/circles/{home.id}/games")
    page = owner.get(f"/games/{home.game}/versions")
    assert "Round 2: Anna 4 · Bruno 0" in text_of(page)
    tips = re.findall(r'name="chosen" value="(\w+)"', page.text)
    for _ in range(2):
        assert owner.post(f"/games/{home.game}/versions", {"chosen": tips[1], "seen": tips}).status_code == 303
    assert meet(home, away)[1]["settled"] == [away.game]
    assert (away.sheet(away.game)["totals"], away.sheet(away.game)["contested"]) == ([7, 1], False)
    assert choose(away, away.game, 1).json["totals"] == [3, 7]


def test_a_version_set_aside_that_is_played_on_elsewhere_asks_again(home, away, forked):
    choose(home, home.game, 1)
    away.play(away.game, points=[1, 0])
    meet(home, away)
    assert (home.sheet(home.game)["totals"], home.sheet(home.game)["contested"]) == ([7, 1], True)


def test_a_choice_sets_no_round_aside_unseen_and_a_watcher_makes_none(app, home, forked):
    path = f"games/{home.game}/versions"
    tips = [version["tip"] for version in home.call("GET", path).json["versions"]]
    home.play(home.game, points=[1, 0])
    assert home.call("POST", path, {"chosen": tips[1], "seen": tips}).status_code == 409
    watcher = Visitor(app, home.key_to("watch", home.game))
    assert watcher.post(f"/{path}", {"chosen": tips[0], "seen": tips}).status_code == 403
    assert home.call("POST", path, {"chosen": tips[0], "seen": tips}).json["contested"] is False


def test_the_same_round_entered_in_both_asks_nothing(home, away):
    for copy in (home, away):
        copy.play(copy.game, points=[4, 0])
    assert meet(home, away)[0]["differing"] == []
    assert home.sheet(home.game)["totals"] == [7, 1]


def test_a_change_altered_under_its_id_is_refused(home):
    file = export(home).replace(b'"points":[3,1]', b'"points":[9,1]').replace(b'"points":[1,3]', b'"points":[9,1]')
    assert take_in(home, file, status=422).json["error"]["code"] == "altered_change"


def test_an_old_file_does_not_undo_what_was_done_here_since(circle):
    take_in(circle, FORMAT_1)
    rename(circle, "Anna", "Nonna")
    before = export(circle)
    take_in(circle, FORMAT_1)
    assert export(circle) == before


def test_two_merged_during_an_import_are_parted_if_a_game_of_it_seats_both(home, away):
    home.start("scopa", "Annina", "Bruno")
    meet(home, away)
    for _ in range(70):
        game = away.start("scopa", "Anna", "Bruno")
        for _ in range(5):
            away.play(game, points=[1, 1])
    away.start("scopa", "Annina", "Anna")
    steps = ExportImport(home.database, home.id, open_archive(export(away))).run()
    next(step for step in steps if step.stage == "storing" and step.done < step.total)
    merge(home, "Annina", "Anna")
    list(steps)
    assert reading(home) == reading(away)


def test_a_circle_of_very_many_players_comes_in(app, circle):
    rows = [{"circle_id": circle.id, "id": f"p{n}", "name": f"P{n}", "name_key": f"p{n}"} for n in range(10_050)]
    with circle.database.writing() as session:
        session.connection().execute(insert(PlayerRow), rows)
    other = Circle(app)
    take_in(other, export(circle))
    assert len(ids_by_name(other)) == 10_050


def test_games_are_listed_a_page_at_a_time_whatever_happens_between(app, circle):
    games = [circle.start("scopa", "Anna", "Bruno") for _ in range(5)][::-1]
    first = circle.call("GET", "games?limit=2").json
    circle.start("scopa", "Anna", "Bruno")
    assert Circle(app).call("DELETE", f"games/{games[1]}").status_code == 404
    for game in (games[1], games[1], games[2]):
        assert circle.call("DELETE", f"games/{game}").status_code == 200
    second = circle.call("GET", first["next"].removeprefix("/api/v1/")).json
    assert [game["id"] for game in first["games"] + second["games"]] == games[:2] + games[3:]
    assert second["next"] is None


def test_a_player_cannot_take_a_name_in_use_or_be_renamed_by_a_stranger(app, home):
    path = f"players/{ids_by_name(home)['Anna']}"
    assert [home.call("PUT", path, {"name": name}).status_code for name in ("bruno", " ")] == [409, 422]
    assert Circle(app).call("PUT", path, {"name": "Ada"}).status_code == 404


@pytest.mark.parametrize("goes_on", [False, True])
def test_a_file_cannot_alter_the_times_of_a_games_stored_changes(home, away, goes_on):
    before = home.saved(home.game)
    if goes_on:
        away.play(away.game, points=[2, 2])
    file = json.loads(export(away))
    for change in file["games"][0]["changes"][:2]:
        change["at"] = (datetime.fromisoformat(change["at"]) - timedelta(days=1)).isoformat()
    take_in(home, json.dumps(file).encode())
    after = home.saved(home.game)
    assert (after.started_at, after.times[:2], len(after.times)) == (before.started_at, before.times, 2 + goes_on)
