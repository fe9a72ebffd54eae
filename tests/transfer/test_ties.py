"""Tying a phone to a circle on a server: what it asks first, and what it says of the server afterwards."""

import json
from types import SimpleNamespace

import pytest
from sqlmodel import select

from companion.demo import fill_with_demo
from companion.store.circles.links import find_links, replace_link
from companion.store.database.tables import CircleRow, TieRow
from tests.support.clients import Circle, Visitor, text_of
from tests.support.forms import form_at
from tests.transfer.copies import listed, reading
from tests.transfer.games import export, take_in
from tests.transfer.pockets import ADDRESS

JOIN, APART, SAME, DROP = "Join the two circles", "Sync, but keep them apart", "Sync the two", "Do not use this link"


@pytest.fixture
def club(app):
    club = Circle(app)
    club.start("scopa", "Ugo", "Ida")
    Visitor(app, club.key).post(f"/circles/{club.id}/name", {"name": "Bar <Sport>"})
    return club


@pytest.fixture
def untied(new_pocket):
    pocket = new_pocket()
    pocket.circle.start("scopa", "Anna", "Bruno")
    return pocket


def replace_its_link(circle):
    with circle.database.writing() as session:
        circle.key = replace_link(session, find_links(session, [circle.key])[0], "another-key").key


def circles_in(pocket):
    with pocket.circle.database.reading() as session:
        return len(session.exec(select(CircleRow)).all())


def untie(pocket):
    assert pocket.pages.post(f"/phone/tie/{pocket.circle.id}/end").status_code == 303


@pytest.mark.parametrize("after_a_refused_link", [False, True])
def test_a_first_link_names_its_circle_and_moves_nothing_until_a_person_agrees(untied, club, after_a_refused_link):
    before = export(untied.circle), export(club)
    if after_a_refused_link:
        untied.paste("mistyped")
        untied.sync()
        assert "does not accept this link" in untied.read()
    for _ in range(2):
        untied.paste(club.key, untied.circle.id if after_a_refused_link else "")
        untied.sync()
        untied.sync("?again")
    assert "Bar &lt;Sport&gt;" in untied.pages.get("/phone/tie").text
    assert "Bar <Sport> 1 game · Ida, Ugo On this phone 1 game · Anna, Bruno" in untied.read()
    assert (export(untied.circle), export(club)) == before
    question = untied.question()
    assert list(question[1]) == [JOIN, APART, DROP]
    for _ in range(2):
        untied.answer(JOIN, question)
        untied.sync()
    assert (len(listed(club)), reading(untied.circle)) == (2, reading(club))


def test_a_phone_with_no_games_is_asked_too_and_saying_no_leaves_no_trace(new_pocket, club):
    pocket = new_pocket()
    pocket.pages.delete_cookie("companion_keys")
    pocket.paste(club.key)
    pocket.sync()
    assert (list(pocket.question()[1]), pocket.got) == (["Tie this phone", DROP], [])
    pocket.answer(DROP)
    assert (pocket.line, circles_in(pocket)) == ("", 1)


def test_games_kept_apart_are_not_sent_and_a_second_tap_ties_once(untied, club):
    untied.paste(club.key)
    untied.sync()
    question = untied.question()
    for label in (APART, APART, JOIN):
        untied.answer(label, question)
    untied.sync()
    assert (len(listed(club)), len(listed(untied.circle)), circles_in(untied)) == (1, 1, 2)
    assert untied.line == "Everything is sent to table.test"


@pytest.mark.parametrize("is_untied", [False, True])
@pytest.mark.parametrize("is_replaced", [False, True])
def test_tying_again_shows_nothing_twice(untied, club, is_untied, is_replaced):
    untied.tie(club.key, APART)
    untied.sync()
    if is_untied:
        untie(untied)
    if is_replaced:
        replace_its_link(club)
    untied.circle.start("scala40", "Ugo", "Ida")
    untied.paste(club.key)
    untied.sync()
    if is_untied or is_replaced:
        address, buttons = untied.question()
        assert list(buttons) == [SAME, DROP]
        untied.pages.post(address, data={"circle": "apart"})
        untied.answer(SAME)
        untied.sync()
    assert (circles_in(untied), len(listed(club)), export(untied.circle)) == (2, 2, export(club))
    assert untied.line == "Everything is sent to table.test"


def test_a_circle_that_came_as_a_copy_is_known_as_the_servers(untied, club):
    take_in(untied.circle, export(club))
    untied.paste(club.key)
    untied.sync()
    assert list(untied.question()[1]) == [SAME, DROP]


def test_a_replaced_link_stops_the_syncing_until_the_new_one_is_given(pocket, circle):
    replace_its_link(circle)
    pocket.circle.play(pocket.game, points=[0, 9])
    pocket.sync()
    assert ("it has been replaced" in pocket.read(), pocket.steps()) == (True, [])
    pocket.tie(circle.key, SAME, pocket.circle.id)
    pocket.sync()
    assert (len(pocket.sent), listed(circle)[0]["totals"]) == (1, [0, 9])


