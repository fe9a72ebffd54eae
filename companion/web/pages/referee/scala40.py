"""The verdict for each question of Scala 40."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from companion.rules.cards import JOKER
from companion.rules.referee import scala40
from companion.rules.referee.book import Scala40Rule as Rule
from companion.rules.referee.ruling import Ruling
from companion.rules.referee.scala40 import Allowed, Kind, Meld, MoveType, Plan, Refused
from companion.rules.referee.scala40.meld import FULL_SET, undeclared
from companion.rules.scala40.hand import hand_value
from companion.rules.scala40.house import Scala40Rules
from companion.web.languages import N_, _, ngettext, pgettext
from companion.web.pages.referee.dispute import Cards, Dispute
from companion.web.pages.referee.verdict import Row, Verdict
from companion.web.wording.referee.phrases import capitalised, number
from companion.web.wording.referee.scala40 import short_of_forty

_MOVES = {
    MoveType.MELD: N_("Lay meld %(number)s"),
    MoveType.LAYOFF: N_("Add to meld %(number)s"),
    MoveType.SWAP: N_("Swap for the joker of meld %(number)s"),
}


def grouped(cards: Cards, rules: Scala40Rules) -> Sequence[Meld]:
    """The melds that the cards of an opening make, even if some cards are left over."""
    ruling = scala40.judge_ungrouped(cards, rules)
    return ruling.outcome.melds if ruling.outcome else ruling.facts.get("melds", ())


def _meld(dispute: Dispute, rules: Scala40Rules) -> Verdict:
    ruling = scala40.judge_meld(dispute.cards("cards"), rules)
    verdict = Verdict.of(ruling, _("Legal run"), _("Not a meld"))
    if ruling.reason is Refused.TOO_FEW_CARDS:
        return replace(verdict, tone="plain", headline=_("Not a meld yet"), culprits=())
    if ruling.outcome and ruling.outcome.kind is Kind.SET:
        full = len(ruling.outcome.cards) == FULL_SET
        return replace(
            verdict, headline=pgettext("of four", "Legal set") if full else pgettext("of three", "Legal set")
        )
    return verdict


def _opening(dispute: Dispute, rules: Scala40Rules) -> Verdict:
    ruling = scala40.judge_ungrouped(dispute.cards("cards"), rules)
    value = ruling.outcome.value if ruling.outcome else 0
    no = short_of_forty(value) if ruling.reason is Refused.SHORT_OF_FORTY else _("No opening")
    return Verdict.of(ruling, _("Opens with %(value)s", value=value), no)


def _best(dispute: Dispute, rules: Scala40Rules) -> Verdict:
    best = scala40.best_melds(dispute.cards("hand"), rules)
    short = _("%(value)s at best", value=best.value)
    if not best.melds:
        said = _("These cards make no meld that leaves a card to discard.")
        return Verdict("no", _("Nothing to lay"), said, Rule.MELDS, 0, _("nothing to lay"))
    said = ngettext(
        "No melds are worth more than these, which leave one card in hand.",
        "No melds are worth more than these, which leave %(number)s cards in hand.",
        len(best.left),
        number=number(len(best.left)),
    )
    return Verdict(
        "yes" if best.can_open else "plain",
        _("Opens with %(value)s", value=best.value) if best.can_open else short_of_forty(best.value),
        said,
        Rule.OPENING,
        best.value,
        short,
        rows=tuple(Row("", meld.cards, _sum(meld.values)) for meld in best.melds),
        uses=tuple(card for meld in best.melds for card in meld.cards),
    )


def _on_any_meld(rulings: Sequence[Ruling[Meld]], yes: str, no: str) -> Verdict:
    """Every place where the move is legal; if there is none, the refusal that came nearest."""
    rows = tuple(
        Row(_("Meld %(number)s becomes", number=index), meld.cards)
        for index, ruling in enumerate(rulings, 1)
        if ruling.outcome
        for meld in (ruling.outcome, *ruling.facts.get("readings", ()))
    )
    far_off = (Refused.WRONG_SUIT, Refused.WRONG_RANK, Refused.NO_JOKER)
    return Verdict.of(min(rulings, key=lambda each: (not each.legal, each.reason in far_off)), yes, no, rows=rows)


def _standing(dispute: Dispute) -> dict[str, bool]:
    return {"opened": "unopened" not in dispute.switches, "just_opened": "just_opened" in dispute.switches}


def _layoff(dispute: Dispute, rules: Scala40Rules) -> Verdict:
    cards, melds = dispute.cards("card"), dispute.groups("melds")
    rulings = [scala40.judge_layoff(meld, cards, rules, **_standing(dispute)) for meld in melds]
    return _on_any_meld(rulings, _("Can be added"), _("Cannot be added"))


def _swap(dispute: Dispute, rules: Scala40Rules) -> Verdict:
    [card], melds = dispute.cards("card"), dispute.groups("melds")
    rulings = [scala40.judge_swap(meld, card, rules, **_standing(dispute)) for meld in melds]
    return _on_any_meld(rulings, _("Take the joker"), _("The joker stays"))


def _planned(ruling: Ruling[Plan], yes: str, no: str, brought: Cards = ()) -> Verdict:
    """`brought` is a card that joined the hand, and is on show anyway."""
    plan = ruling.outcome
    moves = plan.moves if plan else ()
    rows = tuple(Row(_(_MOVES[move.type], number=move.meld + 1), move.cards) for move in moves)
    uses = list(undeclared(ruling.culprits or (card for move in moves for card in move.cards)))
    if plan and plan.discard and not brought:
        rows += (Row(pgettext("a move", "Discard"), (plan.discard,)),)
        uses.append(plan.discard)
    # What came from the pile or the table is not from the hand, and must not give away its twin there.
    for card in (*undeclared(brought), *(JOKER for move in moves if move.type is MoveType.SWAP)):
        if card in uses:
            uses.remove(card)
    return Verdict.of(ruling, yes, no, rows=rows, uses=tuple(uses))


def _pickup(dispute: Dispute, rules: Scala40Rules) -> Verdict:
    [card], opened = dispute.cards("card"), "unopened" not in dispute.switches
    ruling = scala40.judge_pickup(card, dispute.cards("hand"), rules, table=dispute.groups("melds"), opened=opened)
    return _planned(ruling, _("May be taken"), _("May not be taken"), (card,))


def _discard(dispute: Dispute, rules: Scala40Rules) -> Verdict:
    [card], rest, switches = dispute.cards("card"), dispute.cards("hand"), dispute.switches
    ruling = scala40.judge_discard(
        card,
        rules,
        table=dispute.groups("melds"),
        opened="unopened" not in switches,
        just_drawn="just_drawn" in switches,
        hand=(card, *rest) if rest or "last_in_hand" in switches else None,
    )
    uses = rest if ruling.reason is Allowed.EVERY_CARD_BARRED else ()
    return Verdict.of(ruling, _("May be thrown"), _("May not be thrown"), uses=uses)


def _close(dispute: Dispute, rules: Scala40Rules) -> Verdict:
    ruling = scala40.judge_close(
        dispute.cards("hand"),
        rules,
        table=dispute.groups("melds"),
        opened="unopened" not in dispute.switches,
        first_turn="first_turn" in dispute.switches,
    )
    return _planned(ruling, _("Closes"), _("Cannot close"))


def _hand(dispute: Dispute, rules: Scala40Rules) -> Verdict:
    value = hand_value(dispute.cards("cards"), rules)
    said = _("Left in hand, a joker costs 25, an ace 11 and a court card 10, melds or not.")
    if value == 1:
        said = _("At this table an ace costs 1 when it is the only card left.")
    short = _("worth %(value)s", value=value)
    return Verdict("plain", capitalised(short), said, Rule.HAND_VALUE, value, short)


def _sum(values: Sequence[int]) -> str:
    return f"{' + '.join(map(str, values))} = {sum(values)}"


ANSWERS: Mapping[str, Callable[[Dispute, Scala40Rules], Verdict]] = {
    "meld": _meld,
    "opening": _opening,
    "best": _best,
    "layoff": _layoff,
    "swap": _swap,
    "pickup": _pickup,
    "discard": _discard,
    "close": _close,
    "hand": _hand,
}
