"""Habits of paper that would each give a wrong result, were they taken at face value. A | parts the rows."""

from datetime import date

import pytest

from companion.transfer.problems import SheetProblem
from companion.transfer.spreadsheet.answers import CHOICES
from tests.transfer import sheets
from tests.transfer.games import take_in
from tests.transfer.sheets import as_workbook, spreadsheet

FIRST, SECOND = "0,9|14,0", "3,0|0,5"
BOTH = [{"Ugo": 14, "Ida": 9}, {"Ugo": 3, "Ida": 5}]
THREE = [{"Ugo": 25, "Ida": 60, "Eva": 45}]


def lines(file):
    return file.replace("|", "\n") if isinstance(file, str) else file


def games(file, **answers):
    read = spreadsheet(lines(file), **answers)
    read.papers()
    return [each for each in read.readings if not each.left_out]


def totals(file, **answers):
    return [dict(zip(each.paper.names, each.totals, strict=True)) for each in games(file, **answers)]


def stopped_by(file, **answers):
    return sheets.stopped_by(lines(file), **answers)


@pytest.mark.parametrize("mark", ["-", "X", "/", "", "chiuso", "Chiude"])
def test_a_mark_in_a_game_without_zeros_is_for_closing(mark):
    [game] = games(f"Mano,Ugo,Ida,Eva|1,{mark},12,30|2,25,{mark},10|3,{mark},48,5")
    assert [each.points for each in game.paper.rounds] == [[0, 12, 30], [25, 0, 10], [0, 48, 5]]
    assert game.winning_names == ["Ugo"]


@pytest.mark.parametrize("gone", ["X|10,0,X", "0|10,0,0", "fuori|10,0,"])
def test_crosses_or_zeros_to_the_end_do_not_win(gone):
    [game] = games(f"Ugo,Ida,Eva|0,42,5|25,0,3|0,40,{gone}")
    assert (game.totals, game.winning_names) == ([35, 82, 8], ["Ugo"])


def test_a_column_of_zeros_never_played():
    assert games("Ugo,Eva,Ida|0,0,12|25,0,0|0,0,48")[0].winning_names == ["Ugo"]


def test_a_lone_cross_beside_a_zero_may_be_anything():
    assert stopped_by("Ugo,Ida,Eva|0,42,5|25,0,X|0,40,7").code is SheetProblem.NOT_A_SCORE


@pytest.mark.parametrize(
    ("file", "expected"),
    [
        (f"Ugo,Ida|Prima partita|{FIRST}|2ª partita|{SECOND}", BOTH),
        (f"Ugo,Ida|{FIRST}|Rivincita|{SECOND}", BOTH),
        (",Ugo,Ida|Partita 1,0,9|,14,0|Partita 2,3,0|,0,5", BOTH),
        (",Ugo,Ida|1,0,9|2,14,0|Totale,14,9|1,3,0|2,0,5|Totale,3,5|Totale generale,17,14", BOTH),
        (",Partita 1,Partita 2,Totale|Ugo,14,3,17|Ida,9,5,14", BOTH),
        (f"Ugo,Ida|{FIRST}||Giocatore,1,2|Ugo,3,0|Ida,0,5", BOTH),
        ("Mano,Ugo,Ida|1,0,9|2,14,0|Totale,14,9|Jolly,2,1|Closed,1,1", BOTH[:1]),
        ("Ugo,,Ida,|Punti,Totale,Punti,Totale|0,0,9,9|14,14,0,9", BOTH[:1]),
        ("Ugo,Ida,Tot Ugo,Tot Ida,Diff|0,9,0,9,9|14,0,14,9,5", BOTH[:1]),
        ("Natale,1,2,Totale|Ugo,0,14,14|Ida,9,0,9", BOTH[:1]),
        ("Partita,Ugo,Ida|1,0,9|01,14,0|2,3,0|2.0,0,5", BOTH),
        ("Codice,Ugo,Ida|4812,0,9|977,14,0", BOTH[:1]),
        ("Ugo,Ida,Eva|0,12,30|25,0,10|25,12,40|0,48,5|25,60,45", THREE),
        ("Mano,Ugo,Ida,Eva|1,0,12,30|2,25,0,10|Parziale,25,12,40|3,0,48,5|Totale,25,60,45", THREE),
        ("Mano,Ugo,Ida,Eva|1,X,12,30|2,25,X,40|3,X,60,45|Totale,25,60,45", THREE),
    ],
)
def test_sums_and_headings_are_neither_rounds_nor_players(file, expected):
    assert totals(file) == expected


