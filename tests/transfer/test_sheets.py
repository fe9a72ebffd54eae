import csv
import io
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.actions.whole_game import delete_game
from companion.demo import fill_with_demo
from companion.rules.games import GAMES
from companion.rules.problems import Impossible
from companion.store.games.kinds import GameKind, last_summary
from companion.transfer.spreadsheet.answers import CHOICES
from companion.transfer.spreadsheet.paper import play_paper
from companion.web.shared.wording.problems import explain
from tests.support.clients import Circle
from tests.transfer.games import export, play_at_random, take_in
from tests.transfer.sheets import WAYS, as_csv, papers, random_games

CLEAN = "Anna,Niccolò,Carla\n0,14,31\n22,0,-\n3,100,0\n9,0,5\n"
NUMBERED = "Anna,Niccolò,Carla\n1,0,14,31\n2,22,0,-\n3,3,100,0\n4,9,0,5\n"
RUNNING = "Anna,Niccolò,Carla\n0,14,31\n22,14,-\n25,114,31\n34,114,36\n"
THE_GAME = (["Anna", "Niccolò", "Carla"], [[0, 14, 31], [22, 0, None], [3, 100, 0], [9, 0, 5]])


def read(file, game="scala40", **answers):
    [paper] = papers(file, game, **answers)
    return paper.names, [each.points for each in paper.rounds]


def refusal(file, game="scala40", **answers):
    with pytest.raises(Impossible) as caught:
        read(file, game, **answers)
    return explain(caught.value)


def with_column(heading, cell):
    top, *rest = CLEAN.splitlines()
    return "\n".join([f"{top},{heading}", *(f"{line},{cell}" for line in rest)])


LAYOUTS = {
    "clean": CLEAN,
    "a title": "Natale dai nonni\n\n" + CLEAN,
    "a title with a comma": "Scala 40, Torneo 2024\n" + CLEAN,
    "a title as wide as the names": "Scala 40,dai nonni,finale 2024\n" + CLEAN,
    "facts above the names": "Luogo,Bari\nTavolo,4\n,,\n" + CLEAN,
    "empty rows": "\n\n" + CLEAN.replace("\n", "\n,,\n  \n"),
    "an empty column before": "\n".join(f",{line}," for line in CLEAN.splitlines()),
    "round numbers": "Mano," + NUMBERED,
    "round numbers with an empty heading": "," + NUMBERED,
    "round numbers with no heading": NUMBERED,
    "round numbers under N": "N," + NUMBERED,
    "rounds named in words": "Quando,Anna,Niccolò,Carla\nMano 1,0,14,31\nMano 2,22,0,-\nMano 3,3,100,0\nMano 4,9,0,5",
    "rounds numbered in advance": "#," + NUMBERED + "5,,,\n6,,,\n",
    "totals": CLEAN + "34,114,36\n",
    "totals under a line": CLEAN + "---,---,---\n34,114,36\n",
    "totals under their label": CLEAN + "Totale\n34,114,36\n",
    "totals pushed along by their label": CLEAN + "TOTALE:,34,114,36\n",
    "totals before their label": CLEAN + "34,114,36,tot.\n",
    "totals and round numbers": "Round," + NUMBERED + "Total,34,114,36\n",
    "totals with no round number": "Round," + NUMBERED + ",34,114,36\n",
    "totals under an unknown heading": "Quale," + NUMBERED + "Totale,34,114,36\n",
    "totals as formulas": "Round," + NUMBERED + "Total,=SUM(B2:B5),=SUM(C2:C5),=SUM(D2:D5)\n",
    "running totals that say so": RUNNING + "Total,34,114,36",
    "a row of units": CLEAN.replace("Carla\n", "Carla\npunti,punti,punti\n"),
    "the names again": "Mano," + NUMBERED.replace("3,3,100", "Mano,Anna,Niccolò,Carla\n3,3,100"),
    "a footnote": CLEAN + "\nHa vinto Anna\n",
    "a column of notes": with_column("Chi pagava", "Anna"),
    "a column of dates": with_column("Data", "24/12/2024"),
    "a long dash": CLEAN.replace("-", "–"),
    "decimals": CLEAN.replace("14", "14.00").replace("31", '"31,0"').replace("100", "1E+02"),
    "full-width digits": CLEAN.replace("14", "１４"),
}


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize("layout", LAYOUTS)
def test_any_layout_gives_the_same_game_as_a_clean_file(layout, separator):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(csv.reader(io.StringIO(LAYOUTS[layout])))
    assert read(text.getvalue()) == THE_GAME


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_any_encoding_gives_the_same_game(encoding, ending):
    assert read(CLEAN.replace("-", "–").replace("\n", ending).encode(encoding)) == THE_GAME


