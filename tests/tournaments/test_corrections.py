"""Whatever is corrected on the night, the organiser's page has a way forward."""

import pytest
from sqlmodel import select

from companion.rules.sheet.changes import Undo
from companion.rules.tournament.changes import Forfeit, Substitute
from companion.rules.tournament.play import withdrawal
from companion.rules.tournament.totals import could_be_reached
from companion.store.database.tables import GameRow
from companion.store.tournaments.writing import change_tournament
from tests.support.clients import Circle, Visitor, text_of
from tests.support.forms import form_at, form_in
from tests.tournaments.club import NAMES, Event, events_in
from tests.tournaments.test_pages import result_form
from tests.transfer.games import export, ids_by_name, take_in


def won_by(event, entrant, played=0):
    """Type the result that gives the entrant their table."""
    match = event.saved.now.rounds[played - 1].match_of(entrant)
    return event.on_paper(match.number, *(11 if each == entrant else 4 for each in match.entrants), played=played)


def seated(event):
    return [sorted(table["entrants"]) for table in event.tables]


def phone_of(app, event, entrant):
    phone = Visitor(app, event.key())
    phone.get(f"/tournaments/{event.id}/me?player={event.saved.now.entrants[entrant].players[0]}")
    return phone.read(f"/tournaments/{event.id}")


@pytest.fixture
def semi_finals(circle):
    """Ivo was typed as having beaten Anna, the other semi-final has begun, and the quarter-final is now corrected."""
    event = Event(circle, 8, "knockout", seeds=8).draw()
    for winner in (7, 3, 1, 2):
        won_by(event, winner)
    circle.play(event.draw().tables[1]["games"][0], points=[3, 1])
    return won_by(event, 0, played=1)


def test_the_right_player_is_seated_while_the_other_table_plays_on(app, circle, owner, semi_finals):
    event, other_game = semi_finals, semi_finals.tables[1]["games"]
    assert "Semi-finals. By the corrected results, the place of Ivo belongs to Anna." in owner.read(event.url)
    assert "You play on A result was corrected." in phone_of(app, event, 0)
    form = form_at(owner, event.url, "Seat the right player")
    assert [form.send("Seat the right").status_code for _ in range(2)] == [303, 303]
    assert (seated(event), event.tables[1]["games"]) == ([[0, 3], [1, 2]], other_game)
    assert "corrected results" not in owner.read(event.url)
    assert ("Table 1 against Dario" in phone_of(app, event, 0), "Out of" in phone_of(app, event, 7)) == (True, True)
    assert "Anna" in Visitor(app, event.key(table=1)).read(f"/tournaments/{event.id}/tables/1")
    assert event.finish_round().draw().finish_round().json["winners"] == [0]
    take_in(away := Circle(app), export(circle))
    assert events_in(away)[0].reading == event.reading


@pytest.mark.parametrize(("button", "totals", "table"), [
    ("Seat the right", [0, 0], [0, 3]), ("keep the score", [2, 2], [0, 3]), ("Leave the draw", [2, 2], [3, 7]),
])  # fmt: skip
def test_where_the_wrong_table_has_begun_the_organiser_says_who_played(
    circle, owner, semi_finals, button, totals, table
):
    unaware = form_at(owner, semi_finals.url, "Seat the right")
    circle.play(semi_finals.tables[0]["games"][0], points=[2, 2])
    assert "changed on another phone" in text_of(unaware.send("Seat the right", follow_redirects=True))
    assert "Table 1 starts again, and what it has scored stops counting." in owner.read(semi_finals.url)
    form_at(owner, semi_finals.url, button).send(button)
    sheet = circle.sheet(semi_finals.tables[0]["games"][0])
    assert (sheet["totals"], sorted(sheet["sides"])) == (totals, [[NAMES[each]] for each in table])
    assert ("corrected results" in owner.read(semi_finals.url), semi_finals.json["contested"]) == (False, False)


def test_seating_the_right_player_is_undone_only_until_their_table_has_scored(circle, owner, semi_finals):
    form_at(owner, semi_finals.url, "Seat the right").send("Seat the right")
    assert seated(semi_finals.do(Undo())) == [[3, 7], [1, 2]]
    form_at(owner, semi_finals.url, "Seat the right").send("Seat the right")
    undo = form_at(owner, semi_finals.url, "Undo")
    circle.play(semi_finals.tables[0]["games"][0], points=[2, 2])
    assert (undo.send().status_code, form_at(owner, semi_finals.url, "Undo")) == (409, None)


