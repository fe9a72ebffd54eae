import io
from datetime import date
from random import Random
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from companion.actions.players import merge_players, rename_player
from companion.store.circles.circles import home_circle
from companion.store.records.roster import roster
from companion.transfer.problems import SheetProblem
from tests.support.clients import Circle, Visitor, text_of
from tests.transfer.games import FORMAT_1, export, ids_by_name, take_in
from tests.transfer.sheets import WAYS, as_csv, as_workbook, papers, random_games, spreadsheet, stopped_by

TWO = "Ugo,Ida\n0,9\n14,0\n"


def results(file, game="scala40", **answers):
    read = spreadsheet(file, game, **answers)
    read.papers()
    return [dict(zip(each.paper.names, each.totals, strict=True)) for each in read.readings]


def stored(circle, file, query="", game="scala40"):
    return take_in(circle, file, f"?game={game}{query}").json["games"]


@pytest.mark.parametrize("way", WAYS)
def test_random_games_come_back_however_they_are_laid_out(way):
    for seed in range(12):
        random = Random(seed)
        games = random_games(random, random.randint(2, 7))
        rows = WAYS[way](games)
        back = papers(as_workbook({"Foglio1": rows}) if seed == 0 else as_csv(rows, random.choice(",;\t")))
        assert [(each.names, [r.points for r in each.rounds]) for each in back] == [game[1:] for game in games], seed
        if way.startswith("dated"):
            assert [each.day for each in back] == [game.day for game in games], seed


@pytest.mark.parametrize(
    ("file", "totals"),
    [
        ("Mano,Ugo,Ida\nTotale,31,8", [(31, 8)]),
        ("Ugo,Ida\nTotale,31,8\n\nUgo,Ida\nTotale,2,40", [(31, 8), (2, 40)]),
        ("Date,Ugo,Ida\n2020-01-01,31,8\n2020-01-08,52,40", [(31, 8), (52, 40)]),
        ("Partita,Ugo,Ida\n1,31,8\n2,52,40\n3,9,77", [(31, 8), (52, 40), (9, 77)]),
        ("Player,Total\nUgo,31\nIda,8", [(31, 8)]),
        ("Giocatore,1,2\nUgo,0,14\nIda,9,0", [(14, 9)]),
        ("Ugo,0,14\nIda,9,0", [(14, 9)]),
        ("Ugo,Ida\nnonno,cugina\n0,9\n14,0", [(14, 9)]),
        (TWO + "Totale,14,9\n3,0\n0,5\nTotale,3,5", [(14, 9), (3, 5)]),
        (TWO + "Totale,14,9\n3,0\n0,5\nTotale,17,14", [(17, 14)]),
        (TWO + "14,9\n3,0\n0,5\n3,5", [(14, 9), (3, 5)]),
        ("Mano,Ugo,Ida\nTotale,31,8\nTotale,2,40", [(31, 8), (2, 40)]),
        (TWO + "Partita 2\n3,0\n0,5", [(14, 9), (3, 5)]),
        ("Mano,Ugo,Ida,Ugo,Ida\n1,0,9,3,0\n2,14,0,0,5", [(14, 9), (3, 5)]),
        ("Data,Mano,Ugo,Ida\n2019-12-31,1,0,9\n2020-01-01,2,14,0", [(14, 9)]),
    ],
)
def test_other_ways_of_keeping_games(file, totals):
    assert results(file) == [{"Ugo": ugo, "Ida": ida} for ugo, ida in totals]


