"""Find the most valuable way to share a hand out among new melds."""

from companion.rules.cards import JOKER, AnyCard
from companion.rules.scala40.house import Scala40Rules
from companion.rules.scala40.referee.meld import Meld
from companion.rules.scala40.referee.solver.effort import Effort
from companion.rules.scala40.referee.solver.hand import WILD, Hand
from companion.rules.scala40.referee.solver.shapes import Shape, joined, shapes

#: A group of cards is stored as one integer, with a field for each piece and a last field for the wild jokers. A field
#: has three bits for the count and a guard bit, which a subtraction clears if it takes cards that are not there.
_FIELD = 4
_GUARD = 8
#: More than any melds are worth, so that one more card laid outweighs every difference in value.
_PER_CARD = 1000

#: A total score, and the melds that make it.
Packing = tuple[int, tuple[Shape, ...]]


class Packer:
    """Finds the best melds by dynamic programming over the cards that are left.

    The lowest card left either stays in the hand or goes into one of its melds, and each remainder is solved only once.
    With `most_cards`, laying more cards counts before laying more value.
    """

    def __init__(self, hand: Hand, rules: Scala40Rules, effort: Effort, *, most_cards: bool = False) -> None:
        self._hand, self._rules, self._effort = hand, rules, effort
        # WILD is -1, so it indexes the last field.
        self._units = [1 << _FIELD * piece for piece in range(len(hand.pieces) + 1)]
        self._guards = _GUARD * sum(self._units)
        self._all = sum(unit * count for unit, count in zip(self._units, [*hand.counts, hand.wild], strict=True))
        self._melds: dict[int, tuple[int, Shape]] = {}
        for shape in shapes(hand, hand.wild, rules):
            cards = sum(self._units[piece] for piece in shape.slots)
            score = shape.value + _PER_CARD * len(shape.slots) * most_cards
            if cards not in self._melds or score > self._melds[cards][0]:
                self._melds[cards] = score, shape
        self._by_lowest: list[list[tuple[int, int, Shape]]] = [[] for _ in self._units]
        for cards, (score, shape) in self._melds.items():
            self._by_lowest[_lowest_piece(cards)].append((cards, score, shape))
        self._solved: dict[int, Packing] = {0: (0, ())}

    def pack(
        self, *, keep_a_card: bool = False, using: AnyCard | None = None
    ) -> tuple[tuple[Meld, ...], tuple[AnyCard, ...]]:
        """Return the best melds and the cards that they leave.

        With `keep_a_card`, at least one card is left. With `using`, a meld must hold that card, and if none can there
        are no melds.
        """
        solve = self._best_keeping_a_card if keep_a_card else self._best
        best = solve(self._all)
        piece = None if using is None else WILD if using == JOKER else self._hand.pieces.index(using)
        if piece is not None and not any(piece in shape.slots for shape in best[1]):
            best = (0, ())
            for cards, (score, shape) in self._melds.items():
                if piece in shape.slots and not (keep_a_card and cards == self._all):
                    rest, others = solve(self._all - cards)
                    if score + rest > best[0]:
                        best = score + rest, (shape, *others)
        laid = [self._hand.card(piece) for shape in best[1] for piece in shape.slots]
        return joined((shape.meld(self._hand) for shape in best[1]), self._rules), self._hand.without(laid)

    def _best_keeping_a_card(self, cards: int) -> Packing:
        best = self._best(cards)
        if sum(self._units[piece] for shape in best[1] for piece in shape.slots) != cards:
            return best
        spared = (self._best(cards - unit) for unit in self._units if cards & unit * (_GUARD - 1))
        return max(spared, key=lambda packing: packing[0])

    def _best(self, cards: int) -> Packing:
        if known := self._solved.get(cards):
            return known
        piece, guards = _lowest_piece(cards), self._guards
        melds, guarded = self._by_lowest[piece], cards | guards
        self._effort.spend(len(melds) + 1)
        best = self._best(cards - self._units[piece])
        for used, score, shape in melds:
            # Every guard bit survives the subtraction only if all the meld's cards are among `cards`.
            if guarded - used & guards == guards:
                rest, others = self._solved.get(cards - used) or self._best(cards - used)
                if score + rest > best[0]:
                    best = score + rest, (shape, *others)
        self._solved[cards] = best
        return best


def _lowest_piece(cards: int) -> int:
    return ((cards & -cards).bit_length() - 1) // _FIELD
