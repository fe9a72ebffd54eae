"""Two copies never change a result silently."""

import pytest

from companion.rules.tournament.changes import Forfeit, TakeBack
from tests.support.clients import Circle, Visitor
from tests.support.forms import form_at
from tests.tournaments.anyhow import choose, delete
from tests.tournaments.club import Event, events_in
from tests.tournaments.test_copies import meet
from tests.tournaments.test_corrections import phone_of, won_by
from tests.transfer.copies import listed, swap
from tests.transfer.games import export, take_in


def copy_of(event):
    take_in(away := Circle(event.circle.client.application), export(event.circle))
    return events_in(away)[0]


@pytest.fixture
def here(circle):
    return Event(circle, 4, rounds=3).draw()


@pytest.fixture
def there(here):
    return copy_of(here)


def take_back(event):
    return event.do(TakeBack(event.saved.now.rounds[-1].draw.id))


def press(owner, event, button):
    form = form_at(owner, f"{event.url}/versions", button)
    assert [form.send(button).status_code for _ in range(2)] == [303, 303]


def test_a_final_that_was_scored_differently_names_no_champion_until_the_organiser_chooses(app, circle, owner):
    here = Event(circle, 2, "knockout").draw()
    there = copy_of(here)
    here.finish(here.tables[0], winner=0)
    there.finish(there.tables[0], winner=1)
    assert meet(here, there) == ["differing"]
    assert [here.json[name] for name in ("contested", "finished", "winners")] == [True, False, []]
    assert "A result has two versions." in owner.read(here.url)
    assert "being checked" in Visitor(app, here.key()).read(f"/tournaments/{here.id}/hall")
    versions = f"/games/{here.tables[0]['games'][0]}/versions"
    assert versions in owner.get(f"{here.url}/versions").text
    form_at(owner, versions, "Count this one").send()
    meet(here, there)
    assert (there.json["contested"], len(there.json["winners"])) == (False, 1)


def test_no_round_is_drawn_while_a_table_is_contested(app, here, there, owner):
    draw = form_at(owner, here.finish_round().url, "Draw round 2")
    there.finish(there.tables[0], winner=max(there.tables[0]["entrants"]))
    meet(here, there)
    assert Visitor(app, here.key(table=1)).post(f"/games/{here.tables[0]['games'][0]}/versions").status_code == 403
    answer = here.offer()
    assert (answer.status_code, answer.json["error"]["code"]) == (409, "contested")
    draw.send()
    assert (len(here.json["rounds"]), form_at(owner, here.url, "Draw round")) == (1, None)


@pytest.mark.parametrize(("button", "totals"), [("The paper counts", [4, 11]), ("sheet counts", [21, 5])])
def test_a_result_from_paper_does_not_beat_a_sheet_that_its_author_never_saw(here, there, owner, button, totals):
    there.finish(there.tables[0], winner=there.tables[0]["entrants"][0])
    assert meet(here.on_paper(1, 4, 11), there) == ["differing"]
    press(owner, here, button)
    meet(here, there)
    assert (there.json["contested"], list(there.saved.now.rounds[0].tables[0].totals.values())) == (False, totals)


def test_paper_that_agrees_with_the_sheet_or_knowingly_replaces_it_is_not_contested(here, there):
    for table in there.tables:
        there.finish(table, winner=table["entrants"][0])
    meet(here.on_paper(1, 21, 5), there)
    meet(here.on_paper(2, 4, 11), there)
    assert not there.json["contested"]


def test_a_forfeit_against_a_sheet_from_the_other_copy_is_pointed_out(here, there, owner):
    table = here.saved.now.rounds[0].tables[0]
    there.finish(there.tables[0], winner=table.entrants[0])
    meet(here.do(Forfeit(table.seating.id, table.entrants[0])), there)
    form_at(owner, here.url, "Put these names and forfeits").send()
    meet(here, there)
    assert (there.circle.sheet(there.tables[0]["games"][0])["winners"], there.saved.misseated) == ([1], set())


def test_a_tournament_that_was_played_to_its_end_elsewhere_outlasts_its_deletion(circle):
    here = Event(circle, 4, "knockout").draw().finish_round().draw()
    there = copy_of(here)
    delete(here)
    assert meet(here, there.finish_round()) == ["restored"]
    assert here.json["winners"] == [0]
    delete(here)
    meet(here, there)
    assert events_in(there.circle) == []


def test_a_game_that_is_finished_after_the_deletion_does_not_bring_the_tournament_back(here, there):
    [game] = here.tables[0]["games"]
    here.circle.play(game, points=[3, 1])
    delete(here)
    here.circle.play(game, points=[9, 1])
    meet(here, there)
    assert events_in(here.circle) == events_in(there.circle) == []


