"""What the camera needs to know of the place that its cards are for: a hand, a pile, or a zone of the referee."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from companion.rules.cards import AnyCard, Rank
from companion.rules.problems import Impossible

#: A rank alone is a card whose suit is unknown and does not count.
Shown = AnyCard | Rank
#: The cards of a place: a group for each meld, or else one group.
Groups = Sequence[Sequence[Shown]]


@dataclass(frozen=True, kw_only=True)
class Place:
    #: The cards that the place holds already.
    held: Groups
    #: The cards that a player can choose from, in the order of their keys.
    keys: Sequence[Shown]
    #: Raises `Impossible` if the place cannot hold these cards in place of `held`, beside those entered elsewhere.
    check: Callable[[Groups], object]
    #: Gives the values of the form's fields that enter these cards in place of `held`.
    fields: Callable[[Groups], Mapping[str, Sequence[str]]]
    #: Gives the points of the cards, where they have points.
    worth: Callable[[Sequence[Shown]], int | None] = lambda _cards: None
    suits_count: bool = True
    #: Whether the order of the cards says what a joker stands for.
    order_counts: bool = False
    #: The fewest cards of a meld, or 0 if the place does not hold melds.
    smallest_meld: int = 0

    def refusal(self, groups: Groups) -> Impossible | None:
        """Why the place cannot hold these cards, or None if it can."""
        try:
            self.check(groups)
        except Impossible as problem:
            return problem
        return None