@pytest.mark.parametrize(
    ("file", "field", "answers"),
    [
        (TWO + "\n3,0\n0,5", "breaks", {"new_game": [14, 3], "same_game": [17]}),
        (TWO + "0,9\n14,0\n" * 9 + "Ugo,Ida\n3,0\n0,5", "breaks", {"new_game": [140, 3], "same_game": [143]}),
        (TWO + "Ugo,Ida\n3,0\n0,5\n17,14", "breaks", {"same_game": [17]}),
        ("Date,Ugo,Ida\n2020-01-01,31,8\n2020-01-01,2,40\n2020-01-02,5,6", "each_row", {"game": [31, 2, 5]}),
        ("Tavolo,Ugo,Ida\n1,0,9\n1,14,0\n2,3,0\n2,0,5", "columns.1", {"games": [14, 3], "other": [17]}),
        ("Ugo,Ida,Rif\n0,9,501\n14,0,502\n0,5,503", "columns.3", {"other": [14], "player": [14]}),
        (TWO + "---,---\n3,0\n0,5", "breaks", {"new_game": [14, 3], "same_game": [17]}),
        ("Ugo,Ida\n112,156\n80,40", "each_row", {"game": [112, 80], "round": [192]}),
        ("Quale,Ugo,Ida\n1,0,9\n2,14,0", "first_column", {"rounds": [14]}),
        ("Ugo,Ida,Tutti\n0,9,9\n14,0,14\n0,4,4", "columns.3", {"other": [14]}),
        ("Ugo,Ida\nNonno,Cugina\n0,9\n14,0", "names_row", {"first": [14]}),
        ("Ugo,Ida,Bo\n0,9,20\n14,0,6\n0,30,7\n15,39,34", "last_row", {"round": [29]}),
        (TWO + "\nUgo,Ida\n0,19\n24,0\n0,3\n25,22", "games.2.last_row", {"round": [14, 49]}),
    ],
)
def test_what_reads_two_ways_is_asked_and_the_answer_settles_it(circle, file, field, answers):
    error = take_in(circle, file, "?game=scala40", status=422).json["error"]
    assert error["field"] == field
    for answer, ugo in answers.items():
        assert f"&{field}={answer}" in error["message"]
        assert [game["totals"][0] for game in stored(circle, file, f"&{field}={answer}")] == ugo


def test_down_the_side_no_player_is_dropped_and_no_round_becomes_one():
    assert results("Player,R1,R2\nUgo,0,14\n*Bo*,3,3\nIda,9,0") == [{"Ugo": 14, "*Bo*": 6, "Ida": 9}]
    assert stopped_by("R1,R2\n0,14\n9,0").code is SheetProblem.NO_NAMES


def test_any_role_can_be_overruled():
    file = "Ugo,Ida,Bo\n0,9,4\n14,0,3\n0,2,8\n\n" + TWO
    said = {"games.1.columns.3": "other", "games.1.rows.2": "other", "games.2.leave_out": "yes"}
    [paper] = papers(file, **said, **{"games.1.winner": "ugo", "games.1.date": "2001-02-03"})
    assert ([each.points for each in paper.rounds], paper.winner, paper.day) == ([[14, 0], [0, 2]], 0, date(2001, 2, 3))


@pytest.mark.parametrize(
    ("rounds", "places"),
    [
        ("0,8,-\n30,0,-\n0,9,-", [2, 1, 3]),
        ("0,8,3\n30,0,-\n0,9,-", [2, 1, 3]),
        ("0,8,3\n30,0,\n0,9,", [2, 1, 3]),
        ("0,100,5\n60,10,0\n0,-,100\n70,-,0\n0,-,40", [1, 3, 2]),
        ("0,8,-\n30,0,2\n0,9,3", [3, 2, 1]),
    ],
)
def test_nobody_gains_by_not_playing(app, circle, rounds, places):
    [game] = stored(circle, f"Ugo,Ida,Bo\n{rounds}")
    assert game["places"] == places
    assert take_in(Circle(app), export(circle)).json["games"][0]["places"] == places
    for path in ("history.csv", f"games/{game['id']}/sheet.csv"):
        assert stored(Circle(app), circle.call("GET", path).data)[0]["places"] == places


def test_missing_only_the_last_round_with_the_best_total_is_asked_about(circle):
    file = "Ugo,Ida,Bo\n0,8,3\n30,0,2\n0,9,-"
    assert take_in(circle, file, "?game=scala40", status=422).json["error"]["field"] == "winner"
    assert stored(circle, file, "&winner=Bo")[0]["places"] == [3, 2, 1]


