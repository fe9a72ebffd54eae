"""Rules on the cards of Scopa that are typed into the search box."""

from dataclasses import replace

from companion.rulebook.scopa.interpreter import INTERPRETER
from companion.rulebook.scopa.meanings import ScopaAssumption
from companion.rulebook.sentences.meaning import Meaning
from companion.rulebook.typed.cards import TypedCards
from companion.rules.cards import Card, Rank, Suit
from companion.rules.scopa.house import ScopaRules
from companion.rules.scopa.questions import CAPTURES, DEAL, PLAY, PRIMIERA, SCOPA
from companion.rules.scopa.referee import dealt_face_up, how_it_takes
from companion.rules.scopa.rule_ids import ScopaRuleId
from companion.web.games.scopa.box_api import through_its_route
from companion.web.referee.dispute import Cards, Dispute
from companion.web.referee.verdict import Verdict
from companion.web.referee.words import say
from companion.web.rulebook.contract import BoxParts
from companion.web.rulebook.rulings import BoxRuling, as_on_screen, rule_on
from companion.web.shared.games.parts import deck_for
from companion.web.shared.languages import N_, _


def _rulings(typed: TypedCards, rules: ScopaRules) -> list[BoxRuling]:
    """Guess the question from the shape of a list of cards, and rule on it.

    One group is a card played on the rest, unless it looks like a deal with kings or like a Primiera. With several
    groups, a single first card is played on the others, and otherwise each group is a side's pile.
    """
    first, *others = groups = typed.suited_groups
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


def _rule_on_sentence(dispute: Dispute, meaning: Meaning) -> BoxRuling:
    if dispute.question is PRIMIERA and len(dispute.groups("piles")) == 1:
        return rule_on(dispute, _one_pile)
    ruled = rule_on(dispute)
    return (
        _as_plain_capture(ruled, dispute)
        if meaning.partial_table and ruled.verdict.rule is ScopaRuleId.SCOPA
        else ruled
    )


def _as_plain_capture(ruled: BoxRuling, dispute: Dispute) -> BoxRuling:
    """Reword a scopa as an ordinary capture, since whoever asks about a capture seldom names the whole table."""
    assert isinstance(dispute.rules, ScopaRules)
    ruling = SCOPA.judge(dispute.position, dispute.rules)
    _reason, rule = how_it_takes(ruling.facts["played"], ruling.facts["taken"], dispute.rules)
    said = say(replace(ruling, outcome=None), deck_for(dispute.rules))
    return replace(ruled, verdict=replace(ruled.verdict, said=said, rule=rule))


def _played(card: Cards, table: Cards) -> dict[str, tuple[Cards, ...]]:
    return {"played": (card,), "table": (table,)}


def _one_pile(dispute: Dispute) -> Verdict:
    """The verdict on one side's Primiera alone, which gives its value and no winner."""
    verdict = as_on_screen(dispute)
    if not verdict.rows:
        return verdict
    said = _("To see who has it, add + and the other side’s cards.")
    return Verdict("plain", "Primiera", said, verdict.rule, rows=(verdict.rows[0]._replace(label=""),))


BOX = BoxParts(
    suggestions=(N_("Primiera tie"), N_("7 of coins on 4h 3s 7c"), N_("Can a king take a 6 and a 4?")),
    interpreter=INTERPRETER,
    assumptions={
        ScopaAssumption.NOTHING_ELSE_ON_THE_TABLE: N_("Assuming that nothing else is on the table."),
        ScopaAssumption.ONE_OF_EACH_SUIT: N_("Assuming that each side’s four cards are one of each suit."),
        ScopaAssumption.ANY_FOURTH_CARD: N_("The fourth card is only an example: any would do."),
    },
    rulings=_rulings,
    rule_on_sentence=_rule_on_sentence,
    through_its_route=through_its_route,
)