def test_a_circle_deleted_on_the_server_stays_on_the_phone_and_can_go_to_a_new_one(app, pocket, circle):
    pocket.circle.play(pocket.game, points=[0, 9])
    before = export(pocket.circle)
    assert circle.call("DELETE", "circle").status_code < 300
    pocket.sync()
    assert "its circle has been deleted" in pocket.read()
    assert (pocket.line, export(pocket.circle)) == ("Not syncing with table.test", before)
    fresh = Circle(app)
    pocket.tie(fresh.key, JOIN, pocket.circle.id)
    pocket.sync()
    assert export(fresh) == before


def test_syncing_starts_again_by_itself_when_the_circle_is_brought_back(pocket, circle, monkeypatch):
    monkeypatch.setattr("companion.transfer.sync.steps.REST_SECONDS", 0)
    circle.call("DELETE", "circle")
    pocket.circle.play(pocket.game, points=[0, 9])
    pocket.sync()
    assert pocket.line == "Not syncing with table.test"
    circle.call("POST", "circle/restore")
    pocket.sync()
    assert (listed(circle)[0]["totals"], pocket.line) == ([0, 9], "Everything is sent to table.test")


def test_refusing_another_circle_goes_back_to_the_link_before(pocket, circle, club):
    pocket.circle.play(pocket.game, points=[0, 9])
    for key in ("mistyped", club.key):
        pocket.paste(key, pocket.circle.id)
        pocket.sync()
    question = pocket.question()
    pocket.answer(DROP, question)
    pocket.answer(JOIN, question)
    assert (pocket.line, pocket.ties()[0]["flag"]) == ("table.test has not answered yet", "Not sent yet")
    pocket.sync()
    assert (listed(circle)[0]["totals"], len(listed(club))) == ([0, 9], 1)


def test_agreeing_to_one_circle_on_a_stale_page_does_not_join_another(app, pocket, club):
    pocket.paste(Circle(app).key, pocket.circle.id)
    pocket.sync()
    question = pocket.question()
    pocket.paste(club.key, pocket.circle.id)
    pocket.sync()
    pocket.answer(JOIN, question)
    pocket.sync()
    assert (len(listed(club)), pocket.line) == (1, "Choose whether to sync with table.test")


def test_the_link_of_one_game_ties_nothing(new_pocket, circle):
    pocket = new_pocket()
    pocket.paste(circle.key_to("score", circle.start("scopa", "Anna", "Bruno")))
    pocket.sync()
    assert "a game’s link and not the circle’s" in pocket.read()
    assert listed(pocket.circle) == []


def test_an_answer_for_a_link_that_was_changed_meanwhile_is_ignored(app, pocket, circle):
    request = pocket.pages.post(pocket.steps()[0]).json
    assert circle.key not in request["reply"]
    pocket.paste(Circle(app).key, pocket.circle.id)
    pocket.hear(request, 401, "{}")
    assert pocket.line == "table.test has not answered yet"


def test_one_link_is_not_tied_to_two_circles(pocket, club):
    first = pocket.circle.id
    pocket.tie(club.key)
    answer = pocket.paste(club.key, first)
    assert (answer.status_code, "tied to this link already" in text_of(answer)) == (422, True)


@pytest.mark.parametrize(
    ("link", "said"),
    [
        ("http://192.168.1.5:8040/open#{}", "starts with http://"),
        ("{}", "not a circle’s link"),
        ("https://table.test/games/1", "not a circle’s link"),
        ("https://[/open#{}", "not a circle’s link"),
        ("https://table.test:port/open#{}", "not a circle’s link"),
    ],
)
def test_a_link_that_cannot_work_is_refused_and_kept(new_pocket, link, said):
    pocket = new_pocket()
    answer = pocket.paste("key", link=link)
    assert (answer.status_code, said in text_of(answer), pocket.line) == (422, True, "")
    assert f'value="{link.format("key")}"' in answer.text


@pytest.mark.parametrize(
    ("stored", "line"),
    [
        ({}, "Everything is sent to table.test"),
        ({"trouble": "refused", "why": "Too large."}, "Everything is sent to table.test"),
        ({"trouble": "not_understood"}, "Everything is sent to table.test"),
        ({"known": None, "id_there": None}, "Choose whether to sync with table.test"),
        (
            {
                "former_link": f"{ADDRESS}/open#former",
                "trouble": "other_circle",
                "why": json.dumps({"id": "1", "name": "", "players": [], "games": 0}),
            },
            "Choose whether to sync with table.test",
        ),
    ],
)
def test_a_tie_goes_on_from_each_state_that_release_1_1_stored(pocket, stored, line):
    with pocket.circle.database.writing() as session:
        session.exec(select(TieRow)).one().sqlmodel_update(stored)
    pocket.circle.play(pocket.game, points=[0, 9])
    assert "Syncing" in pocket.read()
    pocket.sync()
    assert pocket.line == line


