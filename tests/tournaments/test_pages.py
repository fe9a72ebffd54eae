"""The organiser's pages as plain forms."""

import pytest

from companion.rules.tournament.changes import Forfeit
from companion.web.tournaments.entry_list import read_list
from tests.support.clients import Visitor, text_of
from tests.support.forms import form_at, form_in
from tests.tournaments.club import NAMES, Event
from tests.transfer.games import ids_by_name


def set_up(circle, owner, entrants, game="scopa", **chosen):
    """Both steps of the form. Gives the last answer."""
    typed = {"title": "Coppa", "entrants": entrants}
    read = owner.post(f"/circles/{circle.id}/tournaments/new/{game}", typed)
    form = form_in(owner, read, "Open the tournament")
    return form.fill(typed | chosen).send() if form else read


def opened(circle, answer):
    assert answer.status_code == 303, text_of(answer)
    return Event(circle, known=answer.location.rpartition("/")[2])


def result_form(owner, event, *games, table=1):
    typed = {f"total-{row}-{place}": str(total) for row, game in enumerate(games) for place, total in enumerate(game)}
    path = f"{event.url}/rounds/{len(event.json['rounds'])}/tables/{table}"
    return form_at(owner, path, "Save the result").fill(typed)


@pytest.mark.parametrize(
    ("line", "players", "team"),
    [
        ("1. Nonna Pina", ["Nonna Pina"], ""),
        ("12) Rossi e Esposito", ["Rossi", "Esposito"], ""),
        ("- I Lupi: Maria Grazia & Maria Teresa", ["Maria Grazia", "Maria Teresa"], "I Lupi"),
        ("3\tDe Luca\tD'Amico", ["De Luca", "D'Amico"], ""),
        ("Gian-Maria E Rossi / Zio Gennaro", ["Gian-Maria E Rossi", "Zio Gennaro"], ""),
        ("4 Assi: Anna, Bruno", ["Anna", "Bruno"], "4 Assi"),
    ],
)
def test_a_line_is_read_as_people_write_it(line, players, team):
    assert read_list(f"\n{line}\r\n") == [(players, team)]


@pytest.mark.parametrize(
    ("entrants", "chosen", "cause"),
    [
        ("Anna\nBruno\nanna", {}, "Two players are called “Anna”"),
        ("Anna & Bruno\n\nCarla\nDario & Elena", {}, "line 3 (“Carla”)"),
        ("Anna", {}, "at least 2 entrants"),
        ("Anna\nBruno\nCarla", {"format": "groups"}, "at least 4 entrants"),
        ("Anna\nBruno\nCarla\nDario", {"format": "swiss", "rounds": "9"}, "at most 3 rounds"),
        ("Anna\nBruno", {"minutes": "half"}, "not a whole number"),
    ],
)
def test_a_wrong_list_is_refused_with_its_cause_and_stays_typed(circle, owner, entrants, chosen, cause):
    answer = set_up(circle, owner, entrants, **chosen)
    assert (answer.status_code, cause in text_of(answer)) == (422, True)
    assert f"\n{entrants.replace('&', '&amp;')}</textarea>" in answer.text
    assert all(f'value="{value}"' in answer.text for value in chosen.values())
    assert ids_by_name(circle) == {}


def test_a_list_that_was_changed_is_shown_again_before_it_is_used(circle, owner):
    answer = set_up(circle, owner, "Anna\nBruno", **{"rules.target": "21"})
    assert opened(circle, answer).saved.now.setup.rules.target == 21
    typed = {"title": "Coppa", "entrants": "Anna\nBruno"}
    form = form_in(owner, owner.post(f"/circles/{circle.id}/tournaments/new/scopa", typed), "Open the")
    assert "3 players" in text_of(form.fill({"entrants": "Anna\nBruno\nCarla"}).send())
    assert form.fill(typed).send().location == form.send().location


def test_six_games_are_summed_at_tables_of_up_to_four(circle, owner):
    event = opened(circle, set_up(circle, owner, "\n".join(NAMES[:7]), "scala40", rounds="6", scoring="totals"))
    for _ in range(6):
        for table in event.draw().tables:
            result_form(owner, event, [10 * each for each in table["entrants"]], table=table["number"]).send()
    assert (event.points, event.json["winners"]) == ({each: 60 * each for each in range(7)}, [0])
    assert circle.call("GET", "export").json["games"] == []


