"""A verdict on a hand is turned round or sent without the cards that it does not use."""

import re
from dataclasses import replace
from random import Random
from urllib.parse import parse_qs, urlsplit

import pytest
from werkzeug.datastructures import MultiDict

from companion.rules.games import GAMES
from companion.rules.problems import Impossible
from companion.rules.referee.question import HAND
from companion.settings import Settings
from companion.web import create_app
from companion.web.referee import sent
from companion.web.referee.address import read
from companion.web.referee.answer import answer
from companion.web.referee.contract import referees
from companion.web.referee.dispute import Dispute
from companion.web.shared.games.parts import deck_for
from tests.support.clients import Visitor, text_of

SECRET = "the secret of an installation of release 1"
#: Made by release 1.0.0 with that secret, each with its verdict and a card of the hand that must stay hidden.
RELEASED = [
    ("game=scala40&ask=pickup&card=8h&hidden=AvUsZwB4saYOWIvD5w9UoGs4aCI1vg", "May be taken", "queen of spades"),
    (
        "game=scala40&ask=close&melds=5h.6h.7h&jokers_per_meld=1&hidden=7_VunquZ28jpmlhmq9TTuzzh8vT_6TKA",
        "Cannot close",
        "king of diamonds",
    ),
    (
        "game=scopa&ask=play&played=2d&table=5c.4h&must_play_match=true&hidden=xKed0Yy7qBgDqkizfzZhYil-zjM",
        "5 of swords matches",
        "king of cups",
    ),
]


def link(visitor, query):
    return visitor.get(f"/referee?game=scala40&{query}&tap=verdict").location


@pytest.mark.settings(secret_key=SECRET)
@pytest.mark.parametrize(("query", "said", "hidden"), RELEASED)
def test_a_link_sent_by_the_first_release_still_opens(stranger, query, said, hidden):
    page = stranger.get(f"/referee?{query}")
    assert page.status_code == 200
    assert said in text_of(page)
    assert hidden not in page.text
    assert query.rpartition("=")[2] not in page.text


@pytest.mark.settings(secret_key=SECRET)
def test_such_a_link_cannot_be_asked_another_question(stranger):
    query = RELEASED[0][0]
    for altered in (query.replace("card=8h", "card=2h"), query[:-3]):
        assert stranger.get(f"/referee?{altered}").status_code == 422


def test_cannot_close_keeps_every_card_face_down_and_says_that_it_is_taken_on_trust(stranger):
    address = link(stranger, "ask=close&hand=2h.9c.JK.Kd.5s.7d")
    assert address == "/referee?game=scala40&ask=close&refused=cards_stuck&figure=6&face_down=6"
    page = stranger.get(address)
    assert re.findall(r'role="img" aria-label="([^"]+)"', page.text) == ["hidden card"] * 6
    assert "At best six cards stay in hand" in text_of(page)
    assert "taken on trust from whoever tapped them" in text_of(page)


def test_hands_that_differ_only_in_hidden_cards_get_one_link_which_opens_on_another_installation(stranger, tmp_path):
    [address] = {link(stranger, f"ask=pickup&card=8h&hand={hand}") for hand in ("8c.8d.Qs.2c", "Kd.8c.3s.8d")}
    other = create_app(Settings(tmp_path / "other"))
    page = text_of(Visitor(other).get(address))
    other.extensions["database"].close()
    assert "May be taken" in page
    assert "checked against the cards on show" in page


@pytest.mark.parametrize(
    "query",
    [
        "ask=pickup&card=8h&shown=8c.2d&face_down=2",
        "ask=pickup&card=8h&shown=8c.8d&refused=no_use_for_discard&face_down=2",
        "ask=pickup&card=8h&melds=5h.6h.7h&refused=no_use_for_discard&face_down=2",
        "ask=pickup&refused=no_use_for_discard&face_down=2",
        "ask=pickup&card=8h&shown=8c.8d",
        "ask=close&face_down=5",
        "ask=close&refused=Anna+cheats&face_down=5",
        "ask=close&refused=gap&face_down=5",
        "ask=close&refused=first_turn&face_down=5",
        "ask=close&refused=cards_stuck&figure=9&face_down=5",
        "ask=close&refused=cards_stuck&figure=2&face_down=99",
        "ask=close&refused=cannot_open&figure=45&face_down=14",
        "ask=close&refused=cards_stuck&figure=2&elsewhere=Anna.cheats&face_down=5",
        "ask=pickup&card=8h&shown=8c.8d&elsewhere=jokers_per_meld.1&face_down=2",
        "ask=discard&card=2c&melds=5h.6h.7h&elsewhere=discard_ban.nobody&face_down=2",
        "ask=close&on=first_turn&refused=first_turn&elsewhere=longest_run.14&face_down=5",
        "ask=best&shown=2h.9c.Kd&face_down=3",
        "ask=meld&face_down=3",
    ],
)
def test_an_address_cannot_claim_what_its_cards_contradict_or_no_hand_could_give(stranger, query):
    page = stranger.get(f"/referee?game=scala40&{query}")
    assert page.status_code == 422
    assert "does not fit its cards" in text_of(page)
    assert "cheats" not in text_of(page)


