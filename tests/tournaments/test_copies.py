"""Tournaments in exports and merges."""

import json
import subprocess
import sys
from fractions import Fraction
from io import BytesIO

import pytest
from sqlmodel import func, select

from companion.actions.deleted_circles import erase_circle
from companion.rules.house import HouseRules
from companion.rules.sheet.changes import Redo, Undo
from companion.rules.tournament.changes import (
    BareResult,
    Deduct,
    Enter,
    Forfeit,
    Pardon,
    Swap,
    TakeBack,
    Withdraw,
)
from companion.store.database.tables import ChangeRow, SeatingRow, TournamentRow
from companion.store.tournaments.writing import change_tournament
from tests.support.clients import Circle, Visitor
from tests.support.forms import form_at
from tests.tournaments.anyhow import choose, delete
from tests.tournaments.club import NAMES, Event, events_in
from tests.transfer.copies import listed, merge, names, reading, rename, swap
from tests.transfer.games import export, ids_by_name, take_in


@pytest.fixture
def here(circle):
    return Event(circle, 4, rounds=3).draw()


@pytest.fixture
def there(app, here):
    away = Circle(app)
    assert take_in(away, export(here.circle)).json["tournaments"][0]["became"] == "added"
    return events_in(away)[0]


def meet(here, there):
    """What became of it here."""
    (_, told), _ = swap(here.circle, there.circle)
    assert (reading(here.circle), export(here.circle)) == (reading(there.circle), export(there.circle))
    return [each["became"] for each in told["tournaments"]]


def test_a_whole_tournament_moves_and_twice_is_once(app, circle):
    event, away = Event(circle, 8, "groups", best_of=3, minutes=30), Circle(app)
    while not event.json["finished"]:
        event.draw().on_paper(1, 11, 4).finish_round()
    event.start_clock()
    file = export(circle)
    take_in(away, file)
    assert take_in(away, file).json["tournaments"] == []
    assert (reading(away), export(away)) == (reading(circle), file)
    assert events_in(away)[0].json["winners"] == event.json["winners"] != []


def test_tables_that_were_scored_in_different_copies_make_one_round(here, there):
    here.finish(here.tables[0])
    there.finish(there.tables[1])
    meet(here, there)
    assert ([table["finished"] for table in here.tables], sum(here.points.values())) == ([True, True], 2)
    assert [game["contested"] for game in listed(here.circle)] == [False, False]


def test_copies_of_a_tournament_that_release_1_1_stored_agree_when_both_enter_the_same(app, circle, monkeypatch):
    with monkeypatch.context() as earlier:
        # That release wrote out every house rule, and an import now leaves out the later ones that have their default.
        earlier.setattr(HouseRules, "stored_values", HouseRules.values)
        here = Event(circle, 4, game="scala40", rounds=3).draw()
    take_in(away := Circle(app), export(circle))
    [there] = events_in(away)
    swap(here.do(Withdraw(0)).circle, there.do(Withdraw(0)).circle)
    assert (here.saved.contested, there.saved.contested) == (False, False)


def test_two_copies_that_stand_alike_draw_the_same_round(here, there):
    meet(here.finish_round(), there)
    here.draw().finish(here.tables[0])
    there.draw().finish(there.tables[1])
    meet(here, there)
    assert (len(here.json["rounds"]), here.saved.other_versions, sum(here.points.values())) == (2, 0, 4)


def test_paper_results_from_both_copies_count_once_a_version_is_chosen(here, there, owner):
    assert meet(here.on_paper(1, 11, 4), there.on_paper(2, 7, 11)) == ["differing"]
    assert "went on differently" in owner.read(here.url)
    assert "from the other versions: the result of table" in owner.read(f"{here.url}/versions")
    form = form_at(owner, f"{here.url}/versions", "Make this version count")
    assert [form.send().status_code for _ in range(2)] == [303, 303]
    meet(here, there)
    assert [sorted(match.totals.values()) for match in there.saved.now.matches()] == [[4, 11], [7, 11]]
    assert "went on differently" not in owner.read(here.url)


def enter(event, name):
    change_tournament(event.circle.database, event.saved, lambda enrol, _saved: Enter(enrol([name], "")))
    return event


def by_name(event):
    saved = event.saved
    return {saved.players_of(line.entrant)[0]: line.points for line in saved.standings}


