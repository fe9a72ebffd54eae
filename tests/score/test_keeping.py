"""Taking a game from a link. Two phones are two visitors, each with circles of its own."""

import re

import pytest
from sqlmodel import select

from companion.store.circles.links import find_links
from companion.store.database.tables import GameRow
from companion.transfer.score_link.fragment import FOR_A_CHAT, read_fragment, write_fragment
from companion.transfer.score_link.game import open_link
from companion.transfer.score_link.packing import pack_plain, pack_tight, unpack_plain, unpack_tight
from tests.score.games import SENT, busy_game, fragment_of, link_to, long_game
from tests.support.clients import Circle, Visitor, text_of
from tests.support.forms import form_at, form_in
from tests.tournaments.club import Event


def offer(phone, link):
    return form_at(phone, "/score/keep", "Keep score").fill({"link": link})


def take(phone, link):
    return offer(phone, link).send(follow_redirects=True)


def game_at(answer):
    return re.match(r"/games/(\w+)", answer.request.path)[1]


def circle_of(phone):
    """Act on the one circle whose key this phone holds."""
    circle = Circle(phone.client.application)
    [circle.key] = phone.client.get_cookie("companion_keys").value.split(".")
    with circle.database.reading() as session:
        circle.id = find_links(session, [circle.key])[0].circle_id
    return circle


def games_in(circle):
    with circle.database.reading() as session:
        return list(session.exec(select(GameRow.id).where(GameRow.circle_id == circle.id)))


def names_in(circle):
    return sorted(each["name"] for each in circle.call("GET", "export").json["players"] if not each["merged_into"])


def altered(link, change):
    """The link with its two parts changed in place, and a true checksum."""
    data = read_fragment(fragment_of(link))
    shown, size = unpack_plain(data)
    game = unpack_tight(data[size:], data[:size])
    change(shown, game)
    return write_fragment(pack_plain(shown) + pack_tight(game, pack_plain(shown)), FOR_A_CHAT)


@pytest.fixture
def game(circle):
    game = circle.start("scala40", "Anna", "Bruno")
    circle.play(game, points=[0, 30])
    return game


def test_a_phone_with_no_games_gets_the_game_with_no_question(circle, stranger):
    game = busy_game(circle)
    answer = take(stranger, link_to(circle, game))
    assert "your own copy of the game" in text_of(answer)
    theirs, ours = circle_of(stranger).saved(game_at(answer)), circle.saved(game)
    assert (theirs.change_ids, theirs.sheet, theirs.names) == (ours.change_ids, ours.sheet, ours.names)
    assert stranger.get(f"/games/{game}").status_code == 404


def test_a_link_that_was_sent_is_still_taken(stranger):
    answer = take(stranger, f" https://elsewhere.test/parts/score.html#{SENT['for_a_code']}\n")
    assert circle_of(stranger).sheet(game_at(answer))["totals"] == [52, 37, 127, 16]


def test_taking_it_twice_adds_nothing_and_a_later_link_extends_it(circle, game, stranger):
    first = link_to(circle, game)
    form = offer(stranger, first)
    form.send_and_lose_the_reply()
    copy = game_at(form.send(follow_redirects=True))
    assert "had that score already" in text_of(take(stranger, first))
    circle.play(game, points=[7, 0])
    assert "up to date with the link" in text_of(take(stranger, link_to(circle, game)))
    assert "further on than the link" in text_of(take(stranger, first))
    theirs = circle_of(stranger)
    assert (games_in(theirs), theirs.sheet(copy)["totals"]) == ([copy], [7, 30])
    with circle.database.reading() as session:
        assert len(session.exec(select(GameRow)).all()) == 2


def test_the_first_phone_comes_back_and_goes_on_in_its_own_circle(circle, game, owner, stranger):
    circle.start("scopa", "Carla", "Dario")
    copy = game_at(take(stranger, link_to(circle, game)))
    theirs = circle_of(stranger)
    theirs.change(copy, "POST", "join", name="carla", total=0)
    theirs.play(copy, points=[5, 0, 9])
    answer = take(owner, link_to(theirs, copy))
    assert answer.request.path == f"/games/{game}"
    assert (circle.sheet(game)["totals"], len(games_in(circle))) == ([5, 30, 9], 2)
    assert names_in(circle) == ["Anna", "Bruno", "Carla", "Dario"]