def disputes(game, random):
    """Hands drawn from few cards, so that they often meld."""
    parts, classic = referees()[game], GAMES[game].rules()
    for screen in [each for each in parts.screens.values() if each.retold] * 120:
        rules = classic.but(**{name: random.choice(each.choices) for name, each in classic.refereed().items()})
        keys = parts.keys(deck_for(rules))
        pool = [*keys[8:13], *keys[21:26], *keys[36:39], keys[-1]]
        random.shuffle(pool)
        zones = {}
        for zone in screen.question.zones:
            if zone.repeats > 1:
                zones[zone.name] = ((keys[6], keys[7], random.choice([keys[8], keys[-1]])),) * random.randrange(2)
            elif not zone.picked_from:
                count = random.randint(1, min(zone.most, 9 if zone.name == HAND else 3))
                zones[zone.name] = (tuple(pool.pop() for _ in range(count)),)
        switches = frozenset(name for name in screen.question.switches if random.random() < 0.3)
        yield Dispute(screen.question, rules, zones, switches)


@pytest.mark.parametrize("game", referees())
@pytest.mark.settings(rate_limit=False)
def test_a_link_gives_the_verdict_that_the_whole_hand_got(app, game):
    def gist(verdict):
        return verdict.tone, verdict.headline, verdict.refusal, verdict.figure, verdict.elsewhere, verdict.inferred

    tones = set()
    with app.test_request_context():
        for dispute in disputes(game, Random(4)):
            try:
                whole = answer(dispute)
            except Impossible:
                continue
            given = MultiDict(sent.sent_fields(dispute, whole))
            arrived = sent.with_shown_cards(read(game, given)[0], given)
            again = sent.retold(arrived, given)
            assert gist(again) == gist(whole), dispute
            assert sent.sent_fields(arrived, replace(again, uses=arrived.cards(HAND))) == sent.sent_fields(
                dispute, whole
            )
            tones.add(whole.tone)
    assert tones >= {"yes", "no"}


def test_a_sent_primiera_keeps_the_names_of_the_sides_and_nothing_else_of_the_game(owner, stranger, circle):
    game = circle.start("scopa", "Nonna Pina", "Zio Gennaro")
    page = owner.get(f"/referee?sheet={game}&ask=primiera&piles=7c.6d.6h.6s&piles=7d.7h.7s.Kc").text
    address = urlsplit(re.search(r'data-send="([^"]+)"', page)[1].replace("&amp;", "&"))
    assert parse_qs(address.query).keys() == {"game", "ask", "piles", "name"}
    assert "Primiera to Nonna Pina" in text_of(stranger.get(f"/referee?{address.query}"))


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("M.Grazia", "M.Grazia"),
        ("Maria and Pier", "Maria and Pier"),
        ("see example.org", "see example. org"),
        ("https://example.org", "Side 1"),
        ("x" * 129, "Side 1"),
        ("two%0Alines", "Side 1"),
    ],
)
def test_a_name_arrives_whole_but_never_as_a_web_address_or_a_message(stranger, name, said):
    query = f"game=scopa&ask=primiera&piles=7c.6d.6h.6s&piles=7d.7h.7s.Kc&name={name}&name=Bruno"
    assert f"Primiera to {said} " in text_of(stranger.get(f"/referee?{query}"))


def test_a_discard_that_the_hand_allows_whichever_suit_a_joker_named_opens_from_its_link(stranger):
    query = "ask=discard&card=7d&hand=9h&melds=6h.7h.8h&melds=7h.JK.7c&joker_names_suit=true"
    assert "May be thrown" in text_of(stranger.get(link(stranger, query)))
