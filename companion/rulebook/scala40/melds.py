"""Finds the melds in a row of cards, where nothing says that one meld ends and the next begins."""

from collections.abc import Collection, Sequence
from functools import cache
from itertools import pairwise, product

from companion.rulebook.scala40.suits import group_with_suits
from companion.rulebook.sentences.mentions import is_within
from companion.rulebook.typed.cards import Group, TypedCards
from companion.rules.problems import Impossible
from companion.rules.scala40.house import Scala40Rules
from companion.rules.scala40.questions import LONGEST_MELD
from companion.rules.scala40.referee import judge_meld
from companion.rules.scala40.referee.meld import SMALLEST

#: No more ways to divide one row are kept, which bounds the work for a table full of melds.
MOST_WAYS = 4

Melds = tuple[Group, ...]


def is_meld(cards: Group, rules: Scala40Rules) -> bool:
    """Whether the cards are a meld, given their likely suits."""
    try:
        return judge_meld(group_with_suits(cards), rules).legal
    except Impossible:
        return False


def melds_in_order(cards: Group, rules: Scala40Rules, pauses: Collection[int] = ()) -> list[Melds]:
    """The ways to cut a row into legal melds without moving a card, with the fewest cuts that are not at a pause."""

    @cache
    def ways_from(start: int) -> list[tuple[int, Melds]]:
        if start == len(cards):
            return [(0, ())]
        ends = range(min(start + LONGEST_MELD, len(cards)), start + SMALLEST - 1, -1)
        found = [
            (cuts + (end < len(cards) and end not in pauses), (cards[start:end], *rest))
            for end in ends
            if ways_from(end) and is_meld(cards[start:end], rules)
            for cuts, rest in ways_from(end)
        ]
        fewest = min((cuts for cuts, _melds in found), default=0)
        return [way for way in found if way[0] == fewest][:MOST_WAYS]

    return [melds for _cuts, melds in ways_from(0)]


def as_laid(typed: TypedCards, rules: Scala40Rules) -> list[Melds]:
    """The ways in which a speaker may have laid these cards as melds, legal or not. None if they are in no order."""
    if len(typed.groups) > 1 and all(len(group) >= SMALLEST for group in typed.groups):
        each_group = (melds_in_order(group, rules)[:1] or [(group,)] for group in typed.groups)
        return [sum(ways, ()) for ways in product(*each_group)]
    cards = typed.cards
    spoken = tuple(cards[start:end] for start, end in pairwise([0, *sorted(typed.pauses), len(cards)]))
    legal = melds_in_order(cards, rules, typed.pauses)
    if len(spoken) > 1 and all(len(group) >= SMALLEST for group in spoken):
        # Each part was said as a meld, so a part that is none is not mended with its neighbour's cards.
        return [sum((next(iter(melds_in_order(group, rules)), (group,)) for group in spoken), ())]
    # Nor is a card taken from a part that is a meld as it stands, to complete the next.
    whole = [group for group in spoken if len(spoken) > 1 and len(group) < 2 * SMALLEST and is_meld(group, rules)]
    unbroken = [melds for melds in legal if all(any(is_within(group, meld) for meld in melds) for group in whole)]
    return unbroken or ([spoken] if legal else [])


def on_the_table(lists: Sequence[TypedCards], rules: Scala40Rules) -> list[Melds]:
    """The ways to read some lists as the melds on the table. A list that is no melds is left for the referee."""
    ways = product(*(as_laid(typed, rules) or [(typed.cards,)] for typed in lists))
    return [sum(way, ()) for way in ways][:MOST_WAYS]