def test_if_both_went_on_both_versions_are_kept_to_choose_from(circle, game, owner, stranger):
    copy = game_at(take(stranger, link_to(circle, game)))
    theirs = circle_of(stranger)
    theirs.play(copy, points=[5, 0])
    circle.play(game, points=[0, 8])
    answer = take(owner, link_to(theirs, copy))
    assert answer.request.path == f"/games/{game}/versions"
    assert "went on differently on the two phones" in text_of(answer)
    assert (games_in(circle), circle.saved(game).contested) == ([game], True)


def test_phones_that_both_entered_the_same_round_are_not_told_that_they_differ(circle, game, owner, stranger):
    copy = game_at(take(stranger, link_to(circle, game)))
    theirs = circle_of(stranger)
    theirs.play(copy, points=[5, 0])
    circle.play(game, points=[5, 0])
    # Chance decides which phone's round counts, so both take the other's.
    for phone, link in [(owner, link_to(theirs, copy)), (stranger, link_to(circle, game))]:
        assert "up to date with the link" in text_of(take(phone, link))
    assert circle.sheet(game)["totals"] == theirs.sheet(copy)["totals"] == [5, 30]


def test_a_phone_with_other_games_is_asked_where_it_goes(app, circle, game):
    own = Circle(app)
    own.start("scopa", "anna", "Zia Pina")
    phone = Visitor(app, own.key)
    question = take(phone, link_to(circle, game))
    assert "Players of the same name become one person: anna." in text_of(question)
    assert len(games_in(own)) == 1
    form = form_in(phone, question, "Into")
    copy = game_at(form.send("Into", follow_redirects=True))
    # The stale page's other answer finds the game where it is.
    assert game_at(form.send("Keep it apart", follow_redirects=True)) == copy
    assert (len(games_in(own)), [name.lower() for name in names_in(own)]) == (2, ["anna", "bruno", "zia pina"])


def test_a_game_kept_apart_leaves_the_phones_circle_alone(app, circle, game):
    own = Circle(app)
    own.start("scopa", "Anna", "Zia Pina")
    phone, before = Visitor(app, own.key), own.call("GET", "export").data
    form = form_in(phone, take(phone, link_to(circle, game)), "Keep it apart")
    assert "your own copy" in text_of(form.send("Keep it apart", follow_redirects=True))
    assert own.call("GET", "export").data == before


def test_a_game_that_two_of_the_phones_circles_have_goes_where_it_is_told(app, circle, game, stranger):
    copy = game_at(take(stranger, link_to(circle, game)))
    second = circle_of(stranger)
    circle.play(game, points=[7, 0])
    both = Visitor(app, circle.key, second.key)
    question = take(both, link_to(circle, game))
    assert "more than one of your circles" in text_of(question)
    assert form_in(both, question, "Keep it apart") is None
    answer = form_in(both, question, "Into").fill({"circle": second.id}).send(follow_redirects=True)
    assert (game_at(answer), second.sheet(copy)["totals"]) == (copy, [7, 30])


def test_a_circle_that_the_phone_does_not_hold_cannot_be_named(circle, game, stranger):
    copy = game_at(take(stranger, link_to(circle, game)))
    theirs = circle_of(stranger)
    theirs.play(copy, points=[5, 0])
    offer(stranger, link_to(theirs, copy)).fill({"circle": circle.id}).send()
    assert circle.sheet(game)["totals"] == [0, 30]


def test_a_game_that_was_deleted_here_says_so(circle, game, owner):
    link = link_to(circle, game)
    owner.post(f"/games/{game}/delete")
    assert "was deleted on this phone" in text_of(take(owner, link))


def test_the_totals_that_a_link_shows_are_not_believed(circle, game, stranger):
    def boast(shown, _game):
        shown[5][1][1] = 0

    copy = game_at(take(stranger, altered(link_to(circle, game), boast)))
    assert circle_of(stranger).sheet(copy)["totals"] == [0, 30]


