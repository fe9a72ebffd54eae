import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.rulebook.scopa.interpreter import INTERPRETER
from companion.rulebook.typed.card_words import known_words
from companion.rulebook.typed.cards import LONGEST_TEXT, TypedProblem, read_typed
from companion.rules.cards import JOKER, Card, Joker, Rank, Suit, spell
from companion.rules.problems import Impossible
from companion.rules.scopa.house import CLASSIC


def read(text, language="en", scopa=None):
    typed = read_typed(text, language)
    typed = INTERPRETER.cards_meant(typed, scopa) if scopa else typed
    assert typed.unread == ()
    assert typed.is_cards
    return " + ".join(" ".join(spell(group)) for group in typed.groups)


@pytest.mark.parametrize("language", ["en", "it"])
@pytest.mark.parametrize(
    ("text", "cards"),
    [
        ("7h 8h 9h", "7h 8h 9h"),
        ("7♥,8♥,9♥", "7h 8h 9h"),
        ("7♥️8❤️9♡", "7h 8h 9h"),
        ("♥7 ♥8 ♠9", "7h 8h 9s"),
        ("♥ 7 8 9", "7h 8h 9h"),
        ("h7 h8 s9", "7h 8h 9s"),
        ("7 h, 8 h, 9 s", "7h 8h 9s"),
        ("7h8h9h", "7h 8h 9h"),
        ("8910s", "8s 9s 10s"),
        ("10sJsQs", "10s Js Qs"),
        ("JQK of spades", "Js Qs Ks"),
        ("Ts 1h", "10s Ah"),
        ("７ｈ ８ｈ", "7h 8h"),
        ("🂷🂸🃏", "7h 8h JK"),
        ("7-8-9 of hearts", "7h 8h 9h"),
        ("5, 6 e 7 di fiori", "5c 6c 7c"),
        ("7 jolly 9 di picche", "7s JK 9s"),
        ("re di cuori, jolly, fante di cuori", "Kh JK Jh"),
        ("RÈ DI CUORI, PICCHE E FIORI", "Kh Ks Kc"),
        ("l’asso di quadri e il due di quadri", "Ad 2d"),
        ("the ace of spades, a joker and a three of spades", "As JK 3s"),
        ("K a 2 of spades", "Ks As 2s"),
        ("a di picche, 2 di picche", "As 2s"),
        ("5h JK=6h 7h", "5h JK=6h 7h"),
        ("5h joker as 6 of hearts 7h", "5h JK=6h 7h"),
        ("jolly (4♥) 5♥ 6♥", "JK=4h 5h 6h"),
        ("7h and two jokers", "7h JK JK"),
        ("re di cuori e due jolly", "Kh JK JK"),
        ("K♥ due jolly", "Kh JK JK"),
        ("+ 7h 8h 9h ++ 2s 3s 4s;", "7h 8h 9h + 2s 3s 4s"),
        ("sette bello su cavallo di coppe", "7d + Qh"),
        ("K K 7 joker", "K K 7 JK"),
    ],
)
def test_cards_are_read_as_people_type_them(text, cards, language):
    assert read(text, language) == cards


def test_suit_letters_follow_the_language():
    assert read("10S JS QS KS + 5s 5c joker") == "10s Js Qs Ks + 5s 5c JK"
    assert read("10h-10c-10s") == "10h 10c 10s"
    assert read("10c-10q-10f-10p", "it") == "10h 10d 10c 10s"
    assert read("7d 7c 7s 7b", "it") == "7d 7h 7s 7c"
    assert read("7 q 8 q 9 q", "it") == "7d 8d 9d"
    assert read_typed("7p 7f 7h", "en").unread == ("7p", "7f")


def test_italian_courts_have_their_own_letters():
    assert read("Ff Dd Cc Qq Rp", "it") == "Jc Qd Qh Qd Ks"
    assert read("J Q K di picche", "it") == "Js Qs Ks"
    assert read("10 J Q di picche", "it") == "10s Js Qs"
    assert read("F D R di cuori", "it") == "Jh Qh Kh"


def test_in_scopa_8_9_and_10_are_the_courts():
    assert read("8d 9d 10d", scopa=CLASSIC) == "Jd Qd Kd"
    assert read("8d 9d", scopa=CLASSIC.but(queen_is_eight=True)) == "Qd Jd"


@pytest.mark.parametrize(
    ("text", "unread"),
    [
        ("7h 8x 9h", ("8x",)),
        ("7h 11h 9h 0h", ("11h", "0h")),
        ("7h 8h banana banana", ("banana",)),
        ("7h = 8h", ("=",)),
        ("7h 8x", ("8x",)),
        ("7h 8h 🍌", ("🍌",)),
    ],
)
def test_what_cannot_be_read_is_named(text, unread):
    typed = read_typed(text, "en")
    assert typed.is_cards
    assert typed.unread == unread


@pytest.mark.parametrize("language", ["en", "it"])
@pytest.mark.parametrize(
    "question",
    [
        "two jokers",
        "due jolly",
        "2 jokers",
        "asso dopo il re",
        "tre re",
        "three kings",
        "40",
        "121",
        "joker",
        "",
        "tris di jolly",
        "due jolly in una scala",
        "ace after king",
        "dopo",
        "fa scopa",
        "da asso ad asso",
        "cinque denari a testa",
    ],
)
def test_a_question_that_mentions_cards_is_not_a_list_of_them(question, language):
    assert not read_typed(question, language).is_cards


def test_a_text_longer_than_any_hand_is_refused():
    assert len(read_typed("7h " * (LONGEST_TEXT // 3), "en").cards) == LONGEST_TEXT // 3
    with pytest.raises(Impossible) as refusal:
        read_typed("x" * (LONGEST_TEXT + 1), "en")
    assert refusal.value.code is TypedProblem.TYPED_TOO_LONG


real = st.builds(Card, st.sampled_from(Rank), st.sampled_from(Suit))
groups = st.lists(st.lists(real | st.just(JOKER) | st.builds(Joker, real), min_size=1, max_size=6), max_size=4)


@given(groups, st.sampled_from([" ", ",", ", ", "-"]), st.sampled_from([str.lower, str.upper]))
def test_the_short_notation_reads_back_as_itself(melds, between, case):
    typed = read_typed(case(" + ".join(between.join(spell(meld)) for meld in melds)), "en")
    assert (typed.groups, typed.unread) == (tuple(map(tuple, melds)), ())


scraps = st.sampled_from(
    [*known_words(), *"0123456789acdfhjkqrs (),", "10", "two jokers", "İ", "ſ", "²", "٣"]
) | st.text(max_size=3)


@settings(max_examples=600)
@given(st.lists(scraps, max_size=80), st.sampled_from(["", " "]), st.sampled_from(["en", "it", "fr"]), st.booleans())
def test_any_text_is_read_or_refused_for_its_length(pieces, between, language, scopa):
    text = between.join(pieces)
    if len(text) > LONGEST_TEXT:
        with pytest.raises(Impossible):
            read_typed(text, language)
    else:
        typed = read_typed(text, language)
        typed = INTERPRETER.cards_meant(typed, CLASSIC) if scopa else typed
        assert all(typed.groups)
        assert all(isinstance(card, Card | Joker | Rank) for card in typed.cards)
