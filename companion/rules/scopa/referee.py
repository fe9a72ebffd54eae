"""Rule on Scopa: what a card can take, whether a play was legal and a scopa, and whether a deal stands."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Any

from companion.rules.cards import Card, Rank
from companion.rules.problems import Impossible
from companion.rules.referee.problems import RefereeProblem, check_held, check_size
from companion.rules.referee.ruling import Ruling
from companion.rules.scopa.house import CLASSIC, ScopaRules
from companion.rules.scopa.pack import captures_as, check_pack
from companion.rules.scopa.rule_ids import ScopaRuleId

Group = tuple[Card, ...]

FIFTEEN = 15
FACE_UP = 4
KINGS_FOR_A_NEW_DEAL = 3


class ScopaAllowed(StrEnum):
    """Why a play or a deal is legal. A ruling on a play always has the facts `played`, `table` and `taken`.

    A legal capture also has `passed_over` if the table held a sum that the card was not allowed to take.
    """

    TRAILS = auto()
    TAKES_EQUAL = auto()
    TAKES_SUM = auto()
    TAKES_FIFTEEN = auto()
    ACE_TAKES_ALL = auto()
    DEAL_STANDS = auto()  # kings
    NOTHING_DEALT = auto()


class ScopaRefused(StrEnum):
    """Why a play or a deal is illegal. Each comment names the further facts that come with the code."""

    MUST_PLAY_MATCH = auto()  # held, match
    MUST_CAPTURE = auto()  # group
    WRONG_SUM = auto()  # total
    NOT_FIFTEEN = auto()  # total
    EQUAL_CARD_FIRST = auto()  # group
    NOT_THE_FEWEST = auto()  # group
    ACE_MUST_TAKE_ALL = auto()
    ACE_MUST_TAKE_ACE = auto()  # group
    TOO_MANY_KINGS = auto()  # kings


class Sweep(StrEnum):
    """Why a legal play is a scopa or is not."""

    SCOPA = auto()
    LAST_CARD_SCOPA = auto()
    TABLE_NOT_CLEARED = auto()
    LAST_CARD = auto()
    BY_ACE = auto()


@dataclass(frozen=True)
class Capture:
    """The outcome of a legal play: the cards taken, the cards left on the table, and whether it is a scopa."""

    taken: Group
    left: Group
    sweep: Sweep

    @property
    def scopa(self) -> bool:
        return self.sweep in (Sweep.SCOPA, Sweep.LAST_CARD_SCOPA)


def captures(played: Card, table: Sequence[Card], rules: ScopaRules = CLASSIC) -> tuple[Group, ...]:
    """Return every group of table cards that the played card may take, smallest first.

    With no group, the card trails.
    """
    check_pack([("table", table), ("played", [played])], rules)
    if _is_sweeping_ace(played, rules):
        aces = tuple((card,) for card in table if card.rank is Rank.ACE)
        return aces or ((tuple(table),) if table else ())
    value, valued = sum_to_take(played, rules), [(card, captures_as(card, rules)) for card in table]
    if rules.capture == "classic" and (equal := tuple((card,) for card, worth in valued if worth == value)):
        return equal
    groups = sorted(_groups_adding_up(valued, value), key=len)
    return tuple(group for group in groups if len(group) == len(groups[0]) or not rules.fewest_cards)


def sum_to_take(played: Card, rules: ScopaRules) -> int:
    """Return what the cards that are taken with this one must add up to."""
    value = captures_as(played, rules)
    return FIFTEEN - value if rules.capture == "fifteen" else value


def _is_sweeping_ace(played: Card, rules: ScopaRules) -> bool:
    return played.rank is Rank.ACE and rules.ace_sweeps


def _groups_adding_up(valued: Sequence[tuple[Card, int]], total: int) -> Iterator[Group]:
    for index, (card, worth) in enumerate(valued):
        if worth == total:
            yield (card,)
        elif worth < total:
            yield from ((card, *rest) for rest in _groups_adding_up(valued[index + 1 :], total - worth))


def judge_play(
    played: Card,
    table: Sequence[Card],
    taken: Sequence[Card],
    rules: ScopaRules = CLASSIC,
    *,
    last_card: bool = False,
    hand: Sequence[Card] | None = None,
) -> Ruling[Capture]:
    """Rule on playing a card and taking `taken` from the table. Give `hand` to have the choice of card checked too."""
    groups = captures(played, table, rules)
    _check_play(played, table, taken, rules, last_card, hand)
    facts = {"played": played, "table": tuple(table), "taken": tuple(taken)}

    def refuse(reason: ScopaRefused, rule: ScopaRuleId, culprits: Sequence[Card], **more: Any) -> Ruling[Capture]:
        return Ruling(False, reason, rule, facts | more, tuple(culprits))

    matches = {held: card for held in hand or () for card in table if card.rank is held.rank}
    if matches and played not in matches and rules.must_play_match:
        held, match = next(iter(matches.items()))
        return refuse(ScopaRefused.MUST_PLAY_MATCH, ScopaRuleId.CHOICE_OF_CARD, (held, match), held=held, match=match)
    if not taken and groups:
        return refuse(ScopaRefused.MUST_CAPTURE, ScopaRuleId.MUST_CAPTURE, groups[0], group=groups[0])
    if not taken or set(taken) in map(set, groups):
        reason, rule = how_it_takes(played, taken, rules)
        left = tuple(card for card in table if card not in taken)
        sweep = _sweep(reason, left, last_card, rules)
        if taken and (passed_over := _passed_over(played, table, groups, rules)):
            facts["passed_over"] = passed_over
            rule = ScopaRuleId.EQUAL_CARD_FIRST if reason is ScopaAllowed.TAKES_EQUAL else ScopaRuleId.FEWEST_CARDS
        cited = {Sweep.TABLE_NOT_CLEARED: rule, Sweep.BY_ACE: ScopaRuleId.ACE_SWEEPS, Sweep.SCOPA: ScopaRuleId.SCOPA}
        return Ruling(
            True, reason, cited.get(sweep, ScopaRuleId.LAST_CARD), facts, (), Capture(tuple(taken), left, sweep)
        )

    if _is_sweeping_ace(played, rules):
        if groups[0][0].rank is Rank.ACE:
            return refuse(ScopaRefused.ACE_MUST_TAKE_ACE, ScopaRuleId.ACE_SWEEPS, groups[0], group=groups[0])
        return refuse(
            ScopaRefused.ACE_MUST_TAKE_ALL, ScopaRuleId.ACE_SWEEPS, [card for card in table if card not in taken]
        )
    value, total = captures_as(played, rules), sum(captures_as(card, rules) for card in taken)
    if rules.capture == "fifteen":
        if value + total != FIFTEEN:
            return refuse(ScopaRefused.NOT_FIFTEEN, ScopaRuleId.FIFTEEN, taken, total=value + total)
    elif total != value:
        return refuse(ScopaRefused.WRONG_SUM, ScopaRuleId.CAPTURING, taken, total=total)
    elif len(groups[0]) == 1:
        return refuse(ScopaRefused.EQUAL_CARD_FIRST, ScopaRuleId.EQUAL_CARD_FIRST, groups[0], group=groups[0])
    return refuse(ScopaRefused.NOT_THE_FEWEST, ScopaRuleId.FEWEST_CARDS, groups[0], group=groups[0])


def _passed_over(played: Card, table: Sequence[Card], groups: Sequence[Group], rules: ScopaRules) -> Group:
    """Return a group that adds up as a capture should and yet is not among the legal `groups`, or an empty one."""
    if _is_sweeping_ace(played, rules):
        return ()
    valued, legal = [(card, captures_as(card, rules)) for card in table], set(groups)
    return next((group for group in _groups_adding_up(valued, sum_to_take(played, rules)) if group not in legal), ())


def _check_play(
    played: Card,
    table: Sequence[Card],
    taken: Sequence[Card],
    rules: ScopaRules,
    last_card: bool,
    hand: Sequence[Card] | None,
) -> None:
    """Refuse a position that cannot arise, such as a card taken that is not on the table."""
    check_pack([("taken", taken)], rules)
    for card in taken:
        if card not in table:
            raise Impossible(RefereeProblem.NOT_ON_TABLE, "taken", card=card)
    if hand is not None:
        check_size(hand, "hand", rules.deal)
        check_pack([("table", table), ("hand", hand)], rules)
        check_held([played], hand, "hand")
        if last_card and len(hand) > 1:
            raise Impossible(RefereeProblem.NOT_THE_LAST_CARD, "last_card", count=len(hand))


def how_it_takes(played: Card, taken: Sequence[Card], rules: ScopaRules) -> tuple[ScopaAllowed, ScopaRuleId]:
    """Return the kind of capture that a legal play makes, and the rule that allows it."""
    if not taken:
        return ScopaAllowed.TRAILS, ScopaRuleId.MUST_CAPTURE
    if _is_sweeping_ace(played, rules):
        takes_an_ace = taken[0].rank is Rank.ACE
        return ScopaAllowed.TAKES_EQUAL if takes_an_ace else ScopaAllowed.ACE_TAKES_ALL, ScopaRuleId.ACE_SWEEPS
    if rules.capture == "fifteen":
        return ScopaAllowed.TAKES_FIFTEEN, ScopaRuleId.FIFTEEN
    return ScopaAllowed.TAKES_EQUAL if len(taken) == 1 else ScopaAllowed.TAKES_SUM, ScopaRuleId.CAPTURING


def _sweep(reason: ScopaAllowed, left: Group, last_card: bool, rules: ScopaRules) -> Sweep:
    if left or reason is ScopaAllowed.TRAILS:
        return Sweep.TABLE_NOT_CLEARED
    if reason is ScopaAllowed.ACE_TAKES_ALL and not rules.ace_sweep_scores:
        return Sweep.BY_ACE
    if last_card:
        return Sweep.LAST_CARD_SCOPA if rules.last_card_scopa else Sweep.LAST_CARD
    return Sweep.SCOPA


def dealt_face_up(rules: ScopaRules) -> int:
    return 0 if rules.deal == 10 else FACE_UP


def judge_deal(table: Sequence[Card], rules: ScopaRules = CLASSIC) -> Ruling[None]:
    """Rule on whether the cards dealt face up stand, or hold so many kings that the deal is made again."""
    check_pack([("table", table)], rules)
    if len(table) != dealt_face_up(rules):
        raise Impossible(RefereeProblem.TABLE_SIZE, "table", count=len(table), dealt=dealt_face_up(rules))
    kings = tuple(card for card in table if card.rank is Rank.KING)
    if len(kings) >= KINGS_FOR_A_NEW_DEAL:
        return Ruling(False, ScopaRefused.TOO_MANY_KINGS, ScopaRuleId.NEW_DEAL, {"kings": kings}, kings)
    return Ruling(
        True, ScopaAllowed.DEAL_STANDS if table else ScopaAllowed.NOTHING_DEALT, ScopaRuleId.NEW_DEAL, {"kings": kings}
    )
