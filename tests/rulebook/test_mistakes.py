"""After a mistake the book says what to do, and never passes our suggestion off as a published rule."""

import re

import pytest

from companion.rulebook.book import rule_after, rules_of
from companion.rules.scala40.referee.reasons import Refused as Scala40Refused
from companion.rules.scopa.referee import ScopaRefused
from companion.web.referee.contract import referees
from tests.sheet.test_menu import rows
from tests.support.clients import Visitor


@pytest.mark.parametrize(("game", "reasons"), [("scala40", Scala40Refused), ("scopa", ScopaRefused)])
def test_every_refusal_has_exactly_one_rule_that_says_what_now(game, reasons):
    answered = [reason for rule in rules_of(game).values() if rule.what_now for reason in rule.what_now.after]
    assert sorted(answered) == sorted(reasons)


def test_a_refusal_leads_to_its_rule():
    assert rule_after("scala40", Scala40Refused.SHORT_OF_FORTY).id == "short-opening"
    assert rule_after("scopa", ScopaRefused.MUST_CAPTURE).id == "missed-capture"
    assert rule_after("scopa", "takes_sum") is None


@pytest.mark.parametrize("game", referees())
def test_what_now_shortens_something_that_its_rule_says(game):
    for rule in rules_of(game).values():
        assert bool(rule.what_now) == bool(rule.sourced or rule.suggestion), rule.id
        assert not rule.what_now or getattr(rule, rule.what_now.basis), rule.id


def test_the_page_keeps_a_source_apart_from_our_suggestion(app):
    page = Visitor(app).get("/rules/scala40").text

    def rule(anchor):
        return re.search(rf'id="{anchor}".*?</article>', page, re.DOTALL)[0]

    published, ours = rule("short-opening").split("Our suggestion")
    assert "Source: the rules of a club in Cava Manara." in published
    assert "go back into the hand" in ours
    assert "Source" not in ours + rule("wrong-count")
    assert "Our suggestion" not in rule("misdeal")


@pytest.mark.parametrize("game", referees())
@pytest.mark.parametrize("language", ["en", "it"])
def test_the_rule_on_penalties_quotes_the_label_in_the_games_menu(app, circle, game, language):
    menu = rows(Visitor(app, circle.key, language=language), f"/games/{circle.start(game, 'Anna', 'Bruno')}/menu")
    label = re.search("[“«](.+)[”»]", rules_of(game)["penalties"].text.say(language))[1]
    assert "/penalty" in menu[label]


def test_the_page_says_where_a_variant_is_played(app):
    assert "In Emilia fa parte della sbarazzina." in Visitor(app, language="it").get("/rules/scopa").text
