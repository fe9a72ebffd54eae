"""What a club's secretary pastes, mistypes and needs to be told."""

import pytest
from playwright.sync_api import expect

from companion.rules.tournament.changes import TakeBack
from companion.web.tournaments.entry_list import ListReading, read_list
from tests.support.clients import Visitor, text_of
from tests.support.forms import form_at, form_in
from tests.tournaments.club import NAMES, Event
from tests.tournaments.test_pages import opened, result_form, set_up

PAIRS = [["Rossi", "De Luca"], ["Verdi", "Neri"]]


@pytest.mark.parametrize(
    "text",
    [
        "1 Rossi e De Luca\n2 Verdi e Neri",
        "1: Rossi e De Luca\n2º Verdi e Neri",
        "(1) Rossi e De Luca\n#2 Verdi e Neri",
        "1 – Rossi — De Luca\n2.- Verdi — Neri",
        "1.\u2060 \u2060Rossi e De Luca\n•\u2060  \u2060Verdi e Neri",
        "1. Rossi e De Luca\n2. Verdi e Neri\n3.\n4. ",
        "ROSSI E DE LUCA\nVERDI E NERI",
        "Rossi-De Luca\n-Verdi-Neri",
        "1\tRossi\tDe Luca\t333 1234567\n2\tVerdi\tNeri\t",
    ],
)
def test_a_list_of_pairs_is_read_however_it_was_written(text):
    assert [([name.title() for name in players], team) for players, team in read_list(text)] == [
        (pair, "") for pair in PAIRS
    ]


def test_what_only_some_lines_have_belongs_to_their_names():
    assert [each.players for each in read_list("Gian-Maria\nAnna E Rossi\nPina (zia)")] == [
        ["Gian-Maria"],
        ["Anna E Rossi"],
        ["Pina (zia)"],
    ]
    assert [each.team for each in read_list("4 Assi: Rossi e De Luca\nI Lupi (Verdi e Neri)")] == ["4 Assi", "I Lupi"]


def test_the_organiser_says_what_the_columns_mean(circle, owner):
    assert read_list("I Lupi\tRossi\tDe Luca", ListReading.TEAM_FIRST) == [(PAIRS[0], "I Lupi")]
    shown = set_up(circle, owner, "Rossi, Mario\nVerdi, Anna", reading="one_player")
    assert "2 players Rossi Mario Verdi Anna" in text_of(shown)
    typed = {"entrants": "Rossi, Mario\nVerdi, Anna"}
    assert form_in(owner, shown, "Open the").fill(typed).send("Read the list").status_code == 200
    event = opened(circle, form_in(owner, shown, "Open the").fill(typed).send())
    assert list(event.saved.players_of(0)) == ["Rossi Mario"]


def test_a_club_with_no_games_yet_reaches_tournaments_from_home(app, owner):
    phone = Visitor(app)
    form = form_at(phone, "/", "Run a tournament")
    first, again = form.send(), form.send()
    assert first.location == again.location
    assert "New tournament" in phone.read(first.location)
    assert "Run a tournament" not in phone.read("/") + owner.read("/")


def test_singles_are_not_offered_the_scopone_that_the_circle_played_last(circle, owner):
    Event(circle, PAIRS, rules={"deal": 9}).draw()
    assert set_up(circle, owner, "Anna\nBruno\nCarla").status_code == 303


def test_what_was_chosen_is_shown_before_the_first_draw_fixes_it(circle, owner):
    chosen = {"format": "groups", "seeds": "2", "best_of": "3", "best_of_from": "4"}
    event = opened(circle, set_up(circle, owner, "\n".join(NAMES), **chosen))
    said = "games to 11 · 2 groups, with 2 going on from each · 2 seeds · Best of 3 from the semi-finals"
    assert said in owner.read(event.url)