def test_a_link_cannot_rename_a_player_or_rewrite_a_round(circle, game, owner):
    def rename(_shown, game):
        game[5][0]["name"] = "Cheat"

    def rewrite(_shown, game):
        game[4][1]["entry"]["points"] = [1, 1]

    link = link_to(circle, game)
    take(owner, altered(link, rename))
    assert "it has been altered" in text_of(take(owner, altered(link, rewrite)))
    assert (names_in(circle), circle.sheet(game)["totals"]) == (["Anna", "Bruno"], [0, 30])


def test_a_round_that_the_rules_refuse_makes_no_circle(circle, game, stranger):
    def five_jokers(_shown, game):
        game[4][1]["entry"] = {"closer": 0, "hands": [None, ["JK"] * 5]}

    assert take(stranger, altered(link_to(circle, game), five_jokers)).status_code == 422
    assert stranger.client.get_cookie("companion_keys") is None


def test_a_damaged_link_says_so_and_stays_in_the_box(circle, game, stranger):
    cut = link_to(circle, game)[:-20]
    answer = take(stranger, cut)
    assert "cut short or damaged" in text_of(answer)
    assert form_in(stranger, answer, "Keep score").fields["link"] == cut


@pytest.mark.parametrize(
    "message",
    [
        "{}.",
        "({})",
        "Look: {} see you at #8!",
        "*{}*",
        "{:.60}\n> {rest}",
        "{:.60}%0D%0A{rest}",
        "{:.60}\u00ad{rest}",
    ],
)
def test_a_link_is_found_in_the_message_that_brought_it(circle, game, stranger, message):
    link = link_to(circle, game)
    answer = take(stranger, message.format(link, rest=link[60:]))
    assert circle_of(stranger).sheet(game_at(answer))["totals"] == [0, 30]


def test_a_link_of_another_kind_is_not_called_damaged(circle, stranger):
    assert "There is no score in this." in text_of(take(stranger, f"https://table.test/open#1a{circle.key}"))


def test_a_phone_that_can_score_the_game_goes_to_it_and_makes_no_copy(app, circle, game):
    link = link_to(circle, game)
    scorer, watcher = (Visitor(app, circle.key_to(role, game)) for role in ("score", "watch"))
    answer = take(scorer, link)
    assert (game_at(answer), "needs no copy" in text_of(answer)) == (game, True)
    assert "your own copy" in text_of(take(watcher, link))


def rematch(circle, game):
    return circle.call("POST", f"games/{game}/rematch", {}).json["id"]


def test_a_best_of_three_is_decided_on_the_friends_phone_and_comes_back_whole(circle, owner, stranger):
    first = circle.start("scopa", "Anna", "Bruno")
    circle.change(first, "PUT", "match", best_of=3)
    circle.play(first, points=[11, 0])
    second = rematch(circle, first)
    assert "this game and the one before" in owner.read(f"/games/{second}/score")
    answer = take(stranger, link_to(circle, second))
    assert "Best of 3 Anna 1 – Bruno 0" in text_of(answer)

    theirs = circle_of(stranger)
    theirs.play(game_at(answer), points=[0, 11])
    bella = rematch(theirs, game_at(answer))
    theirs.play(bella, points=[11, 5])
    assert "The match goes to Anna." in stranger.read(f"/games/{bella}")

    for _ in range(2):
        answer = take(owner, link_to(theirs, bella))
        assert "Anna 2 Bruno 1 The match goes to Anna." in text_of(answer)
    assert (circle.sheet(second)["totals"], circle.saved(second).rematch_id) == ([0, 11], game_at(answer))
    assert len(games_in(circle)) == 3


def test_an_earlier_game_that_went_on_differently_is_offered_for_a_choice(circle, game, owner, stranger):
    copy = game_at(take(stranger, link_to(circle, game)))
    theirs = circle_of(stranger)
    theirs.play(copy, points=[0, 100])
    circle.play(game, points=[5, 0])
    assert take(owner, link_to(theirs, rematch(theirs, copy))).request.path == f"/games/{game}/versions"


