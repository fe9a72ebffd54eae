"""The record book as plain forms, for the circle, for those with one game's link, and for strangers."""

import re
from datetime import UTC, datetime
from html import unescape
from xml.etree import ElementTree

import pytest

from companion.actions.whole_game import delete_game
from companion.rules.sheet.tallies import tallies
from companion.store.circles.links import Role, link_for
from companion.web.shared.games.parts import parts_of
from tests.support.clients import Visitor, text_of
from tests.support.forms import form_in

WON = {"winners": {"carte": 0, "denari": 0, "settebello": 1, "primiera": None}, "scope": [1, 0]}
CLOSED = {"closer": 0, "hands": [None, ["K", "5"]]}


@pytest.fixture
def game(family):
    """Ada beats Marco 12 to 4 on 2 March 2024."""
    return family.play("scopa", "Ada Marco", *[WON] * 4)


def guest(app, family, game, role):
    with family.database.writing() as session:
        return Visitor(app, link_for(session, family.id, Role(role), game.series_id).key)


def at(family, path):
    return f"/circles/{family.id}/{path}"


def test_only_the_circles_link_opens_its_pages(app, family, game, member, stranger, owner):
    ada, lucia = family.players["Ada"], (family.play("scopa", "Lucia Zio"), family.players["Lucia"])[1]
    forms = [f"players/{ada}", f"players/{ada}/merge?into={lucia}"]
    outsiders = [stranger, owner, guest(app, family, game, "watch"), guest(app, family, game, "score")]
    for path in ["games", "games/deleted", "stats", f"stats/{ada}", "players", *forms]:
        assert member.get(at(family, path)).status_code == 200
        assert [each.get(at(family, path)).status_code for each in outsiders] == [404] * 4
    for path in forms:
        assert [each.post(at(family, path), {"name": "Eva"}).status_code for each in outsiders] == [404] * 4
    assert "Ada" in family.players


def test_a_games_link_shows_its_result_but_cannot_delete_or_restore_it(app, family, game, stranger, owner):
    guests = [guest(app, family, game, role) for role in ("watch", "score")]
    for each in guests:
        assert "Ada wins" in each.read(f"/games/{game.id}/result")
        assert "Delete" not in each.read(f"/games/{game.id}/result")
        assert each.post(f"/games/{game.id}/delete").status_code == 403
    for each in (stranger, owner):
        assert [each.get(f"/games/{game.id}/{path}").status_code for path in ("result", "result.svg")] == [404, 404]
        assert each.post(f"/games/{game.id}/delete").status_code == 404
    assert family.listed() == [game.id]
    family.do(delete_game, game.id)
    assert [each.post(f"/games/{game.id}/restore").status_code for each in (*guests, stranger, owner)] == [404] * 4
    assert family.listed() == []


def test_an_empty_circle_says_what_will_come(family, member):
    assert "No games yet" in member.read(at(family, "games"))
    assert "Finish a game of Scopa" in member.read(at(family, "stats"))
    assert "Nobody yet" in member.read(at(family, "players"))


def test_history_is_dated_and_filtered_in_the_viewers_zone(family, member):
    family.play("scopa", "Ada Marco", [11, 4], at=datetime(2023, 12, 31, 23, 30, tzinfo=UTC), simulated=True)
    assert "31 December 2023 Scopa · 23:30 · 1 round simulated ★ Ada 11 Marco 4" in member.read(at(family, "games"))
    assert "No game matches" in member.read(at(family, "games?since=2024-01-01"))
    member.client.set_cookie("companion_zone", "Europe/Rome")
    assert "1 January 2024 Scopa · 00:30" in member.read(at(family, "games?since=2024-01-01"))


