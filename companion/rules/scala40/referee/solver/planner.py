"""Plan a whole turn, with new melds, lay-offs and swaps.

Any turn can be put in this order: the opening, every swap, new melds, lay-offs. A plan is therefore a set of
independent choices: at most one growth for each meld on the table, and whether to lay each new meld. Only the cards in
the hand tie the choices together, and `Reach` keeps track of those.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache

from companion.rules.cards import JOKER, AnyCard
from companion.rules.scala40.house import Scala40Rules
from companion.rules.scala40.referee.meld import TO_OPEN, Meld, jokers
from companion.rules.scala40.referee.plan import Move, MoveType, Plan
from companion.rules.scala40.referee.solver.effort import Effort
from companion.rules.scala40.referee.solver.growth import Grower, Growth
from companion.rules.scala40.referee.solver.hand import WILD, Hand
from companion.rules.scala40.referee.solver.reach import Reach, Use
from companion.rules.scala40.referee.solver.shapes import Shape, joined, shapes

#: One choice in a plan: a new meld, or the index of a meld on the table with the growth that it gets.
Choice = Shape | tuple[int, Growth]
#: A meld of the opening, and what is added to it once a joker has been freed.
Opener = tuple[Shape, Growth | None]


class Planner:
    """Finds plans for one hand at one table. Making a planner works out every part of the hand that can be put down."""

    def __init__(
        self,
        held: Sequence[AnyCard],
        table: Sequence[Meld],
        rules: Scala40Rules,
        effort: Effort,
        *,
        taken: AnyCard | None = None,
        table_barred: bool = False,
    ) -> None:
        """`taken` is a card from the discard pile, which joins the cards `held`.

        With `table_barred`, the melds on the table may not be changed in this turn.
        """
        self._hand = hand = Hand([*held, taken] if taken else held)
        self._rules, self._effort, self._first_new = rules, effort, len(table)
        table = () if table_barred else table
        self._freeable = sum(len(jokers(meld.cards)) for meld in table if set(meld.freeing) & set(hand.pieces))
        self.must_play_freed = bool(self._freeable) and rules.freed_joker == "play"

        # A joker from the discard pile has to be seen to go down, so it is a piece apart from the other jokers.
        self._taken_joker = taken == JOKER
        self._counts = hand.counts + [1] * self._taken_joker
        self._wild = hand.wild - self._taken_joker
        self._taken = None if taken is None else len(hand.pieces) if self._taken_joker else hand.pieces.index(taken)

        self._reach: Reach[Choice] = Reach(self._counts, self._wild, self._freeable, effort)
        grower = Grower(hand, hand.wild + self._freeable, rules)
        for index, meld in enumerate(table):
            ways = ((way.pieces, way.wild, len(way.swapped), (index, way)) for way in grower.growths(meld))
            self._reach.allow_one_of(self._uses(ways))
        richest = sorted(shapes(hand, hand.wild + self._freeable, rules), key=lambda shape: (shape.wild, -shape.value))
        for use in self._uses((shape.pieces, shape.wild, 0, shape) for shape in richest):
            for _ in range(min(self._counts[piece] for piece in use.pieces)):
                self._reach.allow_one_of([use])

    def _uses(self, ways: Iterable[tuple[tuple[int, ...], int, int, Choice]]) -> list[Use[Choice]]:
        """Turn choices into uses for `Reach`, keeping only the first choice for each different effect on the hand.

        Each way gives the pieces that a choice takes, the jokers that it places, the jokers that it frees, and the
        choice.
        """
        effects: dict[tuple[tuple[int, ...], int], Choice] = {}
        for pieces, placed, freed, choice in ways:
            effects.setdefault((pieces, placed - freed), choice)
            if placed and self._taken_joker:
                effects.setdefault(((*pieces, len(self._hand.pieces)), placed - freed - 1), choice)
        return [Use(pieces, net, choice) for (pieces, net), choice in effects.items()]

    def shortest(self, *, keep_a_card: bool, play_freed: bool) -> Plan | None:
        """Return the plan that puts the taken card down with the fewest other cards, or None if there is no plan.

        Among such plans it is one with the fewest jokers of the hand, which are what a player most wants to hide. With
        `keep_a_card` the plan leaves a card to discard. With `play_freed` it puts down every joker that it frees.
        """
        real = sum(self._counts)
        sizes = [(cards, net) for cards in range(1, real + 1) for net in self._net_joker_counts(play_freed)]

        def gives_away(size: tuple[int, int]) -> tuple[int, int, int]:
            """Return the cards shown, the jokers among them, and the jokers freed and kept."""
            cards, net = size
            return cards + max(net, 0), max(net, 0), -net

        for cards, net in sorted(sizes, key=gives_away):
            if keep_a_card and (cards, net) == (real, self._wild):
                continue
            if (part := self._reach.find(cards, net, self._taken)) is not None:
                return self._plan(part)
        return None

    def leaving(self, count: int, *, play_freed: bool) -> Plan | None:
        """Return a plan that leaves exactly `count` cards in the hand, or None if there is none."""
        for net in reversed(self._net_joker_counts(play_freed)):
            if (part := self._reach.find(len(self._hand.cards) - count - net, net)) is not None:
                return self._plan(part)
        return None

    def _net_joker_counts(self, play_freed: bool) -> range:
        """Return the values that a plan may have for the jokers put down less the jokers freed."""
        return range(0 if play_freed else -self._freeable, self._wild + 1)

    def open_and_close(self) -> Plan | None:
        """Return a plan that opens with 40 and then closes in the same turn, or None if there is none.

        For each possible discard, melds are picked until they make 40. A meld is picked only if all the cards that
        remain can still be put down afterwards.
        """
        hand, reach = self._hand, self._reach
        counting = (shape for shape in shapes(hand, hand.wild, self._rules, opening=True) if shape.to_open)
        own = sorted(counting, key=lambda shape: -shape.to_open)
        candidates = [(shape, frozenset(shape.pieces), reach.offset(shape.pieces, shape.wild)) for shape in own]
        grower = Grower(hand, self._freeable, self._rules)
        # For each remaining part and count of wild jokers, the fewest missing points that could not be made up.
        failed: dict[tuple[int, int], int] = {}

        @cache
        def growths(shape: Shape) -> list[tuple[Growth, int]]:
            # Without a freed joker, whatever could be added to a meld of the opening could have been laid with it.
            ways = grower.growths(shape.meld(hand), swapping=False) if self._freeable else ()
            return [(way, reach.offset(way.pieces, way.wild)) for way in ways if way.wild]

        def openers(part: int, wild: int) -> Iterator[tuple[Opener, int]]:
            """Yield each meld that could go next in the opening, with the part of the hand that it leaves."""
            held = reach.holds(part)
            self._effort.spend(len(candidates))
            fitting = [
                (shape, part - offset) for shape, pieces, offset in candidates if shape.wild <= wild and pieces <= held
            ]
            yield from (((shape, None), rest) for shape, rest in fitting if rest in reach)
            for shape, rest in fitting:
                self._effort.spend(len(growths(shape)))
                for way, offset in growths(shape):
                    if rest - offset in reach and held.issuperset(way.pieces):
                        yield (shape, way), rest - offset

        def search(part: int, wild: int, needed: int, opening: tuple[Opener, ...]) -> Plan | None:
            if needed <= 0:
                return self._plan(part, opening)
            if needed >= failed.get((part, wild), TO_OPEN + 1):
                return None
            for (shape, way), rest in openers(part, wild):
                if plan := search(rest, wild - shape.wild, needed - shape.to_open, (*opening, (shape, way))):
                    return plan
            failed[part, wild] = needed
            return None

        whole = reach.part((piece for piece, count in enumerate(hand.counts) for _ in range(count)), hand.wild)
        for discard in (*range(len(hand.pieces)), WILD):
            part = whole - (reach.offset((), 1) if discard == WILD else reach.offset([discard], 0))
            # Where a freed joker must be played, the joker to discard has to be one that stayed out of the opening.
            wild = hand.wild - (discard == WILD and self.must_play_freed)
            if wild >= 0 and part in reach and (plan := search(part, wild, TO_OPEN, ())):
                return plan
        return None

    def _plan(self, part: int, opening: Sequence[Opener] = ()) -> Plan:
        """Turn the opening, and the choices that put `part` down, into moves in a legal order."""
        hand, choices = self._hand, self._reach.explain(part)
        grown = [choice for choice in choices if not isinstance(choice, Shape)]
        later = [choice for choice in choices if isinstance(choice, Shape)]
        if opening and not any(way.swapped for _, way in grown):
            opening, later = [*opening, *((shape, None) for shape in later)], []
        first = list(joined((shape.meld(hand) for shape, way in opening if not way), self._rules))
        for shape, way in opening:
            if way:
                grown.append((self._first_new + len(first), way))
                first.append(shape.meld(hand))
        new = [*first, *joined((shape.meld(hand) for shape in later), self._rules)]
        melds = [Move(MoveType.MELD, meld.cards, index) for index, meld in enumerate(new, self._first_new)]
        swaps = [Move(MoveType.SWAP, (card,), index) for index, way in grown for card in way.swapped]
        layoffs = [Move(MoveType.LAYOFF, way.added, index) for index, way in grown if way.added]
        moves = (*melds[: len(first)], *swaps, *melds[len(first) :], *layoffs)
        with_freed = Hand([*hand.cards, *[JOKER] * len(swaps)])
        return Plan(moves, with_freed.without(card for move in moves for card in move.cards))