@pytest.mark.parametrize(
    ("file", "field", "answer", "expected"),
    [
        ("Data,Ugo,Ida|15/03/2019,14,9|15/03/2019,3,5", "each_row", "game", BOTH),
        ("Data,Ugo,Ida|15/03/2019,14,9|,3,5|22/03/2019,7,1", "each_row", "game", [*BOTH, {"Ugo": 7, "Ida": 1}]),
        ("Dove,Ugo,Ida|Bari,0,9|Bari,14,0|Lecce,3,0|Lecce,0,5", "columns.1", "games", BOTH),
        ("Natale,1,2|Ugo,0,14|Ida,9,0", "columns.2", "other", BOTH[:1]),
        ("Tavolo,Ugo,Ida|3,0,9|3,14,0", "columns.1", "other", BOTH[:1]),
        ("Ugo,Ida,Jolly|0,9,2|14,0,1|0,3,2", "columns.3", "other", [{"Ugo": 14, "Ida": 12}]),
        ("Mano,Ugo,Ida|1,0,9|2,14,0|Jolly,2,1", "rows.4", "other", BOTH[:1]),
        ("Nome,Età,R1,R2|Ugo,71,0,14|Ida,40,9,0", "rows.2", "other", BOTH[:1]),
        (f"Ugo,Ida|{FIRST}|Dopo cena|{SECOND}", "breaks", "new_game", BOTH),
        (f"Ugo,Ida|{FIRST}|Dopo cena|{SECOND}", "breaks", "same_game", [{"Ugo": 17, "Ida": 14}]),
        ("Ugo,Ida,Eva|0,9,|14,0,|3,,0|0,,5", "breaks", "new_game", [BOTH[0], {"Ugo": 3, "Eva": 5}]),
        ("Mano,Ugo,Ida,Eva|1,-,12,30|2,25,-,40|3,-,60,45", "values", "running", THREE),
        (f"Ugo,Ida|{FIRST}||Ugo,Ida|{SECOND}||Giocatore,Punti|Ugo,17|Ida,14", "games.3.leave_out", "yes", BOTH),
        (f"[[Partite]]|Ugo,Ida|{FIRST}|[[Classifica]]|Ugo,1|Ida,0", "games.2.leave_out", "yes", BOTH[:1]),
        ("Ugo,Ida,Eva,Ivo|0,7,6,0|18,0,0,30", "unusual", "keep", [{"Ugo": 18, "Ida": 7, "Eva": 6, "Ivo": 30}]),
    ],
)
def test_what_reads_two_ways_is_asked_and_the_answer_is_followed(file, field, answer, expected):
    question = stopped_by(file)
    assert (question.field, answer in question.choices) == (field, True)
    assert totals(file, **{field: answer}) == expected


def test_totals_with_a_slip_between_two_games_are_no_round():
    file = "Ugo,Ida,Eva|0,12,30|25,0,10|0,48,5|25,61,45|7,0,22|0,9,100|31,0,4"
    assert stopped_by(file).field == "breaks"
    assert stopped_by(file, breaks="new_game").field == "games.1.last_row"


def test_more_names_over_rounds_that_go_on_may_be_someone_joining():
    file = "Mano,Ugo,Ida|1,0,9|2,14,0|Mano,Ugo,Ida,Eva|3,0,4,30|4,3,0,2"
    assert stopped_by(file).field == "breaks"
    assert totals(file, breaks="same_game") == [{"Ugo": 17, "Ida": 13, "Eva": 32}]
    assert totals(file, breaks="new_game") == [BOTH[0], {"Ugo": 3, "Ida": 4, "Eva": 32}]


def test_a_latecomer_does_not_win_unasked():
    file = "Ugo,Ida,Eva|0,42,|25,0,|0,40,|10,0,|0,45,5"
    assert stopped_by(file).choices == ["Ugo", "Eva"]
    assert games(file, winner="Ugo")[0].winning_names == ["Ugo"]


@pytest.mark.parametrize("file", ["Date,Ugo,Ida,Winner|2019-03-15,120,60,Ugo", f"Ugo,Ida|{FIRST}|Ha vinto Ugo!"])
def test_a_written_winner_stands(file):
    assert games(file)[0].winning_names == ["Ugo"]


@pytest.mark.parametrize(
    "file",
    [
        f"15 di marzo del 2019|Ugo,Ida|{FIRST}",
        f"15\N{NO-BREAK SPACE}marzo  2019|Ugo,Ida|{FIRST}",
        f"15 03 2019|Ugo,Ida|{FIRST}",
        "Data,Ugo,Ida|43539,0,9|43539,14,0",
        "Data,Ugo,Ida|20190315,0,9|20190315,14,0",
        "Giorno,Mese,Anno,Ugo,Ida|15,3,2019,0,9|15,3,2019,14,0",
        "Giorno,Mese,Anno,Ugo,Ida|15,marzo,2019,0,9|15,marzo,2019,14,0",
        as_workbook({"2019": [["15 marzo"], ["Ugo", "Ida"], [0, 9], [14, 0]]}),
    ],
    ids=range(8),
)
def test_a_day_may_be_written_in_pieces_or_as_a_number(file):
    assert [(each.day, each.totals) for each in games(file)] == [(date(2019, 3, 15), [14, 9])]


@pytest.mark.parametrize(
    "file", ["Giocatore,15/03/2019,22/03/2019|Ugo,14,3|Ida,9,5", "Ugo,Ida|0,9,15/03/2019|14,0|3,0,22/03/2019|0,5"]
)
def test_dates_across_the_top_or_in_the_margin_part_games(file):
    assert [(each.day.day, each.totals) for each in games(file)] == [(15, [14, 9]), (22, [3, 5])]


@pytest.mark.parametrize("day", ["24/12", "marzo 2019", "15.03", "22/3/219"])
def test_part_of_a_date_is_not_today(day):
    file = f"Data,Ugo,Ida|{day},0,9|{day},14,0"
    problem = stopped_by(file)
    assert (problem.code, problem.facts["text"], problem.facts["row"]) == (SheetProblem.UNCLEAR_DATE, day, 2)
    assert games(file, date="2019-03-15")[0].day == date(2019, 3, 15)


def test_the_api_takes_every_answer_that_it_may_ask_for(circle):
    fields = CHOICES.keys() - {"columns", "rows", "leave_out"}
    query = "".join(f"&{name}={CHOICES[name][0]}" for name in sorted(fields))
    answer = take_in(circle, lines("Mano,Ugo,Ida|1,0,9|2,14,0|Totale,14,9"), f"?game=scala40{query}")
    assert answer.json["games"][0]["totals"] == [14, 9]