def test_a_page_from_before_the_correction_draws_nothing_until_the_seats_are_settled(circle, owner):
    event = Event(circle, 8, "knockout", seeds=8).draw()
    for winner in (7, 3, 1, 2):
        won_by(event, winner)
    unaware = form_at(owner, event.draw().finish_round().url, "Draw round 3")
    won_by(event, 0, played=1)
    for _ in range(2):
        assert "Nothing was drawn, because a result was corrected." in text_of(unaware.send(follow_redirects=True))
    assert len(event.json["rounds"]) == 2
    form_at(owner, event.url, "Leave the draw").send("Leave the draw")
    assert (unaware.send().status_code, len(event.json["rounds"])) == (303, 3)


@pytest.mark.parametrize(("total", "expected"), [(11, True), (111, False)])
def test_the_total_of_the_only_entrant_left_at_a_table_is_checked_too(circle, total, expected):
    assert could_be_reached(Event(circle, 2, "knockout").saved.now.setup, [total], 1) is expected


def test_a_walkover_becomes_a_table_with_a_new_number_if_the_wrong_winner_had_left(circle, owner):
    event = Event(circle, 8, "knockout", seeds=8).draw()
    for winner in (7, 3, 1, 2):
        won_by(event, winner)
    event.do(withdrawal(event.saved.now, 7)).draw()
    form_at(owner, won_by(event, 0, played=1).url, "Seat the right").send("Seat the right")
    assert [(table["number"], sorted(table["entrants"])) for table in event.tables] == [(1, [1, 2]), (2, [0, 3])]


def test_a_corrected_semi_final_changes_both_the_final_and_the_match_for_third_place(circle, owner):
    event = won_by(won_by(Event(circle, 4, "knockout", seeds=4).draw(), 3), 1)
    form_at(owner, event.url, "third place").send("third place")
    assert [table["third_place"] for table in event.tables] == [False, True]
    form_at(owner, won_by(event, 0, played=1).url, "Seat the right").send("Seat the right")
    assert seated(event) == [[0, 1], [2, 3]]
    assert [line["place"] for line in event.finish_round().json["standings"]] == [1, 2, 3, 4]


def test_a_corrected_group_names_who_goes_through_and_hides_no_later_warning(circle, owner):
    event = Event(circle, 8, "groups", seeds=8)
    for _ in range(3):
        event.draw().finish_round()
    # The groups are 0, 3, 4, 7 and 1, 2, 5, 6.
    assert seated(event.draw()) in ([[0, 2], [1, 3]], [[1, 3], [0, 2]])
    event.finish_round().draw()
    met = next(each.number for each in event.saved.now.league_rounds if 4 in each.match_of(3).entrants)
    page = owner.read(won_by(won_by(event, 4, played=met), 2, played=4).url)
    assert "Semi-finals. By the corrected results, the place of Dario belongs to Elena." in page
    assert "Final. By the corrected results, the place of Anna belongs to Carla." in page


def test_an_earlier_game_that_is_left_unfinished_is_named_and_linked(app, circle, owner):
    event = Event(circle).draw().finish_round()
    [game] = event.tables[1]["games"]
    draw = form_at(owner, event.draw().finish_round().url, "Draw round 3")
    circle.change(game, "POST", "undo")
    page = owner.get(event.url)
    assert "Round 1, table 2 It has no result." in text_of(page)
    assert (f'"{event.url}/rounds/1/tables/2"' in page.text, "Every result is in" in page.text) == (True, False)
    assert "Nothing was drawn" in text_of(draw.send(follow_redirects=True))
    assert form_at(owner, event.on_paper(2, 11, 4, played=1).url, "Draw round 3")


@pytest.fixture
def four(circle):
    """One table of Scala 40, whose game ends when someone reaches the limit."""
    return Event(circle, 4, "danese", "scala40", table_size=4, rounds=1, rules={"at_limit": "stop"}).draw()


def wins_in_the_record_book(circle):
    with circle.database.reading() as session:
        [sides] = (each["sides"] for each in session.exec(select(GameRow.summary).where(GameRow.finished)))
    names = {player: name for name, player in ids_by_name(circle).items()}
    return {names[side["players"][0]]: side["won"] for side in sides if side["took_part"]}


def test_whoever_withdraws_from_a_table_of_four_is_not_dealt_to_and_does_not_win(circle, four):
    gone, *others = four.tables[0]["entrants"]
    [game] = four.do(withdrawal(four.saved.now, gone)).tables[0]["games"]
    assert (circle.sheet(game)["out"], circle.sheet(game)["dealer"]) == ([0], NAMES[others[0]])
    sheet = circle.play(game, points=[None, 5, 130, 60])
    assert (sheet["winners"], sheet["places"], four.json["winners"]) == ([1], [4, 1, 3, 2], others[:1])
    assert wins_in_the_record_book(circle) == {NAMES[each]: each == others[0] for each in others}