@pytest.mark.parametrize(("best_of", "games"), [(None, 1), (3, 2)])
def test_a_long_earlier_game_stays_behind_unless_it_counts_in_a_match(circle, best_of, games):
    first = long_game(circle, 16)
    if best_of:
        circle.change(first, "PUT", "match", best_of=best_of)
    circle.change(first, "POST", "end")
    assert len(open_link(fragment_of(link_to(circle, rematch(circle, first)))).archive.games) == games


@pytest.fixture
def lone_rematch(circle, stranger):
    """A rematch that the stranger took without the long game before it, and that then became a best of three."""
    first = long_game(circle, 16)
    circle.change(first, "POST", "end", winner=0)
    second = rematch(circle, first)
    copy = game_at(take(stranger, link_to(circle, second)))
    circle.change(second, "PUT", "match", best_of=3)
    return second, copy


@pytest.mark.parametrize("by_link", [True, False])
def test_an_earlier_game_that_comes_after_its_rematch_counts_in_the_match(circle, stranger, lone_rematch, by_link):
    (second, copy), theirs = lone_rematch, circle_of(stranger)
    if by_link:
        take(stranger, link_to(circle, second))
    else:
        theirs.call("POST", "import", data=circle.call("GET", "export").data)
    [first] = set(games_in(theirs)) - {copy}
    assert theirs.call("GET", f"games/{copy}/match").json["wins"] == [1, 0, 0, 0, 0, 0]
    assert theirs.saved(first).rematch_id == copy


@pytest.mark.parametrize("role", ["score", "watch"])
def test_a_link_to_the_lone_rematch_works_on_and_the_whole_match_counts(app, circle, stranger, lone_rematch, role):
    (second, copy), theirs = lone_rematch, circle_of(stranger)
    guest = Visitor(app, theirs.key_to(role, copy))
    circle.change(second, "POST", "end", winner=1)
    third = game_at(take(stranger, link_to(circle, rematch(circle, second))))
    assert theirs.call("GET", f"games/{third}/match").json["wins"] == [1, 1, 0, 0, 0, 0]
    assert [guest.get(f"/games/{each}").status_code for each in (copy, third)] == [200, 200]


@pytest.mark.parametrize(("role", "wins"), [("score", [1, 0, 0, 0, 0, 0]), ("watch", [0, 0, 0, 0, 0, 0])])
def test_links_to_a_game_and_to_its_rematch_that_came_back_alone_both_work_on(app, circle, owner, stranger, role, wins):
    first = long_game(circle, 16)
    circle.change(first, "POST", "end", winner=0)
    watcher = Visitor(app, circle.key_to("watch", first))
    copy = game_at(take(stranger, link_to(circle, first)))
    theirs = circle_of(stranger)
    again = rematch(theirs, copy)
    sent = {"link": link_to(theirs, again), "circle": circle.id}
    second = game_at(owner.post("/score/keep", sent, follow_redirects=True))
    guest = Visitor(app, circle.key_to(role, second))
    theirs.change(again, "PUT", "match", best_of=3)
    take(owner, link_to(theirs, again))
    assert circle.call("GET", f"games/{second}/match").json["wins"] == wins
    assert (watcher.get(f"/games/{first}").status_code, guest.get(f"/games/{second}").status_code) == (200, 200)


def test_a_match_that_is_too_long_for_a_code_does_not_blame_its_last_game(circle, owner):
    first = long_game(circle, 60)
    circle.change(first, "PUT", "match", best_of=3)
    circle.change(first, "POST", "end")
    assert "This match is too long for a code" in owner.read(f"/games/{rematch(circle, first)}/score")


def test_a_tournaments_game_counts_when_it_comes_back_and_its_rematch_stays_out(circle, owner, stranger):
    event = Event(circle).draw()
    [game] = event.tables[0]["games"]
    copy = game_at(take(stranger, link_to(circle, game)))
    theirs = circle_of(stranger)
    theirs.play(copy, points=[21, 5])
    take(owner, link_to(theirs, copy))
    assert (event.tables[0]["finished"], event.points[event.tables[0]["entrants"][0]]) == (True, 1)
    assert len(open_link(fragment_of(link_to(theirs, rematch(theirs, copy)))).archive.games) == 1
