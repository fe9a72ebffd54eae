"""A phone's app and a server, with Python in place of the script that carries their requests."""

import json
import re
from random import Random

import pytest

from companion.demo import fill_with_demo
from companion.settings import Settings
from companion.store.circles import find_links, replace_link
from companion.web import phone
from companion.web.app import build_app
from tests.support.clients import Circle, Visitor, text_of
from tests.tournaments.anyhow import open_any, organise_anyhow
from tests.tournaments.club import Event, events_in
from tests.transfer.copies import choose, do_anything, listed, reading, rename
from tests.transfer.games import export

ADDRESS = "https://table.test"


class Phone:
    def __init__(self, folder, server):
        folder.mkdir()
        self.app, self.server = build_app(Settings(folder), "phone"), server.test_client(use_cookies=False)
        phone.init_app(self.app)
        self.app.testing = True
        self.circle = Circle(self.app)
        self.pages = Visitor(self.app, self.circle.key).client

    def tie(self, key, circle=None, link=ADDRESS + "/open#{}"):
        form = {"link": link.format(key), "circle": self.circle.id if circle is None else circle, "form": "new"}
        return self.pages.post("/phone/tie", data=form)

    def exchange(self, lose_reply=False, query=""):
        """Whether another should follow. The files that went each way are noted."""
        more = False
        for request in self.pages.post(f"/phone/tie/offers{query}").json["requests"]:
            headers = {"Authorization": f"Bearer {request['key']}"}
            answer = self.server.post(request["url"], data=request["body"], headers=headers)
            for files, file in [(self.sent, json.loads(request["body"])["file"]), (self.got, answer.json.get("file"))]:
                files += [json.loads(file)] if file else []
            if not lose_reply:
                more |= self.pages.post(f"{request['reply']}&status={answer.status_code}", data=answer.data).json[
                    "more"
                ]
        return more

    def question(self):
        """The form that asks about another circle."""
        return {"about": re.search(r'name="about" value="(\w+)"', self.pages.get("/phone/tie").text)[1]}

    def answer(self, question, **choice):
        assert self.pages.post(f"/phone/tie/{self.circle.id}/other", data=question | choice).status_code == 303

    def sync(self):
        self.sent, self.got = [], []
        assert any(not self.exchange() for _ in range(20))

    @property
    def line(self):
        return " ".join(tie["line"] for tie in self.pages.post("/phone/tie/offers").json["ties"].values())


@pytest.fixture
def new_pocket(app, tmp_path):
    made = []

    def make():
        made.append(Phone(tmp_path / f"phone-{len(made)}", app))
        return made[-1]

    yield make
    for each in made:
        each.app.extensions["database"].close()


@pytest.fixture
def pocket(new_pocket, circle):
    circle.start("scopa", "Anna", "Bruno")
    pocket = new_pocket()
    pocket.game = pocket.circle.start("scala40", "Anna", "Carla")
    assert pocket.tie(circle.key).status_code == 303
    pocket.sync()
    return pocket


def test_each_gets_what_the_other_has_and_then_only_what_has_changed(pocket, circle):
    assert (export(pocket.circle), len(listed(circle))) == (export(circle), 2)
    assert pocket.line == "Everything is sent to table.test"
    pocket.circle.play(pocket.game, points=[0, 9])
    rename(circle, "Bruno", "Zio Bruno")
    assert pocket.line == "1 game is still to be sent"
    pocket.sync()
    assert [([game["id"] for game in file["games"]], file["log"]) for file in pocket.sent] == [([pocket.game], [])]
    assert [(file["games"], len(file["log"])) for file in pocket.got] == [([], 1)]
    assert reading(pocket.circle) == reading(circle)
    pocket.sync()
    assert pocket.sent == pocket.got == []


def test_a_lost_reply_leaves_the_round_unsent_and_then_counts_it_once(pocket, circle):
    pocket.circle.play(pocket.game, points=[0, 9])
    pocket.exchange(lose_reply=True)
    assert pocket.line == "1 game is still to be sent"
    pocket.circle.play(pocket.game, points=[0, 1])
    pocket.sync()
    assert (listed(circle)[0]["totals"], listed(circle)[0]["contested"]) == ([0, 10], False)