def test_deleting_a_circle_on_the_phone_says_only_what_is_known_of_the_servers_copy(pocket, circle):
    page = f"/circles/{pocket.circle.id}/data/delete"
    assert "The server had all these games when it last answered." in pocket.read(page)
    pocket.circle.play(pocket.game, points=[0, 9])
    assert "1 game has not been sent there" in pocket.read(page)
    pocket.sync()
    circle.call("DELETE", "circle")
    pocket.sync()
    assert ("may have the only copy" in pocket.read(page), "had all" in pocket.read(page)) == (True, False)


def test_a_circle_deleted_on_the_phone_stays_on_the_server(pocket, circle):
    before = export(circle)
    pocket.circle.call("DELETE", "circle")
    pocket.sync()
    assert (pocket.line, export(circle)) == ("", before)


def test_with_two_circles_each_offer_of_a_copy_names_its_own(untied, club):
    for _ in range(2):
        untied.circle.start("scopa", "Ugo", "Ida")
    untied.pages.post(f"/circles/{untied.circle.id}/name", data={"name": "Casa"})
    untied.tie(club.key, APART)
    assert "Casa: 3 games have not been copied" in untied.read("/")
    assert "Send a copy: Casa" in untied.read("/phone")


def test_untying_keeps_the_games_and_sends_no_more(pocket, circle):
    assert circle.key.encode() not in export(pocket.circle)
    for _ in range(2):
        untie(pocket)
    pocket.circle.play(pocket.game, points=[0, 9])
    pocket.sync()
    assert (len(listed(pocket.circle)), listed(circle)[0]["totals"]) == (2, [0, 0])


def test_one_shared_game_does_not_hide_how_many_others_would_be_sent(untied, club):
    take_in(club, export(untied.circle))
    for _ in range(3):
        untied.circle.start("scopa", "Mamma", "Papà")
    untied.paste(club.key)
    untied.sync()
    assert "3 games that are only on this phone would be sent there, and that cannot be undone." in untied.read()


def test_after_keeping_them_apart_a_new_game_stays_in_the_phones_own_circle(untied, club):
    own = untied.circle.key
    untied.tie(club.key, APART)
    untied.circle.key = own
    form = form_at(SimpleNamespace(client=untied.pages, get=untied.pages.get), "/new/plain", "Start")
    assert form.fill({"name": ["Anna", "Bruno"]}).send().status_code == 303
    untied.sync()
    assert (len(listed(untied.circle)), len(listed(club))) == (2, 1)


@pytest.mark.parametrize("pasted", ["the same link", "another link, which is then dropped"])
def test_a_link_that_was_refused_is_not_trusted_again_until_the_server_has_answered(pocket, circle, pasted):
    circle.call("DELETE", "circle")
    pocket.sync()
    pocket.paste(circle.key if pasted == "the same link" else "mistyped", pocket.circle.id)
    if pasted != "the same link":
        pocket.answer(DROP)
    assert "Everything is sent" not in pocket.line
    assert "had all these games" not in pocket.read(f"/circles/{pocket.circle.id}/data/delete")
    circle.call("POST", "circle/restore")
    pocket.sync()
    assert pocket.line == "Everything is sent to table.test"


def test_a_busy_server_changes_nothing_when_all_has_been_sent(pocket):
    request = pocket.pages.post(pocket.steps()[0]).json
    pocket.hear(request, 503, json.dumps({"error": {"code": "database_busy", "message": "Busy."}}))
    assert pocket.line == "Everything is sent to table.test"


def test_a_backlog_that_a_full_server_refuses_does_not_hold_back_the_game_in_play(pocket, circle, monkeypatch):
    pocket.circle.change(pocket.game, "POST", "end")
    rematch = pocket.circle.call("POST", f"games/{pocket.game}/rematch").json["id"]
    pocket.sync()
    monkeypatch.setattr("companion.hosting.quotas.is_nearly_full", lambda *_: True)
    fill_with_demo(pocket.circle.database, pocket.circle.id, 20)
    pocket.circle.play(rematch, points=[0, 9])
    pocket.sync()
    assert [0, 9] in [game["totals"] for game in listed(circle)]
    assert "Not everything is synced" in pocket.line


def test_joining_says_who_becomes_one_person_and_never_renames_the_servers_circle(untied, club):
    untied.circle.start("scopa", "ugo", "Nonna")
    untied.pages.post(f"/circles/{untied.circle.id}/name", data={"name": "Family"})
    untied.paste(club.key)
    untied.sync()
    for said in ("Together they are called “Bar <Sport>”.", "become one person: ugo."):
        assert said in untied.read()
    untied.answer(JOIN)
    untied.sync()
    assert [json.loads(export(each))["name"] for each in (club, untied.circle)] == ["Bar <Sport>"] * 2