@pytest.mark.parametrize("separator", [" ", ", ", "   ", " ; ", "|"])
def test_a_sheet_may_be_typed_into_the_box(separator):
    assert read(CLEAN.replace(",", separator)) == THE_GAME


def test_names_that_look_like_something_else_are_still_players():
    assert read("N,Vince,Anna Maria\n5,0,3\n0,7,2")[0] == ["N", "Vince", "Anna Maria"]


@pytest.mark.parametrize(
    "names", ["Anna & Carla;Bruno & Dario", "Anna e Carla;Bruno e Dario", "Anna/Carla;Bruno/Dario"]
)
def test_partners_share_a_column_in_scopa(circle, names):
    [game] = take_in(circle, f"{names}\n3;1\n0;5\n9;2".encode(), "?game=scopa").json["games"]
    assert (game["sides"], game["totals"], game["winners"]) == ([["Anna", "Carla"], ["Bruno", "Dario"]], [12, 8], [0])


@pytest.mark.parametrize(
    ("file", "said"),
    [
        ("", "nothing to read"),
        (b"PK\x03\x04\x14\x00", "workbook cannot be opened"),
        (b"\x89PNG\r\n\x1a\n\x00\x00", "not a text file"),
        ("0,14,31\n22,0,5\n", "no row of names"),
        ("Anna,Bruno\n", "no rounds"),
        ("Anna,anna \n0,5", "Row 1 cannot be used. Two players are called “Anna”"),
        ("A,B,C,D,E,F,G\n0,1,2,3,4,5,6", "Row 1 cannot be used."),
        ("Title\n\n" + CLEAN.replace("22,0", "22,"), "Row 5 has nothing for Niccolò"),
        (CLEAN.replace("0,14,31", "0,14"), "Row 2 has nothing for Carla"),
        (CLEAN.replace("0,14,31", "x,y,z"), "Row 2 has “x” for Anna"),
        (CLEAN.replace("9,0,5", "9,0,five"), "Row 5 has “five” for Carla"),
        (CLEAN + "100 (non aperto),0 (chiuso),7 (di cuori)", "Row 6 has “100 (non aperto)” for Anna"),
        (with_column("Dario", "K Q 3"), "Row 2 has “K Q 3” for Dario"),
        (CLEAN.replace("22", "-22"), "Row 3 has “-22” for Anna"),
        (CLEAN.replace("22", "2.5"), "Row 3 has “2.5” for Anna"),
        (CLEAN.replace("22", "1.000"), "Row 3 has “1.000” for Anna"),
        (CLEAN.replace("22", "2²"), "Row 3 has “2²” for Anna"),
        (CLEAN.replace("22", "10000"), "Row 3 has “10000” for Anna"),
        (CLEAN.replace("100,0", "100,0,7"), "Row 4 has “7” in a column with no name"),
        (CLEAN.replace("22", '"22'), "Row 3 opens a quotation mark"),
        (CLEAN + "Total,34,115,36", "Row 6 gives Niccolò a total of 115, but the rounds come to 114."),
        ("Mano," + NUMBERED + "Total,34,114,36\n5,0,5,5", "Row 7 comes after the totals"),
        ("Anna,—\n0,5\n7,0", "In row 1, column 2 needs a name"),
        ("31/02/2019\n" + CLEAN, "has the date “31/02/2019”"),
        ("Scopa\n" + CLEAN, "Row 1 says that this is a sheet of Scopa"),
        ("Anna,Bruno\n" + "0,5\n5,0\n" * 501, "Row 1002 cannot be used. A game holds at most 1000 rounds."),
    ],
    ids=lambda value: value[:30],
)
def test_a_wrong_sheet_is_told_the_row_and_the_cause(app, file, said):
    assert said in refusal(file)


def test_totals_that_never_fall_are_asked_about(app):
    assert refusal(RUNNING) == "Are these running totals, or the points of each round?"
    assert read(RUNNING, values="running") == THE_GAME
    assert read(RUNNING + "34,114,36", values="running") == THE_GAME
    assert read(RUNNING.replace("Carla\n", "Carla\n0,0,0\n"), values="running") == THE_GAME
    assert read(RUNNING, values="points")[1][-1] == [34, 114, 36]


def test_running_totals_with_a_slip_are_not_taken_for_points(app):
    slip = RUNNING.replace("25,", "15,")
    assert "running totals" in refusal(slip)
    assert refusal(slip, values="running").startswith("In row 4, the figure for Anna goes down from 22 to 15")


def test_totals_with_a_slip_are_not_taken_for_a_round(app):
    slip = CLEAN + "34,124,36"
    assert refusal(slip) == "Is row 6 the totals, or the last round?"
    assert "total of 124, but the rounds come to 114" in refusal(slip, last_row="totals")
    assert read(slip, last_row="round")[1][-1] == [34, 124, 36]


