"""What a score's link holds, and how it is read."""

import json
import zlib
from contextlib import suppress
from hashlib import sha256

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.rules.problems import Impossible
from companion.transfer.limits import LARGEST_LINKED_GAME, LONGEST_FRAGMENT
from companion.transfer.problems import LinkProblem
from companion.transfer.score_link.fragment import FOR_A_CHAT, FOR_A_CODE, read_fragment, write_fragment
from companion.transfer.score_link.game import open_link
from companion.transfer.score_link.packing import pack_plain, pack_tight, unpack_plain, unpack_tight
from companion.transfer.score_link.words import WORDS
from tests.score.games import SENT, busy_game, fragment_of, link_to, long_game
from tests.support.clients import Visitor

ANY_JSON = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-(2**40), 2**40)
    | st.text()
    | st.sampled_from(WORDS)
    | st.from_regex("[0-9a-f]{16}", fullmatch=True),
    lambda inner: st.lists(inner, max_size=20) | st.dictionaries(st.text(max_size=3) | st.sampled_from(WORDS), inner),
)


def refusal(fragment):
    with pytest.raises(Impossible) as refused:
        open_link(fragment)
    return refused.value.code


def with_game(packed):
    """A fragment with a true checksum, whose game is these bytes."""
    return write_fragment(pack_plain(None) + packed, FOR_A_CHAT)


def deflated(heads):
    return zlib.compress(heads, wbits=-15)


@pytest.mark.parametrize("spelling", ["for_a_chat", "for_a_code"])
def test_a_link_that_was_sent_still_opens(spelling):
    archive = open_link(SENT[spelling]).archive
    assert json.loads(archive.games[0].text) == SENT["game"]
    assert {player.id: player.name for player in archive.players.values()} == SENT["players"]


def test_the_words_that_links_count_on_are_unchanged():
    assert sha256(" ".join(WORDS).encode()).hexdigest()[:16] == "391e2f26283a79ea"


@given(ANY_JSON, st.sampled_from([FOR_A_CHAT, FOR_A_CODE]))
def test_any_change_that_an_export_could_hold_comes_back_as_it_was(value, spelling):
    data = read_fragment(write_fragment(pack_plain(value) + pack_tight(value, b"known"), spelling))
    shown, size = unpack_plain(data)
    assert json.dumps([shown, unpack_tight(data[size:], b"known")]) == json.dumps([value, value])


def test_many_different_texts_and_ids_come_back_too():
    value = [f"text {number}" for number in range(300)] * 2 + [f"{number:016x}" for number in range(300)] * 2
    assert unpack_tight(pack_tight(value, b""), b"") == value


def second_thoughts(circle):
    """A game with kinds of change that are not among the link's words."""
    game = busy_game(circle)
    circle.change(game, "PUT", "penalties/1", side=0)
    circle.change(game, "POST", "join", name="Elisa")
    circle.change(game, "POST", "penalty", side=4, points=5, reason="Late")
    removal = f"games/{game}/latecomers/2?version={circle.sheet(game)['version']}"
    assert circle.call("DELETE", removal).status_code == 200
    return game


def eight_sides(circle):
    game = circle.start("plain", *"ABCDEFGH", preset="ramino")
    circle.play(game, points=[0, 1, 2, 3, 4, 5, 6, None])
    return game


@pytest.mark.parametrize("make", [busy_game, long_game, second_thoughts, eight_sides])
def test_a_link_holds_the_changes_of_the_export_to_the_second(circle, make):
    game = make(circle)
    [exported] = circle.call("GET", "export").json["games"]
    linked = json.loads(open_link(fragment_of(link_to(circle, game))).archive.games[0].text)
    for change in exported["changes"]:
        change.pop("target", None)
        change["at"] = change["at"][:19] + "+00:00"
    assert (linked["id"], linked["changes"]) == (exported["id"], exported["changes"])


