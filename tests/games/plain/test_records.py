"""The plain sheet through the API, in the record book, and in and out as files."""

from urllib.parse import quote

import pytest

from companion.store.games.kinds import GameKind, kinds_in
from companion.store.records.checkpoints import SPACING
from companion.store.records.statistics import statistics
from tests.support.clients import Circle


def won_by_the_first(circle, title, *sides):
    game = circle.start("plain", *sides, title=title, deals=1)
    circle.play(game, points=[61, 59])
    return game


def wins(circle, title):
    found = statistics(circle.database, circle.id, GameKind("plain", title))
    return {found.names[player]: record.won for player, record in found.table}


def send(circle, cells, query=""):
    return circle.call("POST", f"import?game=plain{query}", data=cells)


def test_the_sheet_gives_its_rules_with_their_defaults(circle):
    sheet = circle.play(circle.start("plain", "Anna", "Bruno", title=" Burraco\u00a0 reale "), points=[-150, 305])
    later = {"deal_points": None, "deals_won": False, "out_at_target": False}
    assert sheet["rules"] == {"title": "Burraco reale", "lowest_wins": False, "target": None, "deals": None} | later
    assert sheet["totals"] == [-150, 305]


@pytest.mark.parametrize("title", ["x" * 41, "a\x00b", "a\u202eb", 7, None])
def test_a_title_that_cannot_be_shown_is_refused(circle, title):
    answer = circle.call("POST", "games", {"game": "plain", "sides": [["A"], ["B"]], "rules": {"title": title}})
    assert (answer.status_code, answer.json["error"]["field"]) == (422, "rules.title")


def test_an_entry_of_another_game_is_refused(circle):
    assert circle.offer(circle.start("plain", "Anna", "Bruno"), closer=0, hands=[None, 12]).status_code == 422


def test_statistics_are_kept_by_title_however_it_is_spelt(circle, owner):
    won_by_the_first(circle, "Briscola", "Anna", "Bruno")
    won_by_the_first(circle, "briscola ", "Anna", "Bruno")
    won_by_the_first(circle, "Tressette", "Bruno", "Anna")
    assert (wins(circle, "BRISCOLA"), wins(circle, "Tressette")) == ({"Anna": 2, "Bruno": 0}, {"Bruno": 1, "Anna": 0})
    with circle.database.reading() as session:
        assert [kind.key for kind in kinds_in(session, circle.id)][-2:] == ["plain/briscola", "plain/tressette"]
    assert "Bruno top of the table after 1 game" in owner.read(f"/circles/{circle.id}/stats")
    assert "Anna top of the table after 2 games" in owner.read(f"/circles/{circle.id}/stats?game=plain&title=briscola")
    assert "Tressette: 1 game" in owner.read(f"/circles/{circle.id}/players")


def test_correcting_a_title_moves_the_game_to_the_other_table(circle):
    first, *_ = [won_by_the_first(circle, "Briscola", "Anna", "Bruno") for _ in range(SPACING + 1)]
    assert wins(circle, "Briscola")["Anna"] == SPACING + 1
    circle.change(first, "PUT", "rules", rules={"title": "Tressette"})
    assert (wins(circle, "Briscola")["Anna"], wins(circle, "Tressette")["Anna"]) == (SPACING, 1)


@pytest.mark.parametrize("title", ["Ramino", "", "Scopa", "=1+1", "Total", "Re: fuori"])
@pytest.mark.parametrize("file", ["export", "history.csv", "games/{}/sheet.csv"])
@pytest.mark.parametrize("language", ["en", "it"])
def test_a_game_comes_back_from_each_of_its_files(app, circle, title, file, language):
    game = circle.start("plain", "Pina+Grazia", "Gennaro+Teresa", title=title, lowest_wins=True, deals=3)
    for points in ([-150, 40], [20, None], [-1200, 55]):
        sent = circle.play(game, points=points)
    data = circle.call("GET", file.format(game), headers={"Accept-Language": language}).data
    other = Circle(app)
    for _twice in range(2):
        answer = other.call("POST", "import" if file == "export" else "import?game=plain", data=data)
        [came] = answer.json["games"]
    assert answer.json["added"] == 0
    assert [came[each] for each in ("game", "sides", "totals", "winners")] == ["plain", sent["sides"], [-1330, 95], [0]]
    assert (came["rules"]["title"], came["rules"]["lowest_wins"]) == (title, True)


