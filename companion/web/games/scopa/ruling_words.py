"""A sentence or two for each ruling of Scopa."""

from collections.abc import Mapping, Sequence
from typing import Any

from companion.rules.cards import Card
from companion.rules.referee.ruling import Ruling
from companion.rules.scopa.referee import ScopaAllowed, ScopaRefused, Sweep
from companion.rules.scopa.rule_ids import ScopaRuleId
from companion.web.referee.phrases import all_of, capitalised, number, the
from companion.web.referee.verdict import added_up
from companion.web.shared.languages import N_, _, ngettext
from companion.web.shared.wording.cards import Deck

#: The sentence for each reason. `say` supplies the placeholders.
SENTENCES: Mapping[str, str] = {
    ScopaAllowed.TRAILS: N_("%(played)s can take nothing, so it stays on the table."),
    ScopaAllowed.TAKES_EQUAL: N_("%(played)s takes %(taken)s, a card of its own value."),
    ScopaAllowed.TAKES_SUM: N_("%(played)s takes %(taken)s: %(sum)s."),
    ScopaAllowed.TAKES_FIFTEEN: N_("%(played)s takes %(taken)s: %(with_played)s."),
    ScopaAllowed.ACE_TAKES_ALL: N_("%(played)s takes the whole table."),
    ScopaAllowed.DEAL_STANDS: N_("%(kings)s on the table. It takes three or four to deal again."),
    ScopaAllowed.NOTHING_DEALT: N_("With ten cards each, none is dealt to the table, so the deal always stands."),
    ScopaRefused.MUST_PLAY_MATCH: N_("%(held)s matches %(match)s, and at this table a matching card must be played."),
    ScopaRefused.MUST_CAPTURE: N_("%(played)s can take %(group)s, and a card that can capture must."),
    ScopaRefused.WRONG_SUM: N_("%(played)s takes exactly %(value)s, but the cards taken make %(sum)s."),
    ScopaRefused.NOT_FIFTEEN: N_("%(played)s and the cards taken must make 15, but they make %(with_played)s."),
    ScopaRefused.EQUAL_CARD_FIRST: N_("%(played)s must take %(group)s: an equal card comes before any sum."),
    ScopaRefused.NOT_THE_FEWEST: N_("At this table the fewest cards must be taken, and %(played)s can take %(group)s."),
    ScopaRefused.ACE_MUST_TAKE_ALL: N_("At this table an ace takes everything, and may not leave %(culprits)s."),
    ScopaRefused.ACE_MUST_TAKE_ACE: N_(
        "%(group)s lies on the table, so %(played)s takes just one ace and nothing else."
    ),
    ScopaRefused.TOO_MANY_KINGS: N_("%(kings)s on the table: with three or four, the cards are dealt again."),
}

SWEEPS: Mapping[Sweep, str] = {
    Sweep.SCOPA: N_("That clears the table: a scopa."),
    Sweep.LAST_CARD_SCOPA: N_("That clears the table, and here even the last card makes a scopa."),
    Sweep.LAST_CARD: N_("That clears the table, but the last card of a round makes no scopa."),
    Sweep.BY_ACE: N_("An ace’s sweep is no scopa."),
}


def arithmetic(cards: Sequence[Card], deck: Deck) -> str:
    """Add up the values that the cards capture with: "4 + 3 = 7", or just "7" for one card."""
    values = [deck.number(card.rank) or card.rank.value for card in cards]
    return added_up(values) if len(values) > 1 else str(sum(values))


def still_on_the_table(left: Sequence[Card], deck: Deck) -> str:
    said = ngettext(
        "%(cards)s is still on the table.", "%(cards)s are still on the table.", len(left), cards=all_of(left, deck)
    )
    return capitalised(said)


def not_the_sum(ruling: Ruling[Any], deck: Deck) -> str:
    """Say why a legal capture could not have been the sum that it passed over."""
    cards = all_of(ruling.facts["passed_over"], deck)
    if ruling.rule is ScopaRuleId.EQUAL_CARD_FIRST:
        return _("Not %(cards)s, because an equal card comes first.", cards=cards)
    return _("Not %(cards)s, because at this table the fewest cards must be taken.", cards=cards)


def say(ruling: Ruling[Any], deck: Deck) -> str:
    """Word a ruling: its reason, and then whether a capture that clears the table is a scopa."""
    facts = ruling.facts
    said = {name: the(fact, deck) if isinstance(fact, Card) else fact for name, fact in facts.items()}
    said |= {name: all_of(facts[name], deck) for name in ("taken", "group") if name in facts}
    said["culprits"] = all_of([card for card in ruling.culprits if isinstance(card, Card)], deck)
    if "kings" in facts:
        count = len(facts["kings"])
        said["kings"] = ngettext("one king", "%(number)s kings", count, number=number(count)) if count else _("no king")
    else:
        said["value"] = arithmetic([facts["played"]], deck)
        said["sum"] = arithmetic(facts["taken"], deck)
        said["with_played"] = arithmetic([facts["played"], *facts["taken"]], deck)
    sentence = _(SENTENCES[ruling.reason]) % said
    if "passed_over" in facts:
        sentence += " " + not_the_sum(ruling, deck)
    sweep = ruling.outcome and SWEEPS.get(ruling.outcome.sweep)
    return f"{sentence} {_(sweep)}" if sweep else sentence