def test_the_next_page_keeps_the_filter(family, member):
    for _ in range(21):
        family.play("scopa", "Ada Marco", [11, 4])
    assert 'games?game=scopa&amp;page=2"' in member.get(at(family, "games?game=scopa")).text
    assert member.read(at(family, "games?game=scopa&page=2")).count("★") == 1


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("game=poker", "Choose Scopa, Scala 40 or Another game."),
        ("player=%00", "That player is not in this circle."),
        ("since=2024-02-30", "“2024-02-30” is not a date."),
        ("since=2024-03-02&until=2024-03-01", "The last day comes before the first."),
    ],
)
def test_a_filter_that_cannot_be_names_its_cause(family, game, member, query, message):
    answer = member.get(at(family, f"games?{query}"))
    assert answer.status_code == 422
    assert message in text_of(answer)


def test_odd_addresses_get_a_page_or_a_404(family, game, member):
    for query in ("page=x", "page=" + "9" * 5000, "page=-1", "since=0001-01-01&until=9999-12-31", "deleted=%00"):
        assert "Ada 12" in member.read(at(family, f"games?{query}"))
    ada = family.players["Ada"]
    for path in ("stats?game=poker", "stats/%00", "players/%00", f"players/{ada}/merge?into=%00"):
        assert member.get(at(family, path)).status_code == 404
    assert member.post("/games/%00/delete").status_code == 404
    assert "Choose another player" in text_of(member.get(at(family, f"players/{ada}/merge")))


def test_deleting_twice_and_bringing_back(family, game, member):
    for _ in range(2):
        assert "The game was deleted." in text_of(member.post(f"/games/{game.id}/delete", follow_redirects=True))
    assert member.get(f"/games/{game.id}/result").status_code == 404
    assert "Ada 12" in member.read(at(family, "games/deleted"))
    assert "Ada 12" in text_of(member.post(f"/games/{game.id}/restore", follow_redirects=True))
    assert "was deleted" not in member.read(at(family, f"games?deleted={game.id}"))


@pytest.mark.parametrize(("room", "is_said"), [(2, True), (5, False)])
def test_head_to_head_says_when_it_leaves_pairs_out(family, game, member, monkeypatch, room, is_said):
    monkeypatch.setattr("companion.store.records.league.MOST_PAIRS", room)
    family.play("scopa", "Ada Ugo", [11, 4])
    for path in ("stats", f"stats/{family.players['Ada']}"):
        assert ("pairs who first met lately are left out" in member.read(at(family, path))) == is_said


def test_each_statistic_says_how_many_games_it_rests_on(family, game, member):
    family.play("scopa", "Ada+Lucia Marco+Beppe", [4, 11], simulated=True)
    page = member.read(at(family, "stats"))
    for expected in (
        "top of the table after 2 games",
        "These figures include 1 simulated game.",
        "Ada 2 1 ▽1",
        "Carte (most cards) share of rounds won · 1 game 100% Ada",
        "Ada 4 in 4 rounds · 1 game 1.00",
        "Ada 1 – 1 Marco 2 games",
        "Beppe and Marco won 1 of 1 game 100%",
    ):
        assert expected in page
    assert "Ada and Lucia won 0 of 1 game" in member.read(at(family, f"stats/{family.players['Lucia']}"))


def test_statistics_open_on_the_game_last_finished_and_speak_italian(app, family, game):
    family.play("scala40", "Ada Marco", CLOSED, {"closer": 1, "hands": [["2"], None]})
    page = Visitor(app, family.link.key, language="it").read(at(family, "stats"))
    assert "Marco 15 in 2 smazzate · 1 partita 7,5" in page


def test_a_players_page_opens_on_a_game_that_they_play(family, game, member):
    family.play("scala40", "Lucia Marco", CLOSED)
    assert "Settebello" in member.read(at(family, f"stats/{family.players['Ada']}"))
    assert "Ada has not finished a game of Scala 40" in member.read(
        at(family, f"stats/{family.players['Ada']}?game=scala40")
    )


def test_every_category_that_is_counted_is_shown(family, game):
    for saved in (game, family.play("scala40", "Ada Marco", CLOSED)):
        assert tallies(saved.sheet)[saved.sheet.side_ids[0]].keys() == parts_of(saved.sheet.game.name).categories.keys()


