"""Answers a dispute of the search box through the API's own route for its question, so that the two agree."""

from companion.rules.cards import spell
from companion.rules.scopa.questions import CAPTURES, DEAL, PRIMIERA, SCOPA
from companion.web.api.models import Model
from companion.web.games.scopa import api_counts
from companion.web.games.scopa import api_rulings as api
from companion.web.referee.dispute import Dispute


def through_its_route(dispute: Dispute) -> tuple[str, Model]:
    """The last part of the route's path, and the route's answer."""
    question, table = dispute.question, spell(dispute.cards("table"))
    if question is PRIMIERA:
        piles = [spell(pile) for pile in dispute.groups("piles")]
        return "primiera", api_counts.who_has_the_primiera(api_counts.PrimieraQuestion(piles=piles))
    if question is DEAL:
        return "deal", api.deal(api.DealQuestion(table=table))
    [played] = spell(dispute.cards("played"))
    if question is CAPTURES:
        return "captures", api.captures(api.CapturesQuestion(played=played, table=table))
    taken = spell(
        question.judge(dispute.position, dispute.rules).facts["taken"] if question is SCOPA else dispute.cards("taken")
    )
    last_card = "last_card" in dispute.switches
    return "play", api.play(api.PlayQuestion(played=played, table=table, taken=taken, last_card=last_card))