@pytest.mark.parametrize("which", [0, 1])
def test_whichever_version_is_chosen_it_has_the_entries_penalties_and_forfeits_of_both(here, there, owner, which):
    (first, _), (absent, present) = (table["entrants"] for table in here.tables)
    late = Deduct(first, Fraction(1, 2), "Late")
    enter(here.on_paper(1, 11, 4), "Ugo").do(late).do(Deduct(4, Fraction(2), "Signals"))
    enter(there, "Ida").do(Deduct(4, Fraction(3), "Phone")).do(Deduct(4, Fraction(9), "By mistake")).do(Pardon(1))
    there.do(late).do(Forfeit(there.saved.now.rounds[0].tables[1].seating.id, absent)).do(Withdraw(4))
    meet(here, there)
    assert owner.read(f"{here.url}/versions").count("the entry of Ida") == 2
    expected = dict.fromkeys(NAMES[:4], 0) | {NAMES[first]: 0.5, NAMES[present]: 1, "Ugo": -2, "Ida": -3}
    for choice in (which, 1):
        choose(here, choice)
        meet(here, there)
        assert (by_name(there), there.saved.contested) == (expected, False)
        assert [there.saved.players_of(each) for each in there.saved.now.withdrawn] == [["Ida"]]


def test_a_chosen_version_takes_a_correction_but_keeps_what_it_decided_itself(here, there):
    meet(here.on_paper(1, 11, 4).on_paper(2, 11, 5), there)
    here.do(BareResult(here.saved.now.rounds[0].tables[0].seating.id, ()))
    here.do(Deduct(0, Fraction(1), "Late")).do(Undo()).do(Redo()).do(Undo())
    there.on_paper(1, 11, 9).on_paper(2, 11, 7).do(Deduct(0, Fraction(1), "Late"))
    meet(here, there)
    choose(here, 0)
    assert [list(match.totals.values()) for match in here.saved.now.matches()] == [[], [11, 7]]
    assert here.saved.now.penalties == ()


def test_one_of_two_like_penalties_that_is_lifted_in_both_copies_leaves_the_other(here, there):
    late = Deduct(0, Fraction(1), "Late")
    meet(here.do(late).do(late), there)
    meet(here.do(Pardon(0)), there.do(Pardon(1)))
    choose(here, 0)
    assert here.points[0] == -1


def test_a_result_is_not_taken_for_a_table_that_is_seated_otherwise(here, there):
    swap_seats = Swap(here.saved.now.rounds[0].draw.id, *(table["entrants"][0] for table in here.tables))
    meet(here.do(swap_seats).do(Undo()).do(Redo()), there.on_paper(1, 11, 4))
    choose(here, 0)
    assert [table["finished"] for table in here.tables] == [False, False]


def test_a_version_is_not_set_aside_from_a_page_that_has_not_seen_all_of_it(here, there, owner):
    meet(here.on_paper(1, 11, 4), there.on_paper(1, 4, 11))
    form = form_at(owner, f"{here.url}/versions", "Make this version count")
    here.on_paper(2, 11, 0)
    assert (form.send().status_code, here.saved.contested) == (409, True)


def test_the_games_of_a_draw_that_does_not_count_are_kept_and_count_again_if_it_is_chosen(here, there):
    there.do(TakeBack(there.saved.now.rounds[0].draw.id)).draw().finish_round()
    here.finish(here.tables[0])
    meet(here.on_paper(2, 11, 4), there)
    assert (here.saved.contested, len(listed(here.circle))) == (True, 3)
    for sheets_that_count in (1, 2):
        choose(here, 1)
        meet(here, there)
        assert sum(len(table["games"]) for table in there.tables) == sheets_that_count
        assert (there.saved.contested, len(listed(there.circle)), sum(there.points.values())) == (False, 3, 2)


def test_a_sheet_that_was_scored_without_a_swap_is_pointed_out_and_put_right(here, there, owner):
    (one, _), (other, _) = (table["entrants"] for table in here.tables)
    here.do(Swap(here.saved.now.rounds[0].draw.id, one, other))
    there.finish(there.tables[0], winner=one)
    meet(here, there)
    assert (here.points[other], "other players in the seats" in owner.read(here.url)) == (1, True)
    form_at(owner, here.url, "Put these names").send()
    meet(here, there)
    assert there.circle.sheet(there.tables[0]["games"][0])["sides"][0] == there.saved.players_of(other)
    assert not there.saved.misseated


