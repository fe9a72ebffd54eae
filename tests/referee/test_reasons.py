"""Every reason that the referee can give: a position that draws it, its rule, and its sentence in each language."""

# Each position reads best as one line of a table.
# ruff: noqa: E501

import re

import pytest

from companion.rulebook.book import find_rule
from companion.rules.referee.problems import RefereeProblem
from companion.rules.scala40.referee import Allowed, Refused
from companion.rules.scopa.referee import ScopaAllowed, ScopaRefused

RUN = "2h 3h 4h 5h 6h 7h 8h 9h 10h Jh Qh Kh"
ONE_JOKER = {"jokers_per_meld": 1}
TO_OPEN = {"opened": False, "rules": {"open_with_discard": True}}
ASSI = {"preset": "assi"}

# code: (route, question, rule, words of the English sentence, words of the Italian one)
# fmt: off
SCALA40 = {
    "set": ("meld", {"cards": "8h 8d JK"}, "jokers", "Three 8s, each of another suit. Worth 24", "Tre 8 di semi diversi"),
    "run": ("meld", {"cards": "9h 10h Jh Qh"}, "runs", "from 9 to queen. Worth 39: one short", "dal 9 alla donna"),
    "melds": ("opening", {"melds": "2h 2s 2c + 4h 4s 4c", "opened": True}, "melds", "needs no 40", "non servono"),
    "opens": ("opening", {"melds": "10s Js Qs Ks + 5s 5c JK"}, "opening", "40 + 15 = 55", "bastano 40"),
    "lays_off": ("layoff", {"meld": "5h 6h 7h", "cards": "8h"}, "laying-off", "now goes from 5 to 8", "dal 5 all’8"),
    "swaps": ("swap", {"meld": "Jh JK Kh", "card": "Qh"}, "swapping-a-joker", "the queen of hearts", "la donna di cuori"),
    "picks_up": ("pickup", {"card": "8h", "hand": "8c 8d 2c"}, "taking-the-discard", "in a new meld", "L’8 di cuori"),
    "picks_up_to_open": ("pickup", {"card": "Ks", "hand": "10s Js Qs 2c", **TO_OPEN}, "taking-the-discard", "opening of 40", "da 40"),
    "fits_no_meld": ("discard", {"card": "2c", "table": "5h 6h 7h"}, "discard-ban", "extends none", "non attacca"),
    "only_frees_a_joker": ("discard", {"card": "6h", "table": "5h JK 7h"}, "discard-ban", "only free", "soltanto"),
    "no_ban": ("discard", {"card": "JK", "rules": {"discard_ban": "nobody"}}, "discard-ban", "even the joker", "anche il jolly"),
    "ban_spares_opened": ("discard", {"card": "JK", "rules": {"discard_ban": "unopened"}}, "discard-ban", "has opened", "ha aperto"),
    "just_drawn": ("discard", {"card": "JK", "just_drawn": True}, "discard-ban", "just drawn", "appena pescata"),
    "closing_discard": ("discard", {"card": "JK", "hand": "JK"}, "closing", "last card", "ultima carta"),
    "every_card_barred": ("discard", {"card": "JK", "hand": "JK JK"}, "discard-ban", "Every card", "Tutte le carte"),
    "closes": ("close", {"hand": "2h 2c 2d 3h"}, "closing", "except the 3 of hearts", "tranne il 3 di cuori"),
    "too_few_cards": ("meld", {"cards": "3h 4h"}, "melds", "at least three", "almeno tre"),
    "only_jokers": ("meld", {"cards": "JK JK JK"}, "jokers", "one real card", "una carta vera"),
    "joker_limit": ("meld", {"cards": "8h JK JK", "rules": ONE_JOKER}, "jokers", "Two jokers", "Due jolly"),
    "suit_twice": ("meld", {"cards": "Kh Kh Ks"}, "sets", "Two kings of hearts: a set needs different suits.", "Due re di cuori"),
    "set_too_big": ("meld", {"cards": "Qh Qs Qd Qc JK"}, "sets", "Five queens", "Cinque donne"),
    "wrong_rank": ("meld", {"cards": "7h 7s 8d"}, "sets", "8 of diamonds does not belong with the 7s", "L’8 di quadri"),
    "wrong_suit": ("layoff", {"meld": "3h 4h 5h", "cards": "6d"}, "runs", "with the hearts", "non è di cuori"),
    "rank_twice": ("meld", {"cards": "7h 8h 8h 9h"}, "runs", "Two 8s of hearts", "Due 8 di cuori"),
    "gap": ("meld", {"cards": "3h JK 6h 7h"}, "runs", "4 of hearts and the 5 of hearts are missing: one joker", "Mancano il 4"),
    "ace_wraps": ("meld", {"cards": "Kh Ah 2h"}, "ace", "high or low", "in cima o in fondo"),
    "run_too_long": ("meld", {"cards": f"JK {RUN} Ah"}, "longest-run", "at most 13", "al massimo 13"),
    "two_real_aces": ("meld", {"cards": f"Ah {RUN} Ah", "rules": {"longest_run": 14}}, "longest-run", "real aces", "assi veri"),
    "mixture": ("meld", {"cards": "7h 8s 9d"}, "melds", "neither", "né lo stesso valore"),
    "short_of_forty": ("opening", {"cards": "8h 10h Jh 9h"}, "opening", "= 37: three short", "mancano tre punti"),
    "left_over": ("opening", {"cards": "10s Js Qs Ks Ad"}, "melds", "ace of diamonds is left over", "avanza l’asso"),
    "no_card_to_discard": ("close", {"hand": "2h 2c 2d"}, "keep-a-discard", "all three cards", "intera mano"),
    "not_opened": ("layoff", {"meld": "5h 6h 7h", "cards": "8h", "opened": False}, "before-opening", "8 of hearts", "l’8 di cuori"),
    "just_opened": ("swap", {"meld": "5h JK 7h", "card": "6h", "just_opened": True, "rules": {"layoff_when_opening": False}}, "before-opening", "very turn", "turno stesso"),
    "joker_keeps_its_place": ("layoff", {"meld": "5h 6h JK", "cards": "7h"}, "joker-meaning", "never shifts", "non si sposta"),
    "no_joker": ("swap", {"meld": "8h 8c 8d", "card": "8s"}, "swapping-a-joker", "the set of 8s", "combinazione di 8"),
    "joker_for_joker": ("swap", {"meld": "8h 8c JK", "card": "JK"}, "swapping-a-joker", "real card", "carta vera"),
    "not_the_jokers_card": ("swap", {"meld": "8h 8c JK", "card": "8h"}, "swapping-a-joker", "diamonds or the 8 of spades", "quadri o l’8"),
    "stock_only": ("pickup", {"card": "Ks", "hand": "10s Js Qs 2c", "opened": False}, "before-opening", "the stock", "dal mazzo"),
    "no_use_for_discard": ("pickup", {"card": "Ks", "hand": "2c 9d"}, "taking-the-discard", "king of spades", "re di picche"),
    "discard_not_in_opening": ("pickup", {"card": "2c", "hand": "10s Js Qs Ks 9d", **TO_OPEN}, "taking-the-discard", "no meld", "non forma"),
    "discard_does_not_open": ("pickup", {"card": "Ks", "hand": "Js Qs 2c", **TO_OPEN}, "opening", "makes 30", "vale 30"),
    "freed_joker_unplayed": ("pickup", {"card": "8s", "hand": "2c", "table": "8h 8c 8d JK", "rules": {"freed_joker": "play"}}, "swapping-a-joker", "freeing a joker", "prendendo un jolly"),
    "joker_discard": ("discard", {"card": "JK"}, "discard-ban", "A joker may not", "non si scarta"),
    "playable_discard": ("discard", {"card": "8h", "table": "5h 6h 7h"}, "discard-ban", "extends the run of hearts", "allunga la scala"),
    "first_turn": ("close", {"hand": "2h 2c 2d 3h", "first_turn": True}, "closing", "first turn", "primo giro"),
    "cannot_open": ("close", {"hand": "2h 2c 2d 3h", "opened": False}, "closing", "make 6", "a 6"),
    "cards_stuck": ("close", {"hand": "2h 2c 2d 5s 9d"}, "closing", "5 of spades and the 9 of diamonds", "il 5 di picche e il 9"),
    "opening_spoils_close": ("close", {"hand": "10s Js Qs JK 8h 2c", "table": "4h 5h 6h", "opened": False}, "closing", "laying 40 first", "prima i 40"),
}
SCOPA = {
    "trails": ("play", {"played": "2d", "table": "5h", "taken": ""}, "must-capture", "2 of coins can take nothing", "Il 2 di denari"),
    "takes_equal": ("play", {"played": "Qd", "table": "Qh", "taken": "Qh"}, "scopa", "knight of cups", "il cavallo di coppe"),
    "takes_sum": ("play", {"played": "Jd", "table": "5h 3s Kc", "taken": "5h 3s"}, "capturing", "5 + 3 = 8", "prende il 5"),
    "takes_fifteen": ("play", {"played": "Kd", "table": "5h Ac", "taken": "5h", "rules": {"preset": "quindici"}}, "fifteen", "10 + 5 = 15", "prende"),
    "ace_takes_all": ("play", {"played": "Ad", "table": "5h", "taken": "5h", "rules": ASSI}, "ace-sweeps", "is no scopa", "L’asso di denari"),
    "deal_stands": ("deal", {"table": "Kd Kh 2c 3c"}, "new-deal", "Two kings", "Due re"),
    "nothing_dealt": ("deal", {"table": "", "rules": {"deal": 10}}, "new-deal", "ten cards", "dieci carte"),
    "must_play_match": ("play", {"played": "2d", "table": "5h", "taken": "", "hand": "2d 5c", "rules": {"preset": "beginner"}}, "choice-of-card", "5 of batons", "5 di bastoni"),
    "must_capture": ("play", {"played": "5d", "table": "5h", "taken": ""}, "must-capture", "can take the 5 of cups", "può prendere"),
    "wrong_sum": ("play", {"played": "7d", "table": "5h 3s", "taken": "5h 3s"}, "capturing", "exactly 7", "5 + 3 = 8"),
    "not_fifteen": ("play", {"played": "7d", "table": "7h", "taken": "7h", "rules": {"capture": "fifteen"}}, "fifteen", "7 + 7 = 14", "fare 15"),
    "equal_card_first": ("play", {"played": "7d", "table": "7c 4h 3s", "taken": "4h 3s"}, "equal-card-first", "must take the 7 of batons", "deve prendere"),
    "not_the_fewest": ("play", {"played": "7d", "table": "Ac 2c 4h 3s", "taken": "Ac 2c 4h", "rules": {"fewest_cards": True}}, "fewest-cards", "3 of swords", "3 di spade"),
    "ace_must_take_all": ("play", {"played": "Ad", "table": "5h 3s", "taken": "5h", "rules": ASSI}, "ace-sweeps", "leave the 3", "lasciare il 3"),
    "ace_must_take_ace": ("play", {"played": "Ad", "table": "5h As", "taken": "5h As", "rules": ASSI}, "ace-sweeps", "ace of swords", "l’asso di spade"),
    "too_many_kings": ("deal", {"table": "Kd Kh Ks 3c"}, "new-deal", "Three kings", "Tre re"),
}
IMPOSSIBLE = [
    ("scala40/layoff", {"cards": "8h"}, "meld_or_table", "meld"),
    ("scala40/meld", {"cards": "Kh Kh Kh"}, "third_copy", "cards"),
    ("scala40/meld", {"cards": "1h 2h 3h"}, "unknown_card", "cards"),
    ("scala40/meld", {"cards": ""}, "no_cards", "cards"),
    ("scala40/meld", {"cards": "2h 3h 4h", "rules": {"jokers": 1}}, "unknown_house_rule", "rules.jokers"),
    ("scala40/opening", {}, "melds_or_cards", "melds"),
    ("scala40/opening", {"melds": "2h 3h 4h", "cards": "2h 3h 4h"}, "melds_or_cards", "melds"),
    ("scala40/opening", {"melds": "2h 3h 4h", "hand": "2h 3h 9c"}, "not_in_hand", "hand"),
    ("scala40/best", {"hand": f"{RUN} 2c 3c 4c"}, "hand_too_big", "hand"),
    ("scala40/layoff", {"meld": "2h 3h 9h", "cards": "4h"}, "illegal_table_meld", "meld"),
    ("scala40/swap", {"meld": "JK JK JK JK 5h", "card": "JK"}, "too_many_jokers", "card"),
    ("scala40/pickup", {"card": "5h", "hand": "5h", "table": "5h 6h 7h"}, "third_copy", "card"),
    ("scala40/pickup", {"card": "5h", "hand": f"{RUN} 2c 3c"}, "hand_too_big", "hand"),
    ("scala40/discard", {"card": "5h", "hand": "6h"}, "not_in_hand", "hand"),
    ("scala40/close", {"hand": "5h", "table": "5c JK JK", "rules": ONE_JOKER}, "illegal_table_meld", "table"),
    ("scopa/captures", {"played": "9d", "table": ""}, "not_in_pack", "played"),
    ("scopa/captures", {"played": "7d", "table": "7d"}, "card_twice", "played"),
    ("scopa/play", {"played": "7d", "table": "5h", "taken": "7c"}, "not_on_table", "taken"),
    ("scopa/play", {"played": "7d", "table": "", "taken": "", "hand": "7d 2c", "last_card": True}, "not_the_last_card", "last_card"),
    ("scopa/deal", {"table": "Kd Kh"}, "table_size", "table"),
]
# fmt: on


