"""Find the most valuable way to share a hand out among new melds, and the shortest way to open with it."""

from companion.rules.cards import JOKER, AnyCard
from companion.rules.scala40.house import Scala40Rules
from companion.rules.scala40.referee.meld import SMALLEST, TO_OPEN, Meld
from companion.rules.scala40.referee.solver.effort import Effort
from companion.rules.scala40.referee.solver.hand import WILD, Hand
from companion.rules.scala40.referee.solver.shapes import Shape, joined, shapes

#: A group of cards is stored as one integer, with a field for each piece and a last field for the wild jokers. A field
#: has three bits for the count and a guard bit, which a subtraction clears if it takes cards that are not there.
_FIELD = 4
_GUARD = 8
#: More than any melds are worth, so that one more point towards the 40 outweighs every difference in value.
_PER_POINT = 200
#: Likewise, one more card laid outweighs every difference in those points.
_PER_CARD = _PER_POINT**2

#: A total score, and the melds that make it.
Packing = tuple[int, tuple[Shape, ...]]


class Packer:
    """Finds the best melds by dynamic programming over the cards that are left.

    The lowest card left either stays in the hand or goes into one of its melds, and each remainder is solved only once.
    The best melds count most towards the 40, and then are worth most. With `most_cards`, laying more cards comes first.
    """

    def __init__(self, hand: Hand, rules: Scala40Rules, effort: Effort, *, most_cards: bool = False) -> None:
        self._hand, self._rules, self._effort = hand, rules, effort
        # WILD is -1, so it indexes the last field.
        self._units = [1 << _FIELD * piece for piece in range(len(hand.pieces) + 1)]
        self._guards = _GUARD * sum(self._units)
        self._all = sum(unit * count for unit, count in zip(self._units, [*hand.counts, hand.wild], strict=True))
        self._melds: dict[int, tuple[int, Shape]] = {}
        for shape in shapes(hand, hand.wild, rules, opening=True):
            cards = sum(self._units[piece] for piece in shape.slots)
            score = shape.value + _PER_POINT * shape.to_open + _PER_CARD * len(shape.slots) * most_cards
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
        piece = None if using is None else self._piece_of(using)
        if piece is not None and not any(piece in shape.slots for shape in best[1]):
            best = (0, ())
            for cards, (score, shape) in self._melds.items():
                if piece in shape.slots and not (keep_a_card and cards == self._all):
                    rest, others = solve(self._all - cards)
                    if score + rest > best[0]:
                        best = score + rest, (shape, *others)
        laid = [self._hand.card(piece) for shape in best[1] for piece in shape.slots]
        return joined((shape.meld(self._hand) for shape in best[1]), self._rules), self._hand.without(laid)

    def shortest_opening(self, *, keep_a_card: bool, using: AnyCard) -> tuple[Meld, ...]:
        """Return the melds with the card `using` that reach 40 with the fewest cards, and then the fewest jokers.

        Such melds must exist. Groups of melds that fall short are grown by one meld at a time, smallest group first.
        """
        piece, guards = self._piece_of(using), self._guards
        counting = [(cards, shape) for cards, (_, shape) in self._melds.items() if shape.to_open]
        #: For each number of cards, the groups of that many that fall short, with the most that each can count.
        short: list[dict[int, Packing]] = [{} for _ in range(len(self._hand.cards) + 1)]
        found: list[tuple[tuple[int, int, int], tuple[Shape, ...]]] = []

        def note(cards: int, size: int, points: int, melds: tuple[Shape, ...]) -> None:
            if points < TO_OPEN:
                if points > short[size].get(cards, (-1,))[0]:
                    short[size][cards] = points, melds
            elif not (keep_a_card and cards == self._all):
                found.append(((size, cards // self._units[WILD], -points), melds))

        for cards, (_, shape) in self._melds.items():
            if piece in shape.slots:
                note(cards, len(shape.slots), shape.to_open, (shape,))
        for size, groups in enumerate(short):
            if any(cost[0] < size + SMALLEST for cost, _ in found):
                break
            for cards, (points, melds) in groups.items():
                self._effort.spend(len(counting))
                left = self._all - cards | guards
                for more, shape in counting:
                    if left - more & guards == guards:
                        note(cards + more, size + len(shape.slots), points + shape.to_open, (*melds, shape))
        _, melds = min(found, key=lambda each: each[0])
        return joined((shape.meld(self._hand) for shape in melds), self._rules)

    def _piece_of(self, card: AnyCard) -> int:
        return WILD if card == JOKER else self._hand.pieces.index(card)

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