def test_a_long_history_comes_in_parts_with_its_rematches(new_pocket, database, circle, monkeypatch):
    monkeypatch.setattr("companion.transfer.sync.holdings.MOST_GAMES", 2)
    fill_with_demo(database, circle.id, 3)
    game = circle.start("scopa", "Anna", "Bruno")
    for _ in range(3):
        circle.change(game, "POST", "end")
        game = circle.call("POST", f"games/{game}/rematch").json["id"]
    pocket = new_pocket()
    pocket.tie(circle.key)
    pocket.sync()
    assert (len(pocket.got), pocket.sent, export(pocket.circle)) == (4, [], export(circle))


def test_a_reply_larger_than_any_form_is_taken(new_pocket, database, circle):
    fill_with_demo(database, circle.id, 40)
    pocket = new_pocket()
    pocket.tie(circle.key)
    pocket.sync()
    assert export(pocket.circle) == export(circle)


def test_long_games_and_a_long_log_travel_in_parts_with_the_log_first(new_pocket, circle, monkeypatch):
    monkeypatch.setattr("companion.store.stored._CHANGES_AT_A_TIME", 3)
    monkeypatch.setattr("companion.transfer.sync.holdings.MOST_OTHERS", 3)
    pocket = new_pocket()
    for each in (circle, pocket.circle):
        for _ in range(2):
            each.play(each.start("scopa", "Anna", "Bruno"), points=[1, 0])
        for old, new in [("Anna", "Zia"), ("Zia", "Anna")] * 2:
            rename(each, old, new)
    pocket.tie(circle.key)
    pocket.sync()
    for files in (pocket.got, pocket.sent):
        assert [(len(file["log"]), len(file["games"])) for file in files][:3] == [(3, 0), (1, 1), (0, 1)]
    assert export(pocket.circle) == export(circle)


@pytest.mark.parametrize(
    ("body", "status"),
    [
        ({"want": [["ab"]] * 30_000}, 413),
        ({"other": [[[0]]] * 30_000, "file": "{}"}, 413),
        ({"file": " " * 10_100_000}, 413),
        ({"file": '{"format":2,"games":[],"players":[],"name":"' + "," * 30_000 + '"}'}, 422),
        ({"want": ["game:a:b"] * 20_000}, 200),
    ],
    ids=["wanted", "nested", "file", "commas in the file", "within the limit"],
)
def test_an_offer_has_limits(circle, body, status):
    assert circle.call("POST", "sync", body).status_code == status


@pytest.mark.parametrize("seed", range(2))
def test_two_phones_and_a_server_agree_after_any_lost_replies(pocket, new_pocket, circle, seed):
    random, second = Random(seed), new_pocket()
    second.tie(circle.key)
    second.sync()
    for _ in range(40):
        do_anything(random.choice([circle, pocket.circle, second.circle]), random)
        random.choice([pocket, second]).exchange(lose_reply=random.random() < 0.4)
    for each in (pocket, second, pocket):
        each.sync()
    assert export(circle) == export(pocket.circle) == export(second.circle)
    assert reading(circle) == reading(pocket.circle) == reading(second.circle)


def test_a_tournament_is_run_from_a_tied_phone_while_its_tables_score_on_the_server(pocket, circle, monkeypatch):
    monkeypatch.setattr("companion.transfer.sync.holdings.MOST_GAMES", 1)
    in_hand = Event(pocket.circle, 6, rounds=2, best_of=3)
    pocket.sync()
    in_hand.draw()
    assert pocket.line == "1 change is still to be sent"
    pocket.sync()
    [served] = events_in(circle)
    for _ in range(2):
        for _game in range(2):
            for table in served.tables[:2]:
                served.finish(table)
        in_hand.on_paper(3, 11, 4)
        pocket.sync()
        in_hand.offer()
        pocket.sync()
    assert (served.json["finished"], served.saved.other_versions) == (True, 0)
    assert (reading(circle), export(circle)) == (reading(pocket.circle), export(pocket.circle))
    pocket.sync()
    assert (pocket.sent, pocket.got, pocket.line) == ([], [], "Everything is sent to table.test")


@pytest.mark.parametrize("seed", range(2))
def test_tournaments_agree_after_any_lost_replies(pocket, circle, seed):
    random = Random(seed)
    open_any(circle, random).draw()
    for _ in range(30):
        pocket.exchange(lose_reply=random.random() < 0.5)
        organise_anyhow(random.choice([circle, pocket.circle]), random)
    pocket.sync()
    assert reading(circle) == reading(pocket.circle)
    assert pocket.line == "Everything is sent to table.test"