def post(app, path, question, language="en"):
    def field(name, value):
        if not isinstance(value, str) or name in ("card", "played"):
            return value
        grouped = name == "melds" or (name == "table" and path.startswith("scala40"))
        return [meld.split() for meld in value.split("+")] if grouped else value.split()

    body = {name: field(name, value) for name, value in question.items()}
    return app.test_client().post(f"/api/v1/{path}", json=body, headers={"Accept-Language": language})


@pytest.mark.parametrize(
    ("game", "allowed", "refused", "examples"),
    [("scala40", Allowed, Refused, SCALA40), ("scopa", ScopaAllowed, ScopaRefused, SCOPA)],
)
def test_every_reason_has_a_position_a_rule_and_a_sentence_in_both_languages(app, game, allowed, refused, examples):
    assert set(examples) == {*allowed, *refused}
    for code, (route, question, rule, english, italian) in examples.items():
        said = {language: post(app, f"{game}/{route}", question, language).json for language in ("en", "it")}
        assert (said["en"]["code"], said["en"]["rule"]) == (code, rule)
        assert said["en"]["legal"] is (code in set(allowed))
        assert said["en"]["rule_url"] == f"/rules/{game}#{rule}"
        assert find_rule(game, rule).number
        assert english in said["en"]["message"]
        assert italian in said["it"]["message"]
        assert not re.search(r"\b(the|of|is)\b", said["it"]["message"])