def test_a_league_gives_a_point_for_each_game_won(circle, owner):
    event = opened(circle, set_up(circle, owner, "Anna\nBruno", best_of="3", scoring="games")).draw()
    assert "do not decide the match" in text_of(result_form(owner, event, (11, 4)).send())
    assert "a game too many" in text_of(result_form(owner, event, (11, 4), (11, 4), (3, 11)).send())
    assert "blank is not zero" in text_of(result_form(owner, event, (11, "")).send())
    result_form(owner, event, (11, 4), (9, 12), (11, 0)).send()
    assert [event.points[each] for each in event.tables[0]["entrants"]] == [2, 1]


def test_a_result_sent_twice_counts_once_and_never_replaces_one_that_its_sender_has_not_seen(app, circle, owner):
    event = Event(circle).draw()
    mine, theirs = result_form(owner, event, (11, 4)), result_form(Visitor(app, circle.key), event, (4, 11))
    assert [mine.send().status_code, mine.send().status_code, theirs.send().status_code] == [303, 303, 409]
    assert [event.points[each] for each in event.tables[0]["entrants"]] == [1, 0]
    form_at(owner, event.url, "Undo the result of table 1").send()
    assert (set(event.points.values()), len(event.tables[0]["games"])) == ({0}, 1)


def test_a_knock_out_takes_no_tie(circle, owner):
    event = Event(circle, 2, "knockout").draw()
    assert "somebody has to go on" in text_of(result_form(owner, event, (9, 9)).send())
    result_form(owner, event, (9, 9), (1, 3)).send()
    assert event.json["winners"] == event.tables[0]["entrants"][1:]


def test_two_phones_that_tap_draw_get_one_round(app, circle, owner):
    event = Event(circle)
    forms = [form_at(phone, event.url, "Draw round 1") for phone in (owner, Visitor(app, circle.key))]
    assert ["drawn already" in text_of(form.send(follow_redirects=True)) for form in forms] == [False, True]
    assert len(event.json["rounds"]) == 1


def test_a_late_entry_a_substitute_a_withdrawal_and_a_return(circle, owner):
    event = Event(circle).draw()
    entry = form_at(owner, f"{event.url}/entrants", "Enter them")
    assert "Two players are called “Anna”" in text_of(entry.fill({"player": "ANNA"}).send())
    entry.fill({"player": "Zio Gennaro"}).send()
    done, playing = event.tables
    event.finish(done)
    for table, name in ((done, "Ugo"), (playing, "Ida")):
        form_at(owner, f"{event.url}/entrants/{table['entrants'][0] + 1}", "Save").fill({"player": name}).send()
    assert [circle.sheet(each["games"][0])["sides"][0] for each in (done, playing)] == [
        [NAMES[done["entrants"][0]]],
        ["Ida"],
    ]
    leaver, opponent = playing["entrants"]
    form_at(owner, f"{event.url}/entrants/{leaver + 1}", "Withdraw").send()
    assert event.points[opponent] == 1
    assert sorted(each for table in event.draw().tables for each in table["entrants"]) == sorted({*range(5)} - {leaver})
    form_at(owner, f"{event.url}/entrants/{leaver + 1}", "Bring them back").send()
    assert event.json["withdrawn"] == []


def test_a_forfeit_that_is_lifted_after_a_paper_result_does_not_win_with_no_penalties(circle, owner):
    event, path = Event(circle, 3, game="scala40", table_size=3).draw(), "/rounds/1/tables/1"
    absent, best, _ = event.tables[0]["entrants"]
    form_at(owner, event.url + path, "Forfeit by").send(f"Forfeit by {NAMES[absent]}")
    form_at(owner, event.url + path, "Save").fill({"total-0-1": "40", "total-0-2": "220"}).send()
    event.do(Forfeit(event.saved.now.rounds[0].tables[0].seating.id, absent, lifted=True))
    assert (event.points[best], event.points[absent]) == (1, 0.25)