def test_a_typed_sheet_takes_its_title_and_who_wins_from_the_request(circle):
    [game] = send(circle, "Anna;Bruno\n−150;200\n300;- 20\n", "&title=Ramino&lowest_wins=true").json["games"]
    assert (game["totals"], game["winners"], game["rules"]["title"]) == ([150, 180], [0], "Ramino")


def test_running_totals_may_fall(circle):
    cells = "Anna,Bruno\n500,300\n350,900\n1100,1400\n"
    assert send(circle, cells).json["error"]["field"] == "values"
    [game] = send(circle, cells, "&values=running").json["games"]
    assert [each["points"] for each in game["rounds"]] == [[500, 300], [-150, 600], [750, 500]]


def test_running_totals_below_zero_are_not_taken_for_points_unasked(circle):
    cells = "Anna,Bruno\n-100,-50\n-120,-350\n-160,-360\n-300,-400\n"
    assert send(circle, cells).json["error"]["field"] == "values"
    assert send(circle, cells, "&values=running").json["games"][0]["totals"] == [-300, -400]


@pytest.mark.parametrize(
    ("cells", "totals"),
    [
        ("Anna,Bruno\n-100,-50\n-20,-300\n-40,-10\n-160,-360", [-160, -360]),
        ("Anna,Bruno,Carla\n10,-4,-6\n-20,15,5\n3,3,-6\n-7,14,-7", [-7, 14, -7]),
    ],
)
def test_unlabelled_totals_below_zero_are_not_a_round(circle, cells, totals):
    [game] = send(circle, cells, "&values=points").json["games"]
    assert (game["totals"], len(game["rounds"])) == (totals, 3)


def test_unlabelled_totals_with_a_slip_below_zero_are_asked_about(circle):
    cells = "Anna,Bruno\n500,-300\n200,-150\n300,100\n100,-50\n1100,-390"
    assert send(circle, cells, "&values=points").json["error"]["field"] == "last_row"


def test_a_date_in_the_title_does_not_redate_our_own_file(circle):
    game = won_by_the_first(circle, "Torneo 2019-03-05", "Anna", "Bruno")
    assert send(circle, circle.call("GET", f"games/{game}/sheet.csv").data).json["added"] == 0


def test_a_title_stays_text_on_the_pages(circle, owner):
    game = won_by_the_first(circle, "<b>50%</b> & {x}", "Anna", "Bruno")
    circle_page = f"/circles/{circle.id}"
    for path in ("/", f"/games/{game}", f"/games/{game}/result.svg", f"{circle_page}/games", f"{circle_page}/stats"):
        assert "&lt;b&gt;50%&lt;/b&gt; &amp; {x}" in owner.get(path).text, path


def test_it_offers_no_referee(circle, owner):
    game = circle.start("plain", "Anna", "Bruno")
    assert "Referee" not in owner.read(f"/games/{game}") + owner.read(f"/games/{game}/menu")
    assert owner.get("/rules/plain").status_code == 404
    assert game not in owner.get(f"/referee?sheet={game}").text


def test_a_new_sheet_starts_blank_until_an_earlier_title_is_tapped(circle, owner):
    circle.start("plain", "Anna", "Bruno", title="Burraco", target=2005)
    circle.start("plain", "Anna", "Bruno", title="Ramino", target=101)
    assert 'name="rules.target" value=""' in owner.get("/new/plain").text
    assert 'name="rules.target" value="2005"' in owner.get("/new/plain?title=Burraco").text


JOINED_EMOJI = "Burraco \U0001f469\u200d\U0001f373"


def test_a_title_with_a_joined_emoji_has_its_statistics(circle, owner):
    won_by_the_first(circle, JOINED_EMOJI, "Anna", "Bruno")
    stats = f"/circles/{circle.id}/stats?game=plain&title="
    assert "Anna top of the table" in owner.read(stats + quote(JOINED_EMOJI))
    assert [owner.get(stats + quote(title)).status_code for title in ("a\x00b", "a\u200db")] == [404, 404]


def test_a_title_with_a_joined_emoji_brings_its_rules(circle, owner):
    circle.start("plain", "Anna", "Bruno", title=JOINED_EMOJI, target=2005)
    assert 'name="rules.target" value="2005"' in owner.get(f"/new/plain?title={quote(JOINED_EMOJI)}").text


def test_a_title_with_a_joined_emoji_is_read_above_a_typed_sheet(circle):
    [game] = send(circle, f"{JOINED_EMOJI}\nAnna;Bruno\n150;200\n100;20\n").json["games"]
    assert game["rules"]["title"] == JOINED_EMOJI
