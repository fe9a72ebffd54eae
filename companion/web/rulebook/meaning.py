"""Which of the referee's questions some typed cards are asking, and about which game."""

from collections.abc import Sequence
from dataclasses import dataclass

from companion.rules.cards import AnyCard, Card, Joker, Rank, Suit
from companion.rules.house import HouseRules
from companion.rules.problems import Impossible
from companion.rules.referee.scala40 import judge_meld
from companion.rules.referee.scala40.meld import SMALLEST
from companion.rules.referee.scopa import dealt_face_up
from companion.rules.scala40.house import CLASSIC, Scala40Rules
from companion.rules.scopa.house import ScopaRules
from companion.web.rulebook.typed import Typed

Cards = tuple[AnyCard, ...]


@dataclass(frozen=True)
class Asked:
    """A question by its name on the referee's screens, and the groups of cards for each of its places."""

    name: str
    zones: dict[str, tuple[Cards, ...]]


def likely_game(typed: Typed) -> str:
    """Scala 40, unless the suits are Italian, or one card is played on others that are no meld."""
    if typed.italian_pack:
        return "scopa"
    groups = suited(typed)
    in_a_scopa_pack = all(isinstance(card, Card) and not Rank.EIGHT <= card.rank <= Rank.TEN for card in typed.cards)
    played = len(groups) > 1 and len(groups[0]) == 1 and not _is_meld(groups[1], CLASSIC)
    return "scopa" if in_a_scopa_pack and played else "scala40"


def suited(typed: Typed) -> list[Cards]:
    return [tuple(card for card in group if not isinstance(card, Rank)) for group in typed.groups]


def questions(groups: Sequence[Cards], rules: HouseRules) -> list[Asked]:
    """Cards may ask more than one thing, as a card does that could extend a meld or free its joker."""
    if isinstance(rules, ScopaRules):
        return _of_scopa(groups, rules)
    assert isinstance(rules, Scala40Rules)
    return _of_scala40(groups, rules)


def _of_scala40(groups: Sequence[Cards], rules: Scala40Rules) -> list[Asked]:
    if len(groups) == 1:
        # Six cards or more that cannot be one run are several melds with no + between them.
        several = len(groups[0]) >= 2 * SMALLEST and not _is_meld(groups[0], rules) and _mixed(groups[0])
        return [Asked("opening" if several else "meld", {"cards": tuple(groups)})]
    melds = tuple(group for group in groups if len(group) >= SMALLEST)
    loose = [group for group in groups if len(group) < SMALLEST]
    if len(loose) != 1:
        return [Asked("opening", {"cards": tuple(groups)})]
    zones = {"card": (loose[0],), "melds": melds}
    may_swap = len(loose[0]) == 1 and any(isinstance(card, Joker) for meld in melds for card in meld)
    return [Asked("layoff", zones), *([Asked("swap", zones)] if may_swap else [])]


def _is_meld(cards: Cards, rules: Scala40Rules) -> bool:
    try:
        return judge_meld(cards, rules).legal
    except Impossible:
        return False


def _mixed(cards: Cards) -> bool:
    real = [card for card in cards if isinstance(card, Card)]
    return len({card.suit for card in real}) > 1 or len(real) > len(set(real))


def _of_scopa(groups: Sequence[Cards], rules: ScopaRules) -> list[Asked]:
    first, *others = groups
    if not others:
        if len(first) == dealt_face_up(rules) and sum(_is(card, Rank.KING) for card in first) > 1:
            return [Asked("deal", {"table": (first,)})]
        if len(first) == len(Suit) == len({card.suit for card in first if isinstance(card, Card)}):
            return [Asked("primiera", {"piles": (first,)}), Asked("captures", _played(first[:1], first[1:]))]
        return [Asked("captures", _played(first[:1], first[1:]))]
    if len(first) > 1:
        return [Asked("primiera", {"piles": tuple(groups)})]
    if len(others) == 1:
        return [Asked("captures", _played(first, others[0]))]
    # "7d takes 4h 3s on 7c 4h 3s": the taken cards need not be repeated among those of the table.
    taken = others[0]
    rest = tuple(card for group in others[1:] for card in group if card not in taken)
    return [Asked("play", _played(first, taken + rest) | {"taken": (taken,)})]


def _is(card: AnyCard, rank: Rank) -> bool:
    return isinstance(card, Card) and card.rank is rank


def _played(card: Cards, table: Cards) -> dict[str, tuple[Cards, ...]]:
    return {"played": (card,), "table": (table,)}