def test_a_forfeit_and_a_penalty_can_each_be_lifted_later(circle, owner):
    event, path = Event(circle).draw(), "/rounds/1/tables/1"
    absent, present = event.tables[0]["entrants"]
    form_at(owner, event.url + path, "Forfeit by").send(f"Forfeit by {NAMES[absent]}")
    page = f"{event.url}/entrants/{present + 1}"
    assert "Say in a few words" in text_of(form_at(owner, page, "Give the").fill({"points": "0,5"}).send())
    form_at(owner, page, "Give the").fill({"points": "0,5", "reason": "Signals"}).send()
    assert event.points[present] == 0.5
    assert "penalty of 0.5: Signals" in owner.read(f"{event.url}/standings")
    form_at(owner, event.url + path, "Lift the").send("Lift the")
    form_at(owner, page, "Lift it").send("Lift it")
    assert (event.points[present], event.tables[0]["finished"]) == (0, False)


def test_a_correction_flags_the_later_draw_and_the_standings_name_the_tie_break(circle, owner):
    event = Event(circle).draw()
    for table, totals in enumerate([(11, 4), (11, 9)], start=1):
        result_form(owner, event, totals, table=table).send()
    assert "tie-break: points difference" in owner.read(f"{event.url}/standings")
    correction = result_form(owner, event, (4, 11))
    assert "since been corrected" not in owner.read(event.draw().url)
    correction.send()
    assert "Drawn from results that have since been corrected: Round 2." in owner.read(event.url)


def test_the_clock_reaches_every_sheet_and_calls_time(app, circle, owner):
    event = Event(circle, minutes=30).draw()
    game, phone = event.tables[1]["games"][0], Visitor(app, event.key(table=2))
    poll = f"/games/{game}/live?stamp={circle.saved(game).stamp}"
    assert phone.get(poll).status_code == 204
    form_at(owner, event.url, "Start the clock").send()
    assert "Table 2 · Round 1 until" in text_of(phone.get(poll))
    event.start_clock(minutes_ago=31)
    assert "Time! Finish this hand" in text_of(phone.get(poll))
    assert phone.get(f"/games/{game}/rules").status_code == 403


def test_home_has_one_line_for_a_running_tournament_and_none_for_its_tables(app, circle, owner):
    event = Event(circle, 4, rounds=1).draw()
    assert ("Coppa · Round 1" in owner.read("/"), "/games/" in owner.get("/").text) == (True, False)
    assert "Coppa · Round 1 Table 2" in Visitor(app, event.key(table=2)).read("/")
    event.finish_round()
    assert ("Coppa" in owner.read("/"), "/games/" in owner.get("/").text) == (False, False)


def test_deleting_a_tournament_keeps_the_games_that_were_played(circle, owner):
    event = Event(circle).draw()
    played, blank = (table["games"][0] for table in event.tables)
    circle.play(played, points=[3, 1])
    form_at(owner, f"{event.url}/more", "Delete").send()
    statuses = [owner.get(path).status_code for path in (event.url, f"/games/{played}", f"/games/{blank}")]
    assert statuses == [404, 200, 404]


def test_a_renamed_player_is_renamed_in_the_standings_and_two_entrants_are_never_merged(circle, owner):
    event = Event(circle)
    ids = ids_by_name(circle)
    owner.post(f"/circles/{circle.id}/players/{ids['Anna']}", {"name": "<x-y>"})
    assert "&lt;x-y&gt;" in owner.get(f"{event.url}/standings").text
    answer = owner.post(f"/circles/{circle.id}/players/{ids['Bruno']}/merge?into={ids['Carla']}")
    assert "cannot be one person" in text_of(answer)


def test_an_earlier_round_can_be_looked_at(circle, owner):
    event = Event(circle).draw().finish_round().draw()
    assert "Every result is in" in owner.read(f"{event.url}?round=1")


def test_deleting_it_again_after_a_lost_reply_leads_to_the_list(app, circle, owner):
    event = Event(circle).draw()
    form = form_at(owner, f"{event.url}/more", f"Delete “{event.json['name']}”")
    form.send_and_lose_the_reply()
    again = form.send()
    assert (again.status_code, again.location) == (303, f"/circles/{circle.id}/tournaments?deleted={event.id}")
    assert owner.get(event.url).status_code == 404
    assert owner.post(f"/circles/{circle.id}/tournaments/never-opened/delete").status_code == 404
    assert Visitor(app, circle.read_key()).post(f"{event.url}/delete").status_code in (403, 404)