def test_what_cannot_be_is_a_422_that_names_its_field(app):
    for path, question, code, field in IMPOSSIBLE:
        answers = [post(app, path, question, language) for language in ("en", "it")]
        english, italian = (answer.json["error"] for answer in answers)
        assert (answers[0].status_code, english["code"], english["field"]) == (422, code, field)
        assert english["message"] != italian["message"]
    # The others belong to the screens, the box and the solver, and are tested with those.
    untried = set(RefereeProblem) - {code for _, _, code, _ in IMPOSSIBLE}
    assert untried == {"too_hard", "too_many_cards", "too_many_groups", "hand_unreadable", "verdict_does_not_fit"}


def test_a_meld_comes_in_order_with_its_other_readings_and_what_would_reverse_it(app):
    answer = post(app, "scala40/meld", {"cards": "8h jk JK"}).json
    assert (answer["kind"], answer["value"], answer["cards"]) == ("run", 27, ["8h", "JK=9h", "JK=10h"])
    assert [(each["kind"], each["value"]) for each in answer["readings"]] == [("set", 24), ("run", 21)]
    message = "Illegal where a meld may hold only one joker."
    assert answer["elsewhere"] == [{"option": "jokers_per_meld", "value": 1, "message": message}]
    assert "value" not in post(app, "scala40/meld", {"cards": "Kh Kh Ks"}).json