def test_a_column_that_counts_under_an_unknown_heading_is_asked_about(app):
    assert refusal("Quale," + NUMBERED) == "The column “Quale” counts 1, 2, 3. Is it a player?"
    assert read("Quale," + NUMBERED, first_column="rounds") == THE_GAME
    assert read("Quale," + NUMBERED, first_column="player")[0][0] == "Quale"


def test_a_sheet_is_over_as_it_stands_with_no_limit(circle):
    [game] = take_in(circle, CLEAN + "0,100,100\n100,100,0", "?game=scala40&date=1998-08-15").json["games"]
    assert (game["totals"], game["out"], game["finished"], game["winners"]) == ([134, 314, 136], [], True, [0])
    assert game["started_at"].startswith("1998-08-15T12:00")


@pytest.mark.parametrize(("title", "day"), [("2019-12-24", "2019-12-24"), ("Vigilia, 24/12/2019", "2019-12-24")])
def test_the_title_may_date_the_game(circle, title, day):
    assert take_in(circle, f"{title}\n{CLEAN}", "?game=scala40").json["games"][0]["started_at"].startswith(day)


def test_the_api_says_how_to_answer_its_question_and_stores_nothing_meanwhile(circle):
    before = export(circle)
    error = take_in(circle, RUNNING, "?game=scala40", status=422).json["error"]
    assert (error["field"], error["message"].endswith("Add &values=points or &values=running.")) == ("values", True)
    take_in(circle, CLEAN, "?game=scala40&date=2999-01-01", status=422)
    assert export(circle) == before
    assert take_in(circle, RUNNING, "?game=scala40&values=running").json["games"][0]["totals"] == [34, 114, 36]


def test_a_sheet_comes_in_once_a_day_unless_it_was_deleted(database, circle):
    [first] = take_in(circle, CLEAN, "?game=scala40").json["games"]
    assert take_in(circle, "Mano," + NUMBERED.upper(), "?game=scala40").json["games"] == [first]
    assert take_in(circle, CLEAN, "?game=scala40&date=2001-01-01").json["added"] == 1
    delete_game(database, circle.id, first["id"])
    assert take_in(circle, CLEAN, "?game=scala40").json["added"] == 1


def test_paper_does_not_become_the_last_used_rules(database, circle):
    circle.start("scala40", "Anna", "Bruno", limit=151)
    take_in(circle, CLEAN, "?game=scala40")
    with database.reading() as session:
        assert last_summary(session, circle.id, GameKind("scala40"))["rules"]["limit"] == 151


def test_our_csv_is_utf16_with_tabs_and_a_formula_stays_text(circle):
    sides = [["=1+1"], ["Niccolò"], ["@SUM(A1)"]]
    game = circle.call("POST", "games", {"game": "scala40", "sides": sides}).json["id"]
    circle.play(game, closer=0, hands=[None, 12, "absent"])
    answer = circle.call("GET", f"games/{game}/sheet.csv", headers={"Accept-Language": "it"})
    assert answer.data.startswith(b"\xff\xfe")
    assert list(csv.reader(answer.data.decode("utf-16").splitlines(), delimiter="\t"))[1:] == [
        ["Smazzata", "'=1+1", "Niccolò", "'@SUM(A1)"],
        ["1", "0", "12", "-"],
        ["Totale", "0", "12", "0"],
    ]
    plain = circle.call("GET", f"games/{game}/sheet.csv?separator=semicolon").data
    assert plain.decode("utf-8-sig").splitlines()[2] == '1;0;12;"-"'


def standing(sheet):
    """What a spreadsheet keeps of a game. Someone who joined after its end is left out."""
    rounds = [[points or 0 for points in each["points"]] for each in sheet["rounds"] if each["counted"]]
    return sheet["game"], sheet["sides"], sheet["totals"], rounds, sheet["started_at"][:10]


def test_our_own_csv_comes_back_in(app):
    @settings(max_examples=25)
    @given(st.integers(0, 2**32), st.sampled_from(["en", "it"]), st.sampled_from(["tab", "comma", "semicolon"]))
    def round_trip(seed, language, separator):
        here = Circle(app)
        sheet = here.sheet(play_at_random(here, Random(seed))[0])
        if not sheet["rounds"] or 0 in here.saved(sheet["id"]).sheet.out.values():
            return
        paths = [f"games/{sheet['id']}/sheet.csv", *["history.csv"] * sheet["finished"]]
        for path in paths:
            file = here.call("GET", f"{path}?separator={separator}", headers={"Accept-Language": language}).data
            [back] = take_in(Circle(app), file, f"?game={sheet['game']}").json["games"]
            assert standing(back) == standing(sheet)
            if sheet["finished"]:
                assert back["places"] == sheet["places"]
                assert take_in(here, file, f"?game={sheet['game']}").json["added"] == 0

    round_trip()