def test_in_a_live_game_too_whoever_sat_out_every_round_is_last(circle):
    game = circle.start("scala40", "Ugo", "Ida", "Bo")
    circle.play(game, closer=0, hands=[None, 12, "absent"])
    circle.play(game, closer=1, hands=[5, None, "absent"])
    circle.change(game, "POST", "end")
    assert circle.sheet(game)["places"] == [1, 2, 3]


@pytest.mark.parametrize(
    "written", ["24/12/19", "12/24/2019", "24 December 2019", "Dec 24th, 2019", "martedì 24 dicembre 2019", "24-dic-19"]
)
def test_a_date_is_read_as_people_write_it(written):
    assert papers(as_csv([[written]]) + TWO)[0].day == date(2019, 12, 24)


def test_day_and_month_are_settled_by_other_dates_or_the_language_or_else_asked(circle):
    unclear = "05/03/2019\n" + TWO
    assert stopped_by(unclear).field == "date_order"
    assert papers(unclear, date_order="month_first")[0].day == date(2019, 5, 3)
    assert papers(f"{unclear}05/13/2019\n{TWO}")[0].day == date(2019, 5, 3)
    assert papers(unclear + "Totale,14,9")[0].day == date(2019, 3, 5)
    answer = circle.call("POST", "import?game=scala40", data=unclear, headers={"Accept-Language": "it"})
    assert answer.json["games"][0]["started_at"].startswith("2019-03-05")


def test_every_tab_of_a_workbook_is_read(circle):
    table = [["Ugo", "Ida"], [0, 9.0], [14, 0]]
    file = as_workbook({"24 dic 2019": table, "Note": [["Chi perde lava i piatti"]], "B": [[date(2020, 3, 5)], *table]})
    assert [game["started_at"][:10] for game in stored(circle, file)] == ["2019-12-24", "2020-03-05"]
    wrong = take_in(circle, as_workbook({"A": table, "Estate": [*table, [0, "x"]]}), "?game=scala40", status=422)
    assert wrong.json["error"]["message"].startswith("Game 2 of 2 · Estate: Row 4 has “x” for Ida")


def test_a_workbook_that_swells_is_refused_unopened(monkeypatch):
    monkeypatch.setattr("openpyxl.load_workbook", None)
    for content in (b" " * 20_000_000, b"<c/>" * 1_000_000):
        with ZipFile(file := io.BytesIO(), "w", ZIP_DEFLATED) as packed:
            packed.writestr("xl/sharedStrings.xml", content)
        assert stopped_by(file.getvalue()).code is SheetProblem.WORKBOOK_TOO_LARGE


def test_a_thousand_columns_are_refused_before_any_role_is_sought(monkeypatch):
    monkeypatch.setattr("companion.transfer.spreadsheet.blocks.cut_table", None)
    rows = [[f"Name {n}" for n in range(1000)], *[range(1000)] * 3]
    assert stopped_by(as_csv(rows)).code is SheetProblem.TOO_MANY_HEADINGS


def test_a_plain_sheet_takes_a_lone_title_and_large_running_totals(circle):
    [game] = stored(circle, "Burraco\nUgo,Ida\n6000,500\n12000,900", "&values=running", "plain")
    assert (game["rules"]["title"], game["totals"]) == ("Burraco", [12000, 900])


@pytest.mark.parametrize("path", ["history.csv", "games/{}/sheet.csv"])
def test_our_own_csv_adds_nothing_after_a_rename_or_a_merge(database, circle, path):
    first, _ = stored(circle, TWO + "\nUgone,Bo\n5,0\n0,7")
    file, ids = circle.call("GET", path.format(first["id"])).data, ids_by_name(circle)
    rename_player(database, circle.id, ids["Ida"], "Idina")
    merge_players(database, circle.id, ids["Ugo"], ids["Ugone"])
    assert take_in(circle, file, "?game=scala40").json["added"] == 0
    with database.reading() as session:
        assert [*roster(session, circle.id).current.values()] == ["Bo", "Idina", "Ugone"]


