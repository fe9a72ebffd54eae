"""The read-only link: what it tells a player, what a poll costs, and what it keeps to itself."""

import re
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from html import unescape

import pytest
from sqlalchemy import event as sql_events
from sqlmodel import select

from companion.rules.sheet.changes import Undo
from companion.rules.tournament.changes import Deduct, Forfeit, Withdraw
from companion.store.database.tables import LinkRow
from companion.store.tournaments.loading import load_tournament, read_tournament, tournament_row
from companion.web.tournaments.following import shared
from companion.web.tournaments.following.tree import branches
from tests.support.clients import Visitor, text_of
from tests.support.forms import form_at
from tests.tournaments.club import NAMES, Event
from tests.tournaments.crowd import from_paper, singles

PAGES = ("", "?part=standings", "?part=tree", "/live", "/me", "/hall", "/paper", "/paper/draw", "/paper/standings")


class Follower(Visitor):
    def __init__(self, app, event, entrant=None, **options):
        super().__init__(app, event.key(), **options)
        self.url = f"/tournaments/{event.id}"
        if entrant is not None:
            self.get(f"{self.url}/me?player={event.saved.now.entrants[entrant].players[0]}")

    @property
    def told(self):
        found = re.search(r'data-news="([^"]*)"', self.get(self.url).text)
        return found and unescape(found[1]).strip()

    def stamp(self, page=""):
        return re.search(r'data-stamp="(\w+)"', self.get(self.url + page).text)[1]


def test_a_pair_is_told_its_table_and_opponents_in_its_own_language(app, circle):
    event = Event(circle, [["Anna", "Bruno"], ["Rossi", "Esposito"]], "round_robin")
    anna, italian = Follower(app, event, 0), Follower(app, event, 0, language="it")
    assert anna.told == "Waiting for the draw Your table will show here."
    event.draw()
    assert (anna.told, italian.told) == ("Table 1 against Rossi and Esposito", "Tavolo 1 contro Rossi e Esposito")
    event.finish_round()
    assert (anna.told, Follower(app, event, 1).told) == ("First place!", "This tournament is over.")
    assert "Place 1 of 2 · Points: 1" in anna.read(anna.url)


def test_a_bye_a_finished_table_a_forfeit_and_a_withdrawal_are_each_told(app, circle):
    event = Event(circle, 7).draw()
    played = event.saved.now.rounds[0]
    (resting,), (one, two, three) = played.byes, played.tables
    event.finish(event.tables[0])
    event.do(Forfeit(two.seating.id, two.entrants[0]))
    told = {each: Follower(app, event, each).told for each in range(7)}
    assert told[resting] == "Bye Other tables are still playing."
    assert told[one.entrants[0]] == "Table 1 has finished Other tables are still playing."
    assert told[two.entrants[0]] == "A forfeit Other tables are still playing."
    assert told[three.entrants[0]] == f"Table 3 against {NAMES[three.entrants[1]]}"
    event.finish_round().do(Withdraw(0, None))
    assert Follower(app, event, 0).told.startswith("Withdrawn")
    assert Follower(app, event, 1).told.endswith("Waiting for the next draw.")


def test_in_a_knock_out_the_loser_is_out_at_once_and_stays_out(app, circle):
    event = Event(circle, 4, "knockout").draw()
    winner, loser = (Follower(app, event, each) for each in sorted(event.tables[0]["entrants"]))
    event.finish(event.tables[0])
    assert winner.told.startswith("You go on")
    assert loser.told.startswith("Out of the tournament")
    event.finish_round().draw()
    assert winner.told.startswith("Table 1 against")
    assert loser.told.startswith("Out of the tournament")


def test_at_a_larger_table_all_the_others_are_named(app, circle):
    event = Event(circle, 3, game="scala40", table_size=3).draw()
    assert Follower(app, event, 0).told in ("Table 1 against Bruno and Carla", "Table 1 against Carla and Bruno")


def test_a_latecomer_who_is_undone_is_not_given_the_next_latecomers_table(app, circle, owner):
    event = Event(circle, 4).draw()
    form_at(owner, f"{event.url}/entrants", "Enter them").fill({"player": "Olga"}).send()
    olga = Follower(app, event, 4)
    assert olga.told.startswith("Not in this round’s draw")
    event.do(Undo())
    form_at(owner, f"{event.url}/entrants", "Enter them").fill({"player": "Piero"}).send()
    assert olga.told is None
    assert "Find your name" in olga.read(olga.url)


def test_the_standings_say_which_tie_break_decided_and_why_points_were_taken(app, circle):
    event = Event(circle, 4).draw().finish_round().do(Deduct(3, Fraction(1, 2), "Late <b>"))
    phone = Follower(app, event)
    page = phone.read(f"{phone.url}?part=standings")
    assert "tie-break: by lot" in page
    assert "penalty of 0.5: Late <b>" in page
    assert "c by lot" in phone.read(f"{phone.url}/hall")


def test_an_idle_poll_is_one_query_and_a_changed_name_ends_it(app, circle):
    event = Event(circle, 4).draw()
    phone, queries = Follower(app, event), []
    poll = f"{phone.url}/live?stamp={phone.stamp()}"
    sql_events.listen(circle.database.engine, "before_cursor_execute", lambda *each: queries.append(each[2]))
    assert phone.get(poll).status_code == 204
    assert len([each for each in queries if each.startswith("SELECT")]) == 1
    circle.call("PUT", f"players/{event.saved.now.entrants[0].players[0]}", {"name": "Annarella"})
    assert "Annarella" in text_of(phone.get(poll))