def test_a_link_holds_no_key_and_nothing_else_of_the_circle(circle, owner):
    other = circle.start("scopa", "Anna", "Zia Pina")
    owner.post(f"/circles/{circle.id}/name", {"name": "Casa Rossi"})
    game = circle.start("scopa", "Anna", "Bruno")
    circle.play(game, points=[11, 2])
    rematch = circle.call("POST", f"games/{game}/rematch", {}).json["id"]
    keys = [circle.key, circle.read_key(), circle.key_to("score", game), circle.key_to("watch", game)]
    data = read_fragment(fragment_of(link_to(circle, game)))
    shown, size = unpack_plain(data)
    held = json.dumps([shown, unpack_tight(data[size:], data[:size])])
    assert "Bruno" in held
    private = [*keys, circle.id, other, rematch, "Zia Pina", "Casa Rossi", *circle.saved(game).tokens]
    assert [each for each in private if each in held] == []


def test_a_link_cut_anywhere_or_with_any_letter_changed_is_damaged():
    whole = SENT["for_a_chat"]
    cut = [whole[:end] for end in range(len(whole))]
    changed = [whole[:at] + "xy"[whole[at] == "x"] + whole[at + 1 :] for at in range(len(whole))]
    assert {refusal(each) for each in (*cut, *changed, whole + "0" * 11, "1n" + "a" * 17)} == {LinkProblem.DAMAGED}


def test_a_later_version_is_told_from_damage():
    assert refusal("2" + SENT["for_a_chat"][1:]) is LinkProblem.NEWER


@pytest.mark.parametrize(
    "packed",
    [
        pytest.param(deflated(bytes(10**7)), id="inflates to 10 MB"),
        pytest.param(pack_tight(["x" * 40_000] * 40_000, b""), id="one long text, many times over"),
        pytest.param(deflated(bytes([247, 255, 255, 255, 255, 127])), id="a list of billions"),
        pytest.param(deflated(bytes([245, 255, 255, 255, 255, 127])), id="a text of gigabytes"),
        pytest.param(deflated(bytes([225]) * 5000), id="lists within lists"),
        pytest.param(deflated(bytes([243]) + bytes([255]) * 5000), id="a number without end"),
        pytest.param(pack_tight([2, "a", "plain", False, [{"at": 2**41}], []], b""), id="a time past the calendar"),
        pytest.param(pack_tight([2, "a", "plain", False, [{"at": "soon"}], []], b""), id="a time that is a text"),
    ],
)
def test_a_link_that_would_unpack_without_bounds_is_refused(packed):
    assert len(with_game(packed)) < LONGEST_FRAGMENT
    assert refusal(with_game(packed)) is LinkProblem.DAMAGED


def test_inflating_stops_at_the_limit():
    with pytest.raises(ValueError, match="too large"):
        unpack_tight(deflated(bytes(LARGEST_LINKED_GAME + 1)), b"")


@given(st.data())
def test_a_game_altered_under_a_true_checksum_is_read_or_refused(data):
    whole = read_fragment(SENT["for_a_chat"])
    size = unpack_plain(whole)[1]
    inflater = zlib.decompressobj(-15, zdict=whole[:size])
    heads = bytearray(inflater.decompress(whole[size:]))
    heads[data.draw(st.integers(0, len(heads) - 1))] = data.draw(st.integers(0, 255))
    with suppress(Impossible):
        game = open_link(with_game(deflated(heads) + inflater.unused_data))
        assert (len(game.archive.games), game.archive.log) == (1, [])


def test_a_game_too_long_to_scan_is_offered_as_a_link_alone(circle, owner):
    page = owner.get(f"/games/{long_game(circle, 45)}/score").text
    assert "too long for a code that a camera can read" in page
    assert "data-copy" in page
    assert "score-code" not in page


def test_a_game_too_long_for_a_link_says_so(circle, owner, monkeypatch):
    monkeypatch.setattr("companion.web.score.showing.LONGEST_FRAGMENT", 100)
    monkeypatch.setattr("companion.web.score.showing.DENSEST_CODE", 1)
    page = owner.get(f"/games/{busy_game(circle)}/score").text
    assert "too long for a link" in page
    assert "data-copy" not in page


def test_an_address_that_no_other_phone_can_reach_is_pointed_out(app, circle):
    path, warning = f"/games/{busy_game(circle)}/score", "no other phone can open the link"
    assert warning in Visitor(app, circle.key).read(path)
    app.config["PHONE_ADDRESS"] = "http://table.test:8000"
    assert warning not in Visitor(app, circle.key).read(path)
    assert link_to(circle, path.split("/")[2]).startswith("http://table.test:8000/score#1a")