@pytest.mark.parametrize(
    ("route", "question", "most_if_opened", "codes"),
    [
        ("pickup", {"card": "Ac", "hand": "2c 3c"}, 9, ("picks_up", "stock_only")),
        ("discard", {"card": "JK", "hand": "JK", "rules": {"discard_ban": "unopened"}}, 10, ("ban_spares_opened", "joker_discard")),
        ("close", {"hand": "Kd"}, 10, ("cards_stuck", "cannot_open")),
    ],
)  # fmt: skip
def test_a_hand_too_large_to_have_opened_has_not_unless_the_caller_says_so(app, route, question, most_if_opened, codes):
    def code(held, **given):
        hand = f"{question['hand']} 2h 4h 6h 8h 10h Qh 3s 5s 7s 9s Js Ks".split()[:held]
        return post(app, f"scala40/{route}", question | {"hand": hand} | given).json["code"]

    opened, unopened = codes
    assert [code(held) for held in (most_if_opened, most_if_opened + 1, 13)] == [opened, unopened, unopened]
    assert [code(13, opened=True), code(most_if_opened, opened=False)] == [opened, unopened]


def test_the_search_knows_that_a_player_with_thirteen_cards_has_not_opened(app):
    asked = "can I take the Ac from the discard pile with 2c 3c 2h 4h 6h 8h 10h Qh 3s 5s 7s 9s Js in my hand?"
    found = app.test_client().get("/api/v1/rules/search", query_string={"q": asked}).json
    assert (found["route"], found["ruling"]["code"]) == ("scala40/pickup", "stock_only")


def test_plans_come_as_moves(app):
    answer = post(app, "scala40/close", {"hand": "6h Kc Kd 8h 2c", "table": "9s 9c 9d + 5h JK 7h"}).json
    assert answer["moves"] == [
        {"type": "swap", "cards": ["6h"], "meld": 1},
        {"type": "meld", "cards": ["Kc", "Kd", "JK"], "meld": 2},
        {"type": "layoff", "cards": ["8h"], "meld": 1},
    ]
    assert answer["discard"] == "2c"
    best = post(app, "scala40/best", {"hand": "10s Js Qs Ks 2c"}).json
    assert best == {"melds": [["10s", "Js", "Qs", "Ks"]], "value": 40, "left": ["2c"], "can_open": True}


def test_a_short_opening_still_gives_its_value_and_a_capture_its_scopa(app):
    assert post(app, "scala40/opening", {"melds": "Ah Ad Ac"}).json["value"] == 33
    assert post(app, "scopa/play", {"played": "5d", "table": "5h", "taken": "5h"}).json["scopa"] is True
    assert post(app, "scopa/captures", {"played": "5d", "table": "5h 5s"}).json == {"captures": [["5h"], ["5s"]]}
