"""What cards typed into the search box ask about Scopa."""

from collections.abc import Sequence

from companion.rules.cards import AnyCard, Card, Rank, Suit
from companion.rules.scopa.house import ScopaRules
from companion.rules.scopa.pack import RE_BELLO, SETTEBELLO, ranks
from companion.rules.scopa.questions import CAPTURES, DEAL, PLAY, PRIMIERA
from companion.rules.scopa.referee import dealt_face_up
from companion.web.games.scopa import meanings
from companion.web.referee.dispute import Cards, Dispute
from companion.web.referee.verdict import Verdict
from companion.web.rulebook.contract import BoxParts, Fit
from companion.web.rulebook.rulings import BoxRuling, as_on_screen, rule_on
from companion.web.rulebook.typed import TypedCards
from companion.web.shared.languages import N_, _

_NAMED = {"sette bello": SETTEBELLO, "7 bello": SETTEBELLO, "re bello": RE_BELLO}


def _fit(typed: TypedCards) -> Fit:
    if typed.italian_suits or typed.named & set(_NAMED.values()):
        return Fit.CERTAIN
    if any(isinstance(card, Card) and Rank.EIGHT <= card.rank <= Rank.TEN for card in typed.cards):
        return Fit.FOREIGN
    groups = typed.suited_groups
    one_played_on_others = len(groups) > 1 and len(groups[0]) == 1
    return Fit.LIKELY if typed.suited == len(typed.cards) and one_played_on_others else Fit.UNLIKELY


def _card_meant(card: AnyCard | Rank, rules: ScopaRules) -> AnyCard | Rank:
    """8, 9 and 10 are the court cards that capture as those."""
    if isinstance(card, Card) and Rank.EIGHT <= card.rank <= Rank.TEN:
        return Card(ranks(rules)[card.rank - 1], card.suit)
    if isinstance(card, Rank) and Rank.EIGHT <= card <= Rank.TEN:
        return ranks(rules)[card - 1]
    return card


def _rulings(groups: Sequence[Cards], rules: ScopaRules) -> list[BoxRuling]:
    first, *others = groups
    if not others:
        real = [card for card in first if isinstance(card, Card)]
        if len(first) == dealt_face_up(rules) and sum(card.rank is Rank.KING for card in real) > 1:
            return [rule_on(Dispute(DEAL, rules, {"table": (first,)}))]
        captures = rule_on(Dispute(CAPTURES, rules, _played(first[:1], first[1:])))
        if len(first) == len(Suit) == len({card.suit for card in real}):
            return [rule_on(Dispute(PRIMIERA, rules, {"piles": (first,)}), _one_pile), captures]
        return [captures]
    if len(first) > 1:
        return [rule_on(Dispute(PRIMIERA, rules, {"piles": tuple(groups)}))]
    if len(others) == 1:
        return [rule_on(Dispute(CAPTURES, rules, _played(first, others[0])))]
    # "7d takes 4h 3s on 7c 4h 3s": the taken cards need not be repeated among those of the table.
    taken = others[0]
    rest = tuple(card for group in others[1:] for card in group if card not in taken)
    return [rule_on(Dispute(PLAY, rules, _played(first, taken + rest) | {"taken": (taken,)}))]


def _rule_on(dispute: Dispute) -> BoxRuling:
    alone = dispute.question is PRIMIERA and len(dispute.groups("piles")) == 1
    return rule_on(dispute, _one_pile if alone else as_on_screen)


def _played(card: Cards, table: Cards) -> dict[str, tuple[Cards, ...]]:
    return {"played": (card,), "table": (table,)}


def _one_pile(dispute: Dispute) -> Verdict:
    verdict = as_on_screen(dispute)
    if not verdict.rows:
        return verdict
    said = _("To see who has it, add + and the other side’s cards.")
    return Verdict("plain", "Primiera", said, verdict.rule, rows=(verdict.rows[0]._replace(label=""),))


BOX = BoxParts(
    suggestions=(N_("Primiera tie"), N_("7 of coins on 4h 3s 7c"), N_("Can a king take a 6 and a 4?")),
    named_cards=_NAMED,
    fit=_fit,
    card_meant=_card_meant,
    rulings=_rulings,
    meant=meanings.meant,
    suited=meanings.suited,
    rule_on=_rule_on,
)
