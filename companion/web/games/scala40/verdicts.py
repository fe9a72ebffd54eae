"""Turns the answer to each question of Scala 40 into a verdict. `referee.py` gives each function to its screen."""

from collections.abc import Sequence
from dataclasses import replace
from typing import cast

from companion.rulebook.scala40.melds import melds_in_order
from companion.rules.cards import JOKER, undeclared
from companion.rules.referee.question import HAND, Count
from companion.rules.referee.ruling import Ruling
from companion.rules.scala40.house import Scala40Rules
from companion.rules.scala40.questions import SWAP
from companion.rules.scala40.referee import (
    Allowed,
    Best,
    Kind,
    Meld,
    MoveType,
    Opening,
    Plan,
    Refused,
    judge_opening,
    judge_ungrouped,
)
from companion.rules.scala40.referee.meld import FULL_SET, jokers
from companion.rules.scala40.rule_ids import Rule
from companion.web.games.scala40.choosing import is_legal
from companion.web.games.scala40.ruling_words import no_jokers_in_the_forty, short_of_forty
from companion.web.referee.dispute import Cards, Dispute
from companion.web.referee.phrases import capitalised, number, the
from companion.web.referee.verdict import Verdict, WorkingLine, added_up
from companion.web.referee.words import verdict_from
from companion.web.shared.languages import N_, _, ngettext, pgettext

_MOVES = {
    MoveType.MELD: N_("Lay meld %(number)s"),
    MoveType.LAYOFF: N_("Add to meld %(number)s"),
    MoveType.SWAP: N_("Swap for the joker of meld %(number)s"),
}


def meld(ruling: Ruling[Meld], _dispute: Dispute, _rules: Scala40Rules) -> Verdict:
    """The verdict on a meld. Too few cards are not refused, since more may be about to be tapped."""
    verdict = verdict_from(ruling, _("Legal run"), _("Not a meld"))
    if ruling.reason is Refused.TOO_FEW_CARDS:
        return replace(verdict, tone="plain", headline=_("Not a meld yet"), culprits=(), refusal=None)
    if ruling.outcome and ruling.outcome.kind is Kind.SET:
        full = len(ruling.outcome.cards) == FULL_SET
        return replace(
            verdict, headline=pgettext("of four", "Legal set") if full else pgettext("of three", "Legal set")
        )
    return verdict


def opening(ruling: Ruling[Opening], dispute: Dispute, rules: Scala40Rules) -> Verdict:
    """The verdict on an opening, which says so if it stands or falls by where a joker lies."""
    if "opened" in dispute.switches:
        return verdict_from(ruling, _("Legal melds"), _("Not all melds"))
    value = ruling.outcome.value if ruling.outcome else 0
    is_short = ruling.reason is Refused.SHORT_OF_FORTY
    verdict = verdict_from(
        ruling, _("Opens with %(value)s", value=value), short_of_forty(value) if is_short else _("No opening")
    )
    cards = (*dispute.cards("cards"), *dispute.cards("melds"))
    if not jokers(cards) or not ruling.outcome:
        return verdict
    return replace(
        verdict, said=lambda: f"{verdict.sentences} {_with_the_jokers_moved(cards, is_short, rules)}".strip()
    )


def _with_the_jokers_moved(cards: Cards, is_short: bool, rules: Scala40Rules) -> str:
    """Say what an opening makes with its jokers elsewhere, if that would change the verdict."""
    if is_short:
        best = judge_ungrouped(undeclared(cards), rules)
        return (
            _("It makes %(value)s if a joker is moved.", value=best.outcome.value)
            if best.legal and best.outcome
            else ""
        )
    in_order = [judge_opening(cast(Sequence[Cards], melds), rules) for melds in melds_in_order(cards, rules)]
    if any(each.legal for each in in_order) or not (in_order and (laid := in_order[0].outcome)):
        return ""
    return _("A joker has been moved: in the order tapped they make only %(value)s.", value=laid.value)


def best(found: Best, _dispute: Dispute, rules: Scala40Rules) -> Verdict:
    return best_of(found.melds, len(found.left), rules)


def at_best(value: int) -> str:
    """Say in a few words what a hand's best melds are worth, as another table's verdict."""
    return _("%(value)s at best", value=value) if value else _("nothing towards the 40")


