"""Draws and standings for a spreadsheet, and the tables' cards."""

import csv
import io
from fractions import Fraction

from companion.rules.tournament.changes import Deduct
from tests.support.clients import Visitor
from tests.tournaments.club import NAMES, Event


def rows(phone, event, file, separator="comma"):
    answer = phone.get(f"/tournaments/{event.id}/{file}.csv?separator={separator}")
    encoding, delimiter = ("utf-8-sig", ",") if separator == "comma" else ("utf-16", "\t")
    assert answer.headers["Content-Disposition"].startswith(f'attachment; filename="Coppa-{file}-')
    return list(csv.reader(io.StringIO(answer.data.decode(encoding)), delimiter=delimiter))


def test_the_draws_have_a_row_for_each_entrant_in_each_round_and_no_figures_before_a_result(circle, owner):
    event = Event(circle, 3).draw().finish_round()
    (winner, loser), (resting,) = sorted(event.tables[0]["entrants"]), event.json["rounds"][0]["byes"]
    head, *lines = rows(owner, event.draw(), "draws")
    assert head == ["Round", "Stage", "Table", "Entrant", "Players", "Place", "Total", "Games won", "Notes"]
    assert {line[3]: [line[2], *line[5:]] for line in lines[:3]} == {
        NAMES[winner]: ["1", "1", "21", "1", ""],
        NAMES[loser]: ["1", "2", "5", "0", ""],
        NAMES[resting]: ["", "", "", "", "Bye"],
    }
    assert [[line[0], *line[5:8]] for line in lines[3:]] == [["2", "", "", ""]] * 3


def test_the_standings_keep_names_as_text_and_write_halves_as_each_program_reads_them(app, circle, owner):
    event = Event(circle, [["=1+1", "Bruno"], ["@Carla", 'Dario "Dado"']], "round_robin").draw().finish_round()
    event.do(Deduct(1, Fraction(1, 2), "=cmd()"))
    assert rows(owner, event, "standings")[1:] == [
        ["", "1", "'=1+1 and Bruno", "'=1+1 & Bruno", "1", "1", "16", "", ""],
        [
            "",
            "2",
            '\'@Carla and Dario "Dado"',
            '\'@Carla & Dario "Dado"',
            "-0.5",
            "1",
            "-16",
            "",
            "penalty of 0.5: =cmd()",
        ],
    ]
    italian = Visitor(app, event.key(), language="it")
    assert [rows(italian, event, "standings", each)[2][4] for each in ("tab", "comma")] == ["-0,5", "-0.5"]
    assert {line[3][0] for line in rows(owner, event, "draws")[1:]} == {"'"}


def test_groups_have_standings_of_their_own(circle, owner):
    lines = rows(owner, Event(circle, 8, "groups").draw().finish_round(), "standings")[1:]
    assert [line[:2] for line in lines] == [[f"Group {group}", place] for group in "AB" for place in "1234"]


def test_each_card_has_its_own_tables_link_and_printing_again_changes_none(app, circle, owner, monkeypatch):
    event, coded = Event(circle, 6), []
    monkeypatch.setitem(app.jinja_env.globals, "qr_code", lambda text: coded.append(text) or "")
    for _ in range(2):
        assert "Table 3" in owner.read(f"{event.url}/cards")
    assert [each.partition("#")[2] for each in coded] == [event.key(table) for table in (1, 2, 3, None)] * 2


def test_in_italian_a_round_of_a_tournament_is_not_called_a_deal(circle, owner):
    event = Event(circle).draw()
    owner.post("/preferences", {"language": "it"})
    assert rows(owner, event, "draws")[0][0] == "Turno"