def test_a_taken_name_is_kept_in_the_form_and_the_merge_is_offered(family, game, member):
    family.play("scopa", "Adda Zio", [11, 4])
    adda, ada = family.players["Adda"], family.players["Ada"]
    answer = member.post(at(family, f"players/{adda}"), {"name": "ADA"})
    assert answer.status_code == 409
    assert "There is already a player called Ada." in text_of(answer)
    assert 'value="ADA"' in answer.text
    assert f'value="{ada}" selected' in answer.text
    merge = at(family, f"players/{adda}/merge?into={ada}")
    assert "Adda becomes Ada" in member.read(merge)
    assert "Adda" in family.players
    assert "Ada Scopa: 2 games" in text_of(member.post(merge, follow_redirects=True))
    # Addresses that name the merged player still lead somewhere.
    assert "2 games · Ada" in member.read(at(family, f"games?player={adda}"))
    assert "Won 2" in member.read(at(family, f"stats/{adda}"))


def test_a_refused_merge_names_the_game(family, game, member):
    merge = at(family, f"players/{family.players['Ada']}/merge?into={family.players['Marco']}")
    for answer in (member.get(merge), member.post(merge)):
        assert answer.status_code == 409
        assert "Ada and Marco sat at the same game on 2 March 2024." in text_of(answer)
        assert f'href="/games/{game.id}"' in answer.text


@pytest.mark.parametrize(
    ("table", "rounds", "end", "english", "italian"),
    [
        ("Ada+Lucia Marco+Beppe", [[11, 4]], True, "Ada and Lucia win", "Vincono Ada e Lucia"),
        ("Ada Marco", [[4, 4]], True, "A shared win", "Vittoria a pari merito"),
        ("Ada Marco", [], True, "Nobody won", "Nessun vincitore"),
        ("Ada Marco", [], False, "Still playing", "Partita in corso"),
    ],
)
def test_a_result_says_how_the_game_stands(app, family, table, rounds, end, english, italian):
    game = family.play("scopa", table, *rounds, end=end)
    for language, headline in (("en", english), ("it", italian)):
        for path in ("result", "result.svg"):
            assert headline in Visitor(app, family.link.key, language=language).read(f"/games/{game.id}/{path}")


def test_a_result_holds_no_key_and_its_picture_fetches_nothing(family, game, member):
    page, picture = (member.get(f"/games/{game.id}/{path}").text for path in ("result", "result.svg"))
    assert family.link.key not in page + picture
    elements = list(ElementTree.fromstring(picture).iter())
    used = {each.get("href") for each in elements} - {None}
    assert {"#mark-0", "#mark-1"} <= used <= {f"#{each.get('id')}" for each in elements}


def test_names_stay_text_everywhere(family, member):
    game = family.play("scopa", [['<i>"%s&'], ["Zio\uffff"]], *[WON] * 4)
    player = family.players['<i>"%s&']
    for path in ("games", f"games?player={player}", "stats", f"stats/{player}", "players", f"players/{player}"):
        page = member.get(at(family, path))
        assert "<i>" not in page.text
        assert '<i>"%s&' in text_of(page)
    assert "<i>" not in member.get(f"/games/{game.id}/result").text
    assert '<i>"%s& wins' in ElementTree.fromstring(member.get(f"/games/{game.id}/result.svg").data).itertext()


def test_a_past_game_has_its_day_its_delete_and_the_way_back_to_the_same_list(app, family, game, member):
    the_list = at(family, "games?game=scopa&since=2024-01-01")
    address = unescape(re.search(r'href="(/games/[^"]+)"', member.get(the_list).text)[1])
    page = member.get(address)
    assert "4 rounds · 2 Mar 2024" in text_of(page)
    assert f'href="{the_list}"' in unescape(page.text)
    scorers = guest(app, family, game, "score").read(address)
    assert ("Past games" in scorers, "Delete" in scorers) == (False, False)
    assert "No game matches this filter" in text_of(form_in(member, page, "Delete").send(follow_redirects=True))
    assert family.listed() == []