def test_a_forfeit_after_the_game_takes_the_win_from_whoever_was_never_there(circle, four):
    [game], table = four.tables[0]["games"], four.saved.now.rounds[0].tables[0]
    assert circle.play(game, points=[0, 5, 130, 60])["winners"] == [0]
    four.do(Forfeit(table.seating.id, table.entrants[0]))
    assert circle.sheet(game)["winners"] == [1]
    four.do(Forfeit(table.seating.id, table.entrants[0], lifted=True))
    assert circle.sheet(game)["winners"] == [0]


@pytest.mark.parametrize(("last_round", "total"), [(40, 40), (130, 130)])
def test_whoever_comes_back_after_missing_a_round_has_the_worst_total(circle, four, last_round, total):
    [game], table = four.tables[0]["games"], four.saved.now.rounds[0].tables[0]
    four.do(Forfeit(table.seating.id, table.entrants[0]))
    assert circle.call("POST", f"games/{game}/undo", {"version": 2}).status_code == 409
    circle.play(game, points=[None, 0, last_round, 20])
    four.do(Forfeit(table.seating.id, table.entrants[0], lifted=True))
    assert (circle.sheet(game)["totals"][0], 0 in circle.sheet(game)["winners"]) == (total, False)


def test_a_game_of_scala_40_gives_the_same_places_on_a_phone_and_on_paper(circle, owner):
    on_phone, on_paper = (Event(circle, 4, "danese", "scala40", table_size=4, rounds=1).draw() for _ in range(2))
    [game] = on_phone.tables[0]["games"]
    circle.play(game, points=[0, 125, 60, 70])
    assert circle.play(game, points=[0, None, 100, 110])["places"] == [1, 2, 3, 4]
    result_form(owner, on_paper, (0, 125, 160, 180)).send()
    for event in (on_phone, on_paper):
        order = event.tables[0]["entrants"]
        assert [line["entrant"] for line in event.json["standings"]] == order
        assert f"2nd {NAMES[order[1]]} 125 3rd {NAMES[order[2]]} 160" in owner.read(event.url)


@pytest.mark.parametrize("scoring", ["places", "totals"])
@pytest.mark.parametrize(
    ("game", "totals", "said"),
    [
        ("scala40", (55, 130, 14, 125), "55–130–14–125 does not end a game to 121."),
        ("scala40", (130, 125), "cannot end at 130–125 "),
        ("scala40", (14, 1250), "cannot end at 14–1250 "),
        ("scopa", (111, 8), "cannot end at 111–8 "),
        ("scopa", (-3, 11), "cannot end at −3 / 11 "),
    ],
)
def test_totals_that_cannot_end_the_game_are_asked_about(circle, owner, scoring, game, totals, said):
    event = Event(circle, len(totals), "danese", game, table_size=len(totals), scoring=scoring).draw()
    asked = result_form(owner, event, totals).send()
    assert (asked.status_code, said in text_of(asked), event.tables[0]["finished"]) == (422, True, False)
    tick = "stopped" if 'name="stopped"' in asked.text else "unusual"
    assert form_in(owner, asked, "Save the result").fill({tick: "on"}).send().status_code == 303


@pytest.mark.parametrize(
    ("game", "totals"), [("scopa", (17, 15)), ("scopa", (14, 0)), ("scala40", (55, 130, 301, 125))]
)
def test_totals_that_can_end_the_game_are_saved_at_once(circle, owner, game, totals):
    event = Event(circle, len(totals), "danese", game, table_size=len(totals)).draw()
    assert result_form(owner, event, totals).send().status_code == 303


def test_nobody_is_entered_for_a_draw_that_will_not_come(circle, owner):
    event = Event(circle, 4, "danese", "scala40", rounds=2, scoring="totals").draw()
    assert "counts as the worst total of that round" in owner.read(f"{event.url}/entrants")
    form = form_at(owner, f"{event.url}/entrants", "Enter them").fill({"player": "Zio"})
    event.finish_round().draw()
    answer = form.send()
    assert (answer.status_code, "First add a round" in text_of(answer), 'value="Zio"' in answer.text) == (
        409,
        True,
        True,
    )
    form_at(owner, f"{event.url}/settings", "Save").fill({"rounds": "3"}).send()
    assert form.send().status_code == 303


