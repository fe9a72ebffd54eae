"""Answers a dispute of the search box through the API's own route for its question, so that the two agree."""

from companion.rules.cards import spell
from companion.rules.referee.question import HAND
from companion.web.api.models import Model
from companion.web.games.scala40 import api_counts
from companion.web.games.scala40 import api_rulings as api
from companion.web.referee.dispute import Dispute


def through_its_route(dispute: Dispute) -> tuple[str, Model]:
    """Put a dispute to the API. Return the name of the route that was asked, such as `meld`, and its answer."""
    return dispute.question.name, _answer(dispute)


def _answer(dispute: Dispute) -> Model:
    """Write the dispute's cards and switches as the body of its question's route, and call that route."""
    cards, card, hand = (spell(dispute.cards(zone)) for zone in ("cards", "card", HAND))
    table, switches = [spell(meld) for meld in dispute.groups("melds")], dispute.switches_on
    opened, just_opened = "unopened" not in switches, "just_opened" in switches
    match dispute.question.name:
        case "meld":
            return api.meld(api.MeldQuestion(cards=cards))
        case "opening":
            laid, loose = (table, None) if table else (None, cards)
            return api.opening(api.OpeningQuestion(melds=laid, cards=loose, opened="opened" in switches))
        case "best":
            return api.best(api.BestQuestion(hand=hand))
        case "layoff":
            return api.layoff(api.LayoffQuestion(table=table, cards=card, opened=opened, just_opened=just_opened))
        case "swap":
            return api.swap(api.SwapQuestion(table=table, card=card[0], opened=opened, just_opened=just_opened))
        case "pickup":
            return api.pickup(api.PickupQuestion(card=card[0], hand=hand, table=table, opened=opened))
        case "discard":
            held = [*card, *hand] if hand or "last_in_hand" in switches else None
            drawn = "just_drawn" in switches
            return api.discard(
                api.DiscardQuestion(card=card[0], table=table, opened=opened, just_drawn=drawn, hand=held)
            )
        case "close":
            first_turn = "first_turn" in switches
            return api.close(api.CloseQuestion(hand=hand, table=table, opened=opened, first_turn=first_turn))
    return api_counts.hand(api_counts.HandQuestion(cards=cards))