def test_a_replaced_link_stops_the_syncing_until_the_new_one_is_given(pocket, database, circle):
    with database.writing() as session:
        circle.key = replace_link(session, find_links(session, [circle.key])[0], "another-key").key
    pocket.circle.play(pocket.game, points=[0, 9])
    pocket.sync()
    assert "it has been replaced" in text_of(pocket.pages.get("/phone/tie"))
    assert pocket.pages.post("/phone/tie/offers").json["requests"] == []
    pocket.tie(circle.key)
    pocket.sync()
    assert (len(pocket.sent), listed(circle)[0]["totals"]) == (1, [0, 9])


def test_a_circle_deleted_on_the_server_stays_on_the_phone_and_can_go_to_a_new_one(app, pocket, circle):
    pocket.circle.play(pocket.game, points=[0, 9])
    before = export(pocket.circle)
    assert circle.call("DELETE", "circle").status_code < 300
    pocket.sync()
    assert "its circle has been deleted" in text_of(pocket.pages.get("/phone/tie"))
    assert (pocket.line, export(pocket.circle)) == ("Not syncing with table.test", before)
    fresh = Circle(app)
    pocket.tie(fresh.key)
    pocket.sync()
    pocket.answer(pocket.question(), join="yes")
    pocket.sync()
    assert export(fresh) == before


@pytest.fixture
def club(app):
    club = Circle(app)
    club.start("scopa", "Ugo", "Ida")
    Visitor(app, club.key).post(f"/circles/{club.id}/name", {"name": "Bar <Sport>"})
    return club


def test_another_circles_link_names_it_and_moves_nothing_until_a_person_agrees(pocket, club):
    before = export(pocket.circle), export(club)
    for _ in range(2):
        pocket.tie(club.key)
        pocket.sync()
        pocket.exchange(query="?again")
    page = pocket.pages.get("/phone/tie")
    assert "Bar &lt;Sport&gt;" in page.text
    assert ("1 game · Ida, Ugo" in text_of(page), "2 games · Anna, Bruno, Carla" in text_of(page)) == (True, True)
    assert (export(pocket.circle), export(club)) == before
    question = pocket.question()
    for _ in range(2):
        pocket.answer(question, join="yes")
        pocket.sync()
    assert (len(listed(club)), reading(pocket.circle)) == (3, reading(club))


def test_refusing_another_circle_goes_back_to_the_link_before(pocket, circle, club):
    pocket.circle.play(pocket.game, points=[0, 9])
    pocket.tie("mistyped")
    pocket.sync()
    pocket.tie(club.key)
    pocket.sync()
    question = pocket.question()
    pocket.answer(question)
    pocket.answer(question, join="yes")
    assert pocket.line == "1 game is still to be sent"
    pocket.sync()
    assert (listed(circle)[0]["totals"], len(listed(club))) == ([0, 9], 1)


def test_agreeing_to_one_circle_on_a_stale_page_does_not_join_another(app, pocket, club):
    pocket.tie(Circle(app).key)
    pocket.sync()
    question = pocket.question()
    pocket.tie(club.key)
    pocket.sync()
    pocket.answer(question, join="yes")
    pocket.sync()
    assert (len(listed(club)), pocket.line) == (1, "Not syncing with table.test")


def test_a_circle_deleted_on_the_phone_stays_on_the_server(pocket, circle):
    before = export(circle)
    assert "from this phone only" in text_of(pocket.pages.get(f"/circles/{pocket.circle.id}/data/delete"))
    pocket.circle.call("DELETE", "circle")
    pocket.sync()
    assert (pocket.line, export(circle)) == ("", before)


def test_the_link_of_one_game_ties_nothing(new_pocket, circle):
    pocket = new_pocket()
    pocket.tie(circle.key_to("score", circle.start("scopa", "Anna", "Bruno")))
    pocket.sync()
    assert "a game’s link and not the circle’s" in text_of(pocket.pages.get("/phone/tie"))
    assert listed(pocket.circle) == []