@pytest.mark.parametrize("totals", [(1, 8), (11, 11)])
def test_totals_that_do_not_end_a_game_are_asked_about(circle, owner, totals):
    event = Event(circle).draw()
    asked = result_form(owner, event, totals).send()
    assert f"{totals[0]}–{totals[1]} does not end a game to 11" in text_of(asked)
    assert not event.tables[0]["finished"]
    form_in(owner, asked, "Save the result").fill({"stopped": "on"}).send()
    assert event.tables[0]["finished"]


def test_a_result_from_paper_may_be_a_sum(circle, owner):
    event = Event(circle, game="plain", rules={"preset": "burraco"}).draw()
    result_form(owner, event, ("1200+905", "−35")).send()
    assert event.saved.now.rounds[0].matches[0].counted[0].totals == (2105, -35)


def test_the_card_points_of_briscola_are_not_taken_for_deals_won(circle, owner):
    event = Event(circle, game="plain", rules={"preset": "briscola"}).draw()
    assert "Type the rounds that each side won, up to 2" in text_of(result_form(owner, event, (71, 49)).send())
    assert result_form(owner, event, (2, 1)).send().status_code == 303


def test_short_games_are_expected_once_time_is_called(circle, owner):
    event = Event(circle, minutes=30).draw()
    event.start_clock(minutes_ago=31)
    assert result_form(owner, event, (1, 8)).send().status_code == 303


def test_a_table_that_ends_level_on_time_in_a_knock_out_is_told_to_play_it_off(circle, owner):
    event = Event(circle, 2, "knockout", minutes=30).draw()
    event.start_clock(minutes_ago=31)
    game = event.tables[0]["games"][0]
    circle.play(game, points=[3, 3])
    form_at(owner, f"/games/{game}/end", "End the game").send()
    sheet = owner.read(f"/games/{game}")
    assert ("one more game decides" in sheet, "Finish this hand" in sheet) == (True, False)


def test_a_saved_result_is_read_back_and_the_last_tables_are_named(circle, owner):
    event = Event(circle, 6).draw()
    loser, winner = (NAMES[each] for each in event.tables[1]["entrants"])
    page = text_of(result_form(owner, event, (4, 11), table=2).send(follow_redirects=True))
    assert f"Table 2: {winner} 11 · {loser} 4" in page
    assert "Tables 1 and 3 to finish" in page


def test_a_latecomer_is_listed_under_the_tables(circle, owner):
    event = Event(circle).draw()
    form_at(owner, f"{event.url}/entrants", "Enter them").fill({"player": "Ciro"}).send()
    assert "From the next draw: Ciro" in owner.read(event.url)


def test_a_knock_out_gives_no_place_to_those_still_in_and_names_whom_a_correction_puts_through(circle, owner):
    event = Event(circle, 4, "knockout").draw().on_paper(1, 11, 4).on_paper(2, 11, 4)
    winner, loser = (NAMES[each] for each in event.tables[0]["entrants"])
    standings = owner.read(f"{event.url}/standings")
    assert (f"– {winner} still in" in standings, f"3 {loser}" in standings) == (True, True)
    correction = result_form(owner, event, (4, 11))
    event.draw()
    correction.send()
    assert f"the place of {winner} belongs to {loser}" in owner.read(event.url)


def test_a_table_whose_draw_is_taken_back_finds_its_new_game_without_its_card(new_phone, circle):
    event = Event(circle).draw()
    phone = new_phone(event.key(table=1))
    phone.goto(f"/tournaments/{event.id}/tables/1")
    way_back = phone.get_by_role("link", name="See what is on at this table")
    expect(phone.get_by_role("form", name="Round")).to_be_visible()
    expect(way_back).to_be_hidden()
    event.do(TakeBack(event.saved.now.rounds[0].draw.id))
    way_back.tap()
    expect(phone.get_by_text("not drawn yet")).to_be_visible()
    event.draw()
    expect(phone.locator("[data-sheet]")).to_have_attribute("data-sheet", f"/games/{event.tables[0]['games'][0]}")
