"""Answers a dispute of the search box through the API's own route for its question, so that the two agree."""

from companion.rules.cards import spell
from companion.rules.referee.question import HAND
from companion.web.api.models import Model
from companion.web.games.scala40 import api_counts
from companion.web.games.scala40 import api_rulings as api
from companion.web.referee.dispute import Dispute


def through_its_route(dispute: Dispute) -> tuple[str, Model]:
    """The last part of the route's path, and the route's answer."""
    return dispute.question.name, _answer(dispute)


def _answer(dispute: Dispute) -> Model:
    cards, card, hand = (spell(dispute.cards(zone)) for zone in ("cards", "card", HAND))
    table, on = [spell(meld) for meld in dispute.groups("melds")], dispute.switches_on
    opened = "unopened" not in on
    match dispute.question.name:
        case "meld":
            return api.meld(api.MeldQuestion(cards=cards))
        case "opening":
            laid = [spell(group) for group in dispute.groups("cards")]
            return api.opening(api.OpeningQuestion(melds=laid) if len(laid) > 1 else api.OpeningQuestion(cards=cards))
        case "best":
            return api.best(api.BestQuestion(hand=hand))
        case "layoff":
            meld, just = _meld_ruled_on(dispute), "just_opened" in on
            return api.layoff(api.LayoffQuestion(meld=meld, cards=card, opened=opened, just_opened=just))
        case "swap":
            meld, just = _meld_ruled_on(dispute), "just_opened" in on
            return api.swap(api.SwapQuestion(meld=meld, card=card[0], opened=opened, just_opened=just))
        case "pickup":
            return api.pickup(api.PickupQuestion(card=card[0], hand=hand, table=table, opened=opened))
        case "discard":
            held, drawn = card if "last_in_hand" in on else None, "just_drawn" in on
            return api.discard(
                api.DiscardQuestion(card=card[0], table=table, opened=opened, just_drawn=drawn, hand=held)
            )
        case "close":
            return api.close(api.CloseQuestion(hand=hand, table=table, opened=opened, first_turn="first_turn" in on))
    return api_counts.hand(api_counts.HandQuestion(cards=cards))


def _meld_ruled_on(dispute: Dispute) -> list[str]:
    """The meld that decided the ruling, since the routes for laying off and swapping take only one."""
    ruling = dispute.question.judge(dispute.position, dispute.rules)
    each = zip(dispute.groups("melds"), ruling.facts["on_each_meld"], strict=True)
    return spell(next(meld for meld, its in each if its.reason is ruling.reason))