@pytest.mark.parametrize("on_a_sheet", [True, False])
def test_a_substitute_does_not_replace_whoever_played_the_earlier_rounds(circle, owner, on_a_sheet):
    event = Event(circle).draw()
    event.finish_round() if on_a_sheet else event.on_paper(1, 11, 4).on_paper(2, 11, 4)
    change_tournament(circle.database, event.saved, lambda enrol, _saved: Substitute(0, enrol(["Zio"], "")))
    event.draw()
    change_tournament(circle.database, event.saved, lambda enrol, _saved: Substitute(0, enrol(["Ugo"], "")))
    pages = [owner.read(f"/tournaments/{event.finish_round().id}/paper/draw?round={each}") for each in (1, 2)]
    assert [[name for name in ("Anna", "Zio", "Ugo") if name in page] for page in pages] == [["Anna"], ["Ugo"]]
    file = owner.get(f"/tournaments/{event.id}/draws.csv?separator=comma").text
    assert (file.count('"Anna","Anna"'), file.count('"Ugo","Ugo"')) == (1, 1)


def test_the_groups_are_named_on_paper_and_can_be_printed_in_the_knock_out(circle, owner):
    event = Event(circle, 4, "groups", minutes=1).draw()
    assert "1 minute a round" in owner.read(f"/tournaments/{event.id}/paper/draw")
    assert "Table 2 Group B" in owner.read(f"/tournaments/{event.id}/paper/draw")
    assert "Draw round 2: Semi-finals" in owner.read(event.finish_round().url)
    assert "The groups" in owner.read(f"/tournaments/{event.draw().id}/paper")
    assert "Group B" in owner.read(f"/tournaments/{event.id}/paper/standings?groups")


def test_a_tables_phone_is_led_back_from_the_standings(app, circle):
    event = Event(circle).draw().finish_round()
    assert "Score at table 2" in Visitor(app, event.key(table=2)).read(f"/tournaments/{event.id}?part=standings")
    assert "Score at table" not in Visitor(app, event.key()).read(f"/tournaments/{event.id}")


def test_no_round_is_offered_and_no_winner_shown_while_the_wrong_player_has_a_seat(app, circle, owner, semi_finals):
    assert form_at(owner, semi_finals.finish_round().url, "Draw round") is None
    hall = Visitor(app, semi_finals.draw().finish_round().key()).read(f"/tournaments/{semi_finals.id}/hall")
    assert ("goes to" in hall, "being checked" in hall) == (False, True)
    form_at(owner, semi_finals.url, "Leave the draw").send("Leave the draw")
    assert "The tournament goes to Bruno" in owner.read(semi_finals.url)


def test_the_match_for_third_place_follows_a_correction_too(circle, owner):
    event = Event(circle, 8, "knockout", seeds=8).draw()
    for winner in (7, 3, 1, 2):
        won_by(event, winner)
    form_at(owner, event.draw().finish_round().url, "third place").send("third place")
    form_at(owner, won_by(event, 0, played=1).url, "keep the score").send("keep the score")
    assert "For third place. By the corrected results, the place of Ivo belongs to Anna." in owner.read(event.url)
    form_at(owner, event.url, "Seat the right").send("Seat the right")
    assert seated(event) == [[1, 3], [0, 2]]


def test_after_a_corrected_group_the_byes_still_go_to_group_winners(circle, owner):
    event = Event(circle, 6, "groups", groups=3, go_on=1, seeds=6).draw()
    for table, loser_has in zip(event.tables, (0, 5, 9), strict=True):
        event.on_paper(table["number"], *(11 if each < 3 else loser_has for each in table["entrants"]))
    assert event.draw().json["rounds"][1]["byes"] == [0]
    event.on_paper(1, *(10 if each < 3 else 11 for each in event.json["rounds"][0]["tables"][0]["entrants"]), played=1)
    assert "drawn again from the corrected groups" in owner.read(event.url)
    form_at(owner, event.url, "Seat the right").send("Seat the right")
    assert (event.json["rounds"][1]["byes"], seated(event), "Walkover" in owner.read(event.url)) == (
        [1],
        [[2, 5]],
        False,
    )


def test_a_forfeit_that_is_taken_back_leaves_the_sheets_own_undo_free(circle, four):
    [game], table = four.tables[0]["games"], four.saved.now.rounds[0].tables[0]
    circle.play(game, points=[0, 5, 30, 60])
    circle.change(game, "POST", "end")
    four.do(Forfeit(table.seating.id, table.entrants[0])).do(Undo())
    assert not circle.change(game, "POST", "undo")["finished"]


def test_a_latecomer_is_not_told_to_add_a_round_that_cannot_be_added(circle, owner):
    event = Event(circle, 4, rounds=3).draw().finish_round().draw().finish_round().draw()
    page = owner.read(f"{event.url}/entrants")
    assert ("a latecomer would not play" in page, "add a round" in page) == (True, False)