def test_a_deletion_travels_unless_the_tournament_went_on(here, there):
    here.finish(here.tables[0])
    meet(here, there)
    delete(there)
    [game] = listed(there.circle)
    assert there.circle.call("DELETE", f"games/{game['id']}").status_code == 200
    meet(here.on_paper(2, 11, 4), there)
    assert sum(there.points.values()) == 2
    delete(there)
    assert (meet(here, there), events_in(here.circle)) == (["deleted"], [])


def test_a_round_that_was_undone_outlasts_its_draw(here, there):
    game = here.tables[0]["games"][0]
    here.circle.play(game, points=[3, 1])
    meet(here, there)
    here.circle.change(game, "POST", "undo")
    meet(here.do(Undo()), there)
    assert ([each["totals"] for each in listed(there.circle)], there.json["rounds"]) == ([[0, 0]], [])


def test_renames_and_merges_reach_a_tournament_in_the_other_copy(here, there):
    there.circle.start("scopa", "Annina", "Ugo")
    merge(there.circle, "Anna", "Annina")
    rename(there.circle, "Bruno", "Zio")
    meet(here, there)
    assert [here.saved.players_of(each) for each in range(2)] == [["Annina"], ["Zio"]]


def test_two_who_were_merged_in_one_copy_and_both_entered_in_the_other_stay_two(app, circle):
    circle.start("scopa", "Anna", "Ugo")
    circle.start("scopa", "Bruno", "Ugo")
    away = Circle(app)
    take_in(away, export(circle))
    merge(away, "Anna", "Bruno")
    Event(circle, 4)
    swap(circle, away)
    assert sorted(names(away)) == ["Anna", "Bruno", "Carla", "Dario", "Ugo"]
    assert reading(away) == reading(circle)


def test_an_entrant_with_only_paper_results_cannot_be_removed(circle):
    event = Event(circle, 2, "round_robin").draw().on_paper(1, 11, 4)
    anna = f"players/{ids_by_name(circle)['Anna']}"
    assert circle.call("DELETE", anna).status_code == 409
    delete(event)
    assert circle.call("DELETE", anna).status_code == 200


@pytest.mark.parametrize(
    "spoil",
    [
        lambda changes: changes.pop(0),
        lambda changes: changes[1]["seatings"][0]["entrants"].append(3),
        lambda changes: changes[1]["seatings"][0].update(entrants=[0, 9]),
        lambda changes: changes[1].update(knockout=True),
        lambda changes: changes[2]["games"][0]["places"].append(3),
        lambda changes: changes[2].update(seating="nowhere"),
        lambda changes: changes[0]["entrants"][0].update(players=["nobody"]),
        lambda changes: changes[0]["setup"].update(game="poker"),
        lambda changes: changes[0]["setup"]["rules"].update(target=0),
        lambda changes: changes.append({"id": "x", "at": changes[0]["at"], "kind": "redo"}),
        lambda changes: changes.append(changes[2]),
    ],
)
def test_a_wrong_tournament_stores_nothing(app, here, spoil):
    file, away = json.loads(export(here.on_paper(1, 11, 4).circle)), Circle(app)
    spoil(file["tournaments"][0]["changes"])
    answer = away.call("POST", "import", data=json.dumps(file))
    assert (answer.status_code, names(away), events_in(away)) == (422, [], [])
    assert answer.json["error"]["field"].startswith("tournaments.0")


def test_a_file_of_paper_results_alone_finds_its_circle_again(app, here):
    phone, file = Visitor(app), export(here.on_paper(1, 11, 4).circle)
    pages = [phone.post("/import", {"file": (BytesIO(file), "club.json")}).text for _ in range(2)]
    assert ["Coppa" in page for page in pages] == [True, False]


def test_a_deleted_circle_leaves_nothing_of_its_tournaments(here):
    erase_circle(here.circle.database, here.finish_round().circle.id)
    with here.circle.database.reading() as session:
        for table in (TournamentRow, ChangeRow, SeatingRow):
            assert session.exec(select(func.count()).select_from(table)).one() == 0


def test_networkx_is_not_loaded_for_an_import_or_a_page():
    modules = "companion.transfer.archive.importing, companion.web.tournaments.organiser.running"
    code = f"import sys, {modules}; sys.exit('networkx' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
