"""Finds the melds in typed cards, where nothing says that one meld ends and the next begins."""

from collections.abc import Sequence

from companion.rulebook.typed.cards import Group, rank_of
from companion.rules.cards import AnyCard, Card, Rank
from companion.rules.problems import Impossible
from companion.rules.scala40.house import Scala40Rules
from companion.rules.scala40.referee import judge_meld
from companion.rules.scala40.referee.meld import SMALLEST


def is_meld(cards: Sequence[AnyCard], rules: Scala40Rules) -> bool:
    try:
        return judge_meld(cards, rules).legal
    except Impossible:
        return False


def split_into_melds(groups: Sequence[Group]) -> tuple[Group, ...]:
    """Cut each list of the table's cards wherever a whole meld is followed by a card that cannot continue it."""
    melds: list[Group] = []
    for group in groups:
        start = 0
        for at in range(SMALLEST, len(group) - SMALLEST + 1):
            if at - start >= SMALLEST and not _continues(group[at], group[start:at]):
                melds.append(group[start:at])
                start = at
        melds.append(group[start:])
    return tuple(melds)


def _continues(card: AnyCard | Rank, meld: Group) -> bool:
    """Whether the card has the rank of a set, or comes next in a run, which may be typed upwards or downwards."""
    ranks, rank = [rank for rank in map(rank_of, meld) if rank], rank_of(card)
    if rank is None or not ranks:
        return True
    if len(ranks) > 1 and len(set(ranks)) == 1:
        return rank is ranks[0]
    suits = {each.suit for each in (*meld, card) if isinstance(each, Card)}
    # Each joker at the end of the run moves the next rank one further on.
    step = len(meld) - max(at for at, each in enumerate(meld) if rank_of(each))
    return len(suits) < 2 and abs(rank - ranks[-1]) in (step, len(Rank) - step)