@pytest.mark.parametrize("is_drawn_again", [False, True])
@pytest.mark.parametrize(("button", "points"), [("Put that draw back", 2), ("Leave these games out", 0)])
def test_results_under_a_draw_that_was_taken_back_are_asked_about(here, there, owner, is_drawn_again, button, points):
    take_back(here)
    assert meet(here.draw() if is_drawn_again else here, there.finish_round()) == ["differing"]
    page = owner.read(f"{here.url}/versions")
    assert ("taken back, but" in page, "only one version" in page, here.offer().status_code) == (
        True,
        False,
        409,
    )
    press(owner, here, button)
    meet(here, there)
    assert (there.json["contested"], sum(there.points.values())) == (False, points)


def test_the_choice_is_asked_for_again_if_the_version_turned_down_was_scored_meanwhile(here, there):
    take_back(there).draw()
    meet(here.on_paper(1, 11, 4), there)
    choose(here, 1)
    assert not here.json["contested"]
    meet(here, there.finish_round())
    assert here.json["contested"]


def test_copies_agree_on_the_empty_games_of_a_best_of_three(circle):
    here = Event(circle, 2, "knockout", best_of=3).draw()
    here.finish(here.tables[0])
    there = copy_of(here)
    first, _empty = here.tables[0]["games"]
    circle.change(first, "POST", "undo")
    meet(here, there)
    assert [len(each.tables[0]["games"]) for each in (here, there, copy_of(here))] == [1, 1, 1]


def test_an_import_reports_no_date_that_nobody_changed(here, there):
    here.finish(here.tables[0])
    there.finish(there.tables[0])
    reports = [report for copy in swap(here.circle, there.circle) for report in copy]
    assert ([report["redated"] for report in reports], len(listed(here.circle))) == ([[]] * 4, 2)


def test_a_result_from_paper_does_not_hide_a_sheet_that_went_on_differently(here, there):
    for points in ([1, 1], [1, 2], [0, 3]):
        here.circle.play(here.tables[0]["games"][0], points=points)
    there.circle.play(there.tables[0]["games"][0], points=[12, 4])
    assert meet(here.on_paper(1, 4, 11), there) == ["differing"]


def test_a_round_that_was_undone_to_take_the_draw_back_does_not_hide_the_other_copys_result(here, there):
    [game] = here.tables[0]["games"]
    here.circle.play(game, points=[1, 1])
    here.circle.change(game, "POST", "undo")
    there.finish(there.tables[0])
    assert meet(take_back(here), there) == ["differing"]


def test_a_contested_table_shows_no_winner_and_puts_nobody_out(app, circle, owner):
    here = Event(circle, 4, "knockout", seeds=4).draw()
    there = copy_of(here)
    here.finish(here.tables[0], winner=0)
    there.finish(there.tables[0], winner=3)
    meet(here, there)
    assert ("two versions: not settled" in owner.read(here.url), 'class="won"' in owner.get(here.url).text) == (
        True,
        False,
    )
    assert all("Waiting for the result" in phone_of(app, here, each) for each in (0, 3))


def test_finishing_a_game_of_a_version_that_was_turned_down_asks_nothing(here, there):
    take_back(there).draw().circle.play(there.tables[0]["games"][0], points=[3, 1])
    meet(here.on_paper(1, 11, 4), there)
    [game] = there.tables[0]["games"]
    choose(there, 1)
    there.circle.play(game, points=[9, 1])
    meet(here, there)
    assert not here.json["contested"]


def test_leaving_games_out_does_not_delete_the_tournament_that_they_brought_back(here, there, owner):
    delete(take_back(here))
    meet(here, there.finish_round())
    press(owner, here, "Leave these games out")
    meet(here, there)
    assert there.json["rounds"] == []


def test_play_under_an_earlier_deletion_does_not_excuse_a_later_one(circle):
    here = Event(circle, 2, "knockout").draw()
    [game] = here.tables[0]["games"]
    circle.play(game, points=[1, 1])
    delete(here)
    circle.play(game, points=[3, 1])
    circle.call("POST", f"tournaments/{here.id}/restore")
    there = copy_of(here)
    delete(here)
    assert meet(here, there.finish_round()) == ["restored"]


def test_two_copies_that_seat_different_players_do_not_share_a_sheet(circle):
    here = Event(circle, 8, "knockout", seeds=8).draw()
    for winner in (7, 3, 1, 2):
        won_by(here, winner)
    there = copy_of(here.draw())
    for event, winner in ((here, 0), (there, 4)):
        phone = Visitor(circle.client.application, event.circle.key)
        form_at(phone, won_by(event, winner, played=1).url, "Seat the right").send("Seat the right")
    assert len({each.saved.now.rounds[1].tables[0].seating.id for each in (here, there)}) == 2