@pytest.mark.parametrize("path", ["history.csv", "games/{}/sheet.csv"])
def test_our_own_csv_keeps_the_order_in_which_players_went_out(app, circle, path):
    game = circle.start("scala40", "Anna", "Bruno", "Carla")
    circle.play(game, points=[0, 125, 20])
    circle.play(game, points=[150, None, 0])
    [back] = take_in(Circle(app), circle.call("GET", path.format(game)).data, "?game=scala40").json["games"]
    assert back["places"] == [2, 3, 1]


def test_a_sheet_has_a_most_of_rounds_in_all(app, monkeypatch):
    monkeypatch.setattr("companion.transfer.spreadsheet.reading.MOST_ROUNDS_IN_SHEET", 3)
    assert "at most 3 rounds in all" in refusal(CLEAN)


def test_our_own_history_may_be_larger_than_a_paper_sheet(app, database, circle, monkeypatch):
    fill_with_demo(database, circle.id, 6)
    history = circle.call("GET", "history.csv").data
    for limit in ("reading.MOST_ROUNDS_IN_SHEET", "reading.MOST_GAMES_IN_SHEET", "cells.MOST_CELLS"):
        monkeypatch.setattr(f"companion.transfer.spreadsheet.{limit}", 3)
    assert take_in(Circle(app), history, "?game=scopa").json["added"] == 6
    monkeypatch.setattr("companion.transfer.spreadsheet.reading.MOST_ROUNDS_IN_HISTORY", 4)
    assert "at most 4 rounds in all" in take_in(Circle(app), history, "?game=scopa", 422).json["error"]["message"]


def test_a_whole_history_comes_back_in_even_after_excel_has_saved_it(app, database, circle):
    fill_with_demo(database, circle.id, 30)
    games = take_in(circle, export(circle)).json["games"]
    rows = list(csv.reader(circle.call("GET", "history.csv").data.decode("utf-16").splitlines(), delimiter="\t"))
    for row in rows[1:]:
        row[1] = "/".join(reversed(row[1].split("-")))
    saved = "\r\n".join(";".join(row + [""] * (len(rows[0]) - len(row))) for row in rows).encode("cp1252")
    other = Circle(app)
    back = take_in(other, saved, "?game=scopa").json["games"]
    assert [(*standing(each), each["winners"]) for each in back] == [
        (*standing(each), each["winners"]) for each in games
    ]
    assert other.saved(back[0]["id"]).simulated


def test_no_mangled_sheet_gives_anything_but_a_game_or_a_sentence(database, circle):
    fill_with_demo(database, circle.id, 6, seed=2)
    history = circle.call("GET", "history.csv?separator=comma").data.decode()
    ours = "Round,Anna,Bo,Cy\n1,0,90,-\nJoins with,,,5\n2,0,40,9\nRe-enters with,,14,\nLimit,121\nWinner,Anna,,"
    pieces = [
        *",;\t\n\"'-0159 =&",
        "\0",
        "é",
        "²",
        "9" * 5000,
        "Total",
        "Round",
        "Winner",
        "Joins with",
        "Limit",
        "\n\n",
    ]
    random, outcomes = Random(1), {}
    laid_out = [as_csv(lay(random_games(random, 3))) for lay in WAYS.values()] * 2
    for _ in range(2000):
        text = random.choice([*LAYOUTS.values(), *[history, ours] * 6, *laid_out])
        for _ in range(random.randint(1, 4)):
            at = random.randrange(len(text) + 1)
            text = text[:at] + random.choice([*pieces, "", "", ""]) + text[at + random.choice([0, 0, 1, 3, 20]) :]
        asked = (
            "values",
            "first_column",
            "last_row",
            "breaks",
            "each_row",
            "players",
            "names_row",
            "columns.2",
            "rows.2",
        )
        answers = {name: random.choice(CHOICES[name.split(".")[0]]) for name in asked if random.random() < 0.15}
        try:
            typed = papers(text, random.choice(list(GAMES)), **answers)
        except Impossible as problem:
            outcomes[problem.code] = explain(problem)
        else:
            assert all(play_paper(each).finished for each in typed)
            outcomes["a game"] = text
    assert "a game" in outcomes
    assert len(outcomes) > 12


def test_a_sheet_of_two_at_scopa_keeps_a_dash_that_a_new_round_may_not_have(circle):
    [game] = take_in(circle, b"Anna;Bruno\n3;-\n2;2", "?game=scopa").json["games"]
    assert (game["totals"], game["rounds"][0]["absent"]) == ([5, 2], [1])