@pytest.mark.parametrize("path", ["history.csv", "games/{}/sheet.csv"])
def test_our_own_csv_adds_nothing_after_a_day_was_corrected(circle, path):
    game = circle.start("scopa", "Ugo", "Ida")
    circle.play(game, points=[3, 1])
    circle.change(game, "POST", "end")
    files = []
    for day in ("2019-03-05", "2020-07-08", "2021-01-20"):
        files.append(circle.call("GET", path.format(game)).data)
        circle.call("PUT", f"games/{game}/date", {"date": day})
    assert [[each["id"] for each in stored(circle, file, game="scopa")] for file in files] == [[game]] * 3
    assert take_in(circle, "Ugo,Ida\n3,1", "?game=scopa&date=2019-03-05").json["added"] == 1


def test_the_same_points_by_other_people_are_another_game(circle):
    stored(circle, TWO)
    assert take_in(circle, TWO.replace("Ida", "Bo"), "?game=scala40").json["added"] == 1


@pytest.mark.parametrize(("game", "rule", "usual"), [("scopa", "target", 11), ("scala40", "limit", 121)])
def test_a_rematch_of_a_paper_game_has_an_end(circle, game, rule, usual):
    [paper] = stored(circle, TWO, game=game)
    assert circle.call("POST", f"games/{paper['id']}/rematch").json["rules"][rule] == usual
    circle.start(game, "Ugo", "Ida", **{rule: 151})
    [paper] = stored(circle, TWO, "&date=2001-01-01", game)
    assert circle.call("POST", f"games/{paper['id']}/rematch").json["rules"][rule] == 151


def test_a_stored_day_can_be_corrected_and_no_time_is_shown(app, circle, owner):
    game = stored(circle, TWO, "&date=2019-05-03")[0]["id"]
    assert circle.call("PUT", f"games/{game}/date", {"date": "2019-03-05"}).json["started_at"].startswith("2019-03-05")
    assert circle.call("PUT", f"games/{game}/date", {"date": "2999-01-01"}).status_code == 422
    assert owner.post(f"/games/{game}/date", {"date": "soon"}).status_code == 422
    assert owner.post(f"/games/{game}/date", {"date": "2018-03-05"}).status_code == 303
    for page in (f"/circles/{circle.id}/games", f"/games/{game}/changes"):
        assert "5 March 2018" in owner.read(page)
        assert "12:00" not in owner.read(page)
    assert take_in(Circle(app), export(circle)).json["games"][0]["started_at"].startswith("2018-03-05")
    assert take_in(circle, TWO, "?game=scala40&date=2019-05-03").json["added"] == 0


def test_an_import_from_home_fills_the_circle_of_a_new_servers_link(app, database, stranger):
    with database.writing() as session:
        home = home_circle(session)
    for visitor, games in ((stranger, 0), (Visitor(app, home.key), 4)):
        visitor.post("/import", {"file": (io.BytesIO(FORMAT_1), "games.json")})
        answer = app.test_client().get("/api/v1/export", headers={"Authorization": f"Bearer {home.key}"})
        assert len(answer.json["games"]) == games


def test_a_copy_that_has_gained_older_games_is_merged_into_the_circle_that_it_came_from(app, circle):
    circle.start("scopa", "Ugo", "Ida")
    friend, unrelated = Circle(app), Circle(app)
    take_in(friend, circle.call("GET", "export").data)
    take_in(friend, FORMAT_1)
    copy = friend.call("GET", "export").data
    page = Visitor(app, unrelated.key, circle.key).post("/import", {"file": (io.BytesIO(copy), "games.json")})
    assert "4 games added" in text_of(page)
    assert [len(each.call("GET", "export").json["games"]) for each in (circle, unrelated)] == [5, 0]


def test_a_csv_given_as_an_export_goes_on_to_the_paper_sheet(circle, owner):
    for path in ("/import", f"/circles/{circle.id}/data/import"):
        page = owner.post(path, {"file": (io.BytesIO(TWO.encode()), "games.csv")})
        assert "is a spreadsheet" in text_of(page)
        assert f'action="/circles/{circle.id}/data/sheet"' in page.text
        assert TWO in page.text
    assert "paper sheet" in take_in(circle, TWO, status=422).json["error"]["message"]