def test_an_answer_for_a_link_that_was_changed_meanwhile_is_ignored(app, pocket, circle):
    [request] = pocket.pages.post("/phone/tie/offers").json["requests"]
    assert circle.key not in request["reply"]
    pocket.tie(Circle(app).key)
    pocket.pages.post(f"{request['reply']}&status=401", data="{}")
    assert pocket.line == "table.test has not answered yet"


def test_one_link_is_not_tied_to_two_circles(new_pocket, circle):
    pocket = new_pocket()
    pocket.circle.start("scopa", "Ugo", "Ida")
    pocket.tie(circle.key, circle="new")
    answer = pocket.tie(circle.key)
    assert (answer.status_code, "tied to this link already" in text_of(answer)) == (422, True)


def test_a_round_saved_on_the_server_is_not_called_unsent(pocket, circle):
    circle.play(listed(circle)[0]["id"], points=[0, 9])
    pocket.exchange()
    assert pocket.line == "1 game is still to be synced"


def test_a_game_scored_in_both_places_keeps_both_and_the_choice_travels(pocket, circle):
    there = listed(circle)[0]["id"]
    pocket.circle.play(pocket.game, points=[0, 9])
    for _ in range(2):
        circle.play(there, points=[5, 0])
    pocket.sync()
    assert [(game["totals"], game["contested"]) for game in listed(pocket.circle)[:1]] == [([10, 0], True)]
    choose(pocket.circle, pocket.game, 1)
    pocket.sync()
    assert (circle.sheet(there)["totals"], circle.sheet(there)["contested"]) == ([0, 9], False)


def test_asking_for_news_is_not_counted_as_importing(pocket, monkeypatch):
    counted = []
    for module in ("sync_api", "admission"):
        monkeypatch.setattr(f"companion.web.transfer.{module}.admit_import", counted.append)
    pocket.sync()
    assert counted == []
    pocket.circle.play(pocket.game, points=[0, 9])
    pocket.sync()
    assert len(counted) == 1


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
    answer = pocket.tie("key", link=link)
    assert (answer.status_code, said in text_of(answer), pocket.line) == (422, True, "")
    assert f'value="{link.format("key")}"' in answer.text


@pytest.mark.parametrize(("status", "body"), [(200, "<html>"), (404, "[]"), (200, '{"buckets": {}, "file": "x"}')])
def test_an_answer_that_makes_no_sense_is_told_and_can_be_tried_again(pocket, status, body):
    [request] = pocket.pages.post("/phone/tie/offers").json["requests"]
    pocket.pages.post(f"{request['reply']}&status={status}", data=body)
    assert pocket.line == "Not syncing with table.test"
    pocket.exchange(query="?again")
    assert pocket.line == "Everything is sent to table.test"


def test_games_kept_apart_are_not_sent_and_a_second_tap_ties_once(new_pocket, circle):
    pocket = new_pocket()
    pocket.circle.start("scopa", "Ugo", "Ida")
    unchosen = pocket.tie(circle.key, circle="")
    assert (unchosen.status_code, "aria-invalid" in unchosen.text) == (422, False)
    assert "Keep them apart Choose what happens" in text_of(unchosen)
    for _ in range(2):
        pocket.tie(circle.key, circle="new")
    pocket.sync()
    assert (listed(circle), pocket.line) == ([], "Everything is sent to table.test")


def test_with_two_circles_each_offer_of_a_copy_names_its_own(new_pocket, circle):
    pocket = new_pocket()
    for _ in range(3):
        pocket.circle.start("scopa", "Ugo", "Ida")
    pocket.pages.post(f"/circles/{pocket.circle.id}/name", data={"name": "Bar Sport"})
    pocket.tie(circle.key, circle="new")
    assert "Bar Sport: 3 games have not been copied" in text_of(pocket.pages.get("/"))
    assert "Send a copy: Bar Sport" in text_of(pocket.pages.get("/phone"))


def test_untying_keeps_the_games_and_sends_no_more(pocket, circle):
    assert circle.key.encode() not in export(pocket.circle)
    for _ in range(2):
        assert pocket.pages.post(f"/phone/tie/{pocket.circle.id}/end").status_code == 303
    pocket.circle.play(pocket.game, points=[0, 9])
    pocket.sync()
    assert (len(listed(pocket.circle)), listed(circle)[0]["totals"]) == (2, [0, 0])
