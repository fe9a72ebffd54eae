"""Rule on changes to a meld on the table: laying cards off, and swapping a card for a joker."""

from collections.abc import Iterator, Sequence
from typing import Never

from companion.rules.cards import AnyCard, Joker
from companion.rules.referee.problems import check_size
from companion.rules.referee.ruling import Ruling
from companion.rules.scala40.house import CLASSIC, Scala40Rules
from companion.rules.scala40.pack import check_pack
from companion.rules.scala40.referee.faults import fault_as_run, fault_as_set, over_joker_limit
from companion.rules.scala40.referee.meld import HIGH_ACE, Kind, Meld, jokers
from companion.rules.scala40.referee.melding import Cards, best_first, fill, is_set, lows
from companion.rules.scala40.referee.naming import whichever_suit
from companion.rules.scala40.referee.reasons import Allowed, Refused, refuse
from companion.rules.scala40.rule_ids import Rule


def judge_layoff(
    meld: Cards, cards: Cards, rules: Scala40Rules = CLASSIC, *, opened: bool = True, just_opened: bool = False
) -> Ruling[Meld]:
    """Rule on adding cards to a meld on the table. The outcome of a legal ruling is the longer meld."""
    check_size(cards, "cards")
    check_pack([("meld", meld), ("cards", cards)])

    def judge(melds: Sequence[Meld]) -> Ruling[Meld]:
        return _too_early(cards, rules, opened, just_opened) or lay_off(melds[0], cards, rules)

    return whichever_suit(judge, [meld], cards, rules, "meld")


def lay_off(before: Meld, cards: Cards, rules: Scala40Rules) -> Ruling[Meld]:
    """Rule on whether the cards fit the meld, without asking whether their player has opened."""
    together = (*before.cards, *cards)
    if before.kind is Kind.SET:
        if not is_set(together):
            return fault_as_set(together, before.rank)
        readings: tuple[Meld, ...] = (Meld.set(together),)
    elif not (readings := best_first(_longer_runs(before, cards, rules))):
        for card in cards:
            if card in before.freeing and len(together) < HIGH_ACE:
                return refuse(Refused.JOKER_KEEPS_ITS_PLACE, (card, Joker(card)), card=card)
        return fault_as_run(together, before.suit, rules)
    facts = {"cards": tuple(cards), "before": before, "readings": readings[1:]}
    return over_joker_limit(together, rules) or Ruling(True, Allowed.LAYS_OFF, Rule.LAYING_OFF, facts, (), readings[0])


def _longer_runs(run: Meld, cards: Cards, rules: Scala40Rules) -> Iterator[Meld]:
    """Yield every run that can be made by adding all the cards to the two ends of `run`."""
    length, suit = len(run.cards) + len(cards), run.suit
    for low in lows(length, rules):
        below = run.low - low
        if 0 <= below <= len(cards):
            placed = fill([*range(low, run.low), *range(run.high + 1, low + length)], suit, cards)
            if placed:
                longer = Meld.run([*placed[:below], *run.cards, *placed[below:]], low, suit)
                if not longer.has_two_real_aces:
                    yield longer


def judge_swap(
    meld: Cards, card: AnyCard, rules: Scala40Rules = CLASSIC, *, opened: bool = True, just_opened: bool = False
) -> Ruling[Meld]:
    """Rule on taking a joker from a meld in exchange for `card`. The outcome of a legal ruling is the new meld."""
    check_pack([("meld", meld), ("card", [card])])

    def judge(melds: Sequence[Meld]) -> Ruling[Meld]:
        return _too_early([card], rules, opened, just_opened) or _swap(melds[0], card, rules)

    return whichever_suit(judge, [meld], [card], rules, "meld")


def _swap(before: Meld, card: AnyCard, rules: Scala40Rules) -> Ruling[Meld]:
    if not jokers(before.cards):
        return refuse(Refused.NO_JOKER, meld=before)
    if isinstance(card, Joker):
        return refuse(Refused.JOKER_FOR_JOKER, [card])
    if card not in before.freeing:
        return refuse(Refused.NOT_THE_JOKERS_CARD, [card], card=card, wanted=before.freeing)
    after = before.swapped(card)
    if after.has_two_real_aces:
        return refuse(Refused.TWO_REAL_ACES, [card, card])
    facts = {"card": card, "must_play": rules.freed_joker == "play"}
    return Ruling(True, Allowed.SWAPS, Rule.SWAPPING_A_JOKER, facts, outcome=after)


def _too_early(cards: Cards, rules: Scala40Rules, opened: bool, just_opened: bool) -> Ruling[Never] | None:
    """Return a refusal if the player may not touch the table's melds yet, or else None."""
    if not opened:
        return refuse(Refused.NOT_OPENED, cards)
    if just_opened and not rules.layoff_when_opening:
        return refuse(Refused.JUST_OPENED, cards)
    return None