def test_a_change_is_drawn_once_for_all_who_ask_together_and_each_gets_their_own_table(app, circle, monkeypatch):
    event = Event(circle, 8)
    phones, drawings, real = [Follower(app, event, each) for each in range(8)], [], shared.get_template_attribute
    monkeypatch.setattr(shared, "get_template_attribute", lambda *names: drawings.append(names) or real(*names))
    event.draw()
    with ThreadPoolExecutor(8) as pool:
        told = list(pool.map(lambda phone: phone.told, phones))
    assert len(drawings) == 1
    for table in event.tables:
        one, other = table["entrants"]
        assert told[one] == f"Table {table['number']} against {NAMES[other]}"


def test_a_poll_does_not_queue_behind_a_page_that_is_being_drawn_and_gets_it_next_time(app, circle):
    phone = Follower(app, Event(circle, 4).draw())
    with shared._making:
        assert phone.get(f"{phone.url}/live?stamp=old").status_code == 204
    assert phone.get(f"{phone.url}/live?stamp=old").status_code == 200


@pytest.mark.parametrize("best_of", [1, 3])
def test_what_is_kept_after_a_result_is_what_the_database_holds(circle, best_of):
    event = Event(circle, 4, best_of=best_of).draw()
    circle.play(event.tables[0]["games"][0], points=[11, 3])
    with circle.database.reading() as session:
        row = tournament_row(session, event.id)
        assert load_tournament(session, row) == read_tournament(session, row)


def test_a_follower_sees_no_key_but_its_own_and_no_form_that_writes(app, circle, owner):
    event = Event(circle, 4, "knockout").draw()
    owner.get(f"{event.url}/cards")
    phone, game = Follower(app, event, 0), event.tables[0]["games"][0]
    with circle.database.reading() as session:
        others = set(session.exec(select(LinkRow.key).where(LinkRow.circle_id == circle.id))) - {event.key()}
    assert len(others) == 3
    for page in (phone.get(phone.url + each) for each in PAGES):
        assert page.status_code == 200
        assert not [key for key in others if key in page.text]
        assert 'method="post"' not in page.text
    assert phone.post(f"/games/{game}/end").status_code == 403
    assert phone.get(f"/tournaments/{Event(circle).id}/live").status_code == 404


@pytest.mark.parametrize("holder", ["circle", "table", "follow"])
def test_the_halls_qr_code_is_the_link_to_follow_whoever_opened_the_screen(app, circle, monkeypatch, holder):
    event, coded = Event(circle, 4).draw(), []
    monkeypatch.setitem(app.jinja_env.globals, "qr_code", lambda text: coded.append(text) or "")
    key = circle.key if holder == "circle" else event.key(table=1 if holder == "table" else None)
    Visitor(app, key).get(f"/tournaments/{event.id}/hall")
    assert [each.partition("#")[2] for each in coded] == [event.key()]


def test_replacing_the_link_shuts_followers_out_and_redraws_the_organisers_hall_screen(app, circle, owner):
    event = Event(circle, 4).draw()
    phone = Follower(app, event)
    live, hall = f"{phone.url}/live?stamp={phone.stamp()}", f"{phone.url}/hall?stamp={phone.stamp('/hall')}"
    assert owner.get(hall).status_code == 204
    owner.post(f"{event.url}/link", follow_redirects=True)
    assert [phone.get(live).status_code, phone.get(hall).status_code, owner.get(hall).status_code] == [404, 404, 200]


@pytest.mark.parametrize("count", [2, 3, 13, 33])
def test_the_tree_foretells_each_draw_and_holds_every_table(circle, count):
    event, foretold = Event(circle, singles(count), "knockout"), None
    while not event.saved.finished:
        played = event.draw().saved.now.rounds[-1]
        assert foretold in (None, [set(match.entrants) for match in played.matches])
        stages = [stage for branch in branches(from_paper(event).saved.now) for stage in branch]
        forks = {
            at: [fork for each in stages if each.number == played.number + at for fork in each.forks] for at in (0, 1)
        }
        assert [fork.match.entrants for fork in forks[0]] == [match.entrants for match in played.matches]
        foretold = [set(fork.coming) for fork in forks[1]]


@pytest.mark.parametrize("kind", ["swiss", "danese", "round_robin", "knockout", "groups"])
@pytest.mark.parametrize(("game", "size"), [("scopa", 2), ("scala40", 3)])
def test_every_page_opens_at_every_stage_of_every_format(app, circle, kind, game, size):
    event = Event(circle, 7, kind, game, table_size=size)
    phone = Follower(app, event, 6)
    while True:
        for page in (*PAGES, "/draws.csv", "/standings.csv"):
            is_drawn = page != "/paper/draw" or event.saved.now.rounds
            assert phone.get(phone.url + page).status_code == (200 if is_drawn else 404), page
        if event.saved.finished:
            break
        from_paper(event) if event.saved.now.rounds and not event.saved.now.rounds[-1].decided else event.draw()