def best_of(melds: tuple[Meld, ...], left: int, rules: Scala40Rules) -> Verdict:
    """The verdict on a hand whose best melds are these, and leave `left` cards in hand."""
    found = Best(melds, (), without_jokers=rules.open_without_jokers)
    short = at_best(found.value)
    if not found.melds:
        said = _("These cards make no meld that leaves a card to discard.")
        return Verdict("no", _("Nothing to lay"), said, Rule.MELDS, 0, short)
    said = ngettext(
        "No melds are worth more than these, which leave one card in hand.",
        "No melds are worth more than these, which leave %(number)s cards in hand.",
        left,
        number=number(left),
    )
    if found.without_jokers:
        said = _("No melds make a higher opening than these.") + " " + no_jokers_in_the_forty()
    return Verdict(
        "yes" if found.can_open else "plain",
        _("Opens with %(value)s", value=found.value) if found.can_open else short_of_forty(found.value),
        said,
        Rule.OPENING,
        found.value,
        short,
        rows=tuple(WorkingLine("", meld.cards, added_up(meld.values)) for meld in found.melds),
        uses=tuple(card for meld in found.melds for card in meld.cards),
    )


def _on_any_meld(ruling: Ruling[Meld], yes: str, no: str) -> Verdict:
    """The verdict on a layoff or a swap, with a line for every meld that it changes or could change."""
    on_each = ruling.facts.get("shares") or ruling.facts.get("on_each_meld", ())
    rows = tuple(
        WorkingLine(_("Meld %(number)s becomes", number=index), after.cards)
        for index, each in enumerate(on_each, 1)
        if each and each.outcome
        for after in (each.outcome, *(() if "shares" in ruling.facts else each.facts.get("readings", ())))
    )
    return verdict_from(ruling, yes, no, rows=rows)


def layoff(ruling: Ruling[Meld], dispute: Dispute, _rules: Scala40Rules) -> Verdict:
    """The verdict on adding cards, which also says if one of them could take a joker instead."""
    verdict = _on_any_meld(ruling, _("Can be added"), _("Cannot be added"))

    def said() -> str:
        swaps = (
            replace(dispute, question=SWAP, zones={**dispute.zones, "card": ((card,),)})
            for card in dispute.cards("card")
        )
        card = next((each.cards("card")[0] for each in swaps if is_legal(each)), None)
        if card is None or ruling.reason is Refused.JOKER_KEEPS_ITS_PLACE:
            return verdict.sentences
        instead = _("%(card)s may be swapped for the joker instead.", card=the(card))
        return f"{verdict.sentences} {capitalised(instead)}"

    return replace(verdict, said=said)


def swap(ruling: Ruling[Meld], _dispute: Dispute, _rules: Scala40Rules) -> Verdict:
    return _on_any_meld(ruling, _("Take the joker"), _("The joker stays"))


def _planned(ruling: Ruling[Plan], yes: str, no: str, brought: Cards = ()) -> Verdict:
    """The verdict on a whole turn, with a line for each move of the solver's plan.

    `brought` is the card taken from the discard pile, if any, which everyone has seen.
    """
    plan = ruling.outcome
    if plan is None:
        # Play goes on, so a refusal shows no card of the hand.
        figure = len(ruling.culprits) if ruling.reason is Refused.CARDS_STUCK else ruling.facts.get("value", 0)
        return verdict_from(ruling, yes, no, figure=figure)
    moves = plan.moves
    rows = tuple(WorkingLine(_(_MOVES[move.type], number=move.meld + 1), move.cards) for move in moves)
    uses = list(undeclared(card for move in moves for card in move.cards))
    if plan.discard and not brought:
        rows += (WorkingLine(pgettext("a move", "Discard"), (plan.discard,)),)
        uses.append(plan.discard)
    # What came from the pile or the table is not from the hand, and must not give away its twin there.
    for card in (*undeclared(brought), *(JOKER for move in moves if move.type is MoveType.SWAP)):
        if card in uses:
            uses.remove(card)
    return verdict_from(ruling, yes, no, rows=rows, uses=tuple(uses))


def pickup(ruling: Ruling[Plan], dispute: Dispute, _rules: Scala40Rules) -> Verdict:
    return _planned(ruling, _("May be taken"), _("May not be taken"), dispute.cards("card"))


def discard(ruling: Ruling[None], dispute: Dispute, _rules: Scala40Rules) -> Verdict:
    """The verdict on a discard. The hand is shown only to prove that every card in it is barred."""
    rests_on_the_hand = ruling.reason is Allowed.EVERY_CARD_BARRED or (ruling.legal and "supposing" in ruling.facts)
    uses = dispute.cards(HAND) if rests_on_the_hand else ()
    return verdict_from(ruling, _("May be thrown"), _("May not be thrown"), uses=uses)


def close(ruling: Ruling[Plan], _dispute: Dispute, _rules: Scala40Rules) -> Verdict:
    return _planned(ruling, _("Closes"), _("Cannot close"))


def hand_value(count: Count, _dispute: Dispute, _rules: Scala40Rules) -> Verdict:
    value = count.value
    said = _("Left in hand, a joker costs 25, an ace 11 and a court card 10, melds or not.")
    if value == 1:
        said = _("At this table an ace costs 1 when it is the only card left.")
    short = _("worth %(value)s", value=value)
    return Verdict("plain", capitalised(short), said, Rule.HAND_VALUE, value, short)
