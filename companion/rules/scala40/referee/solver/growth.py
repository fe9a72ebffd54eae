"""List every way in which one turn can change one meld on the table: swaps for its jokers first, then a lay-off."""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from companion.rules.cards import JOKER, AnyCard, Card, Joker
from companion.rules.scala40.house import Scala40Rules
from companion.rules.scala40.referee.meld import FULL_SET, HIGH_ACE, LOW_ACE, SMALLEST, Kind, Meld, card_at, jokers
from companion.rules.scala40.referee.solver.hand import WILD, Hand


class Growth(NamedTuple):
    """One way to change a meld: the cards swapped for its jokers, and the cards then added to it."""

    swapped: tuple[Card, ...]
    added: tuple[AnyCard, ...]
    #: The pieces that leave the hand, by swap or by lay-off.
    pieces: tuple[int, ...]
    #: How many of `added` are wild jokers.
    wild: int


class _End(NamedTuple):
    """Cards to add to a meld, with the piece or `WILD` that supplies each."""

    slots: tuple[int, ...]
    cards: tuple[AnyCard, ...]


class Grower:
    """Finds the growths that a hand can give a meld, using at most `wild` wild jokers."""

    def __init__(self, hand: Hand, wild: int, rules: Scala40Rules) -> None:
        self._hand, self._wild, self._rules = hand, wild, rules
        self._piece = {card: piece for piece, card in enumerate(hand.pieces)}

    def growths(self, meld: Meld, *, swapping: bool = True) -> Iterator[Growth]:
        """Yield each way to change the meld, simplest first. Leaving the meld as it is does not count as one."""
        for swapped, after in self._swaps(meld) if swapping else [((), meld)]:
            paid = tuple(self._piece[card] for card in swapped)
            lying = len(jokers(after.cards))
            room = min(self._wild, self._rules.jokers_per_meld - lying)
            for slots, added in self._onto_run(after, room) if meld.kind is Kind.RUN else self._onto_set(after, room):
                if swapped or added:
                    pieces = paid + tuple(piece for piece in slots if piece != WILD)
                    yield Growth(swapped, added, tuple(sorted(pieces)), slots.count(WILD))

    def _swaps(self, meld: Meld) -> Iterator[tuple[tuple[Card, ...], Meld]]:
        """Yield each choice of cards to swap for the meld's jokers, including none, with the meld that results."""
        held = [card for card in meld.freeing if card in self._piece]
        for count in range(len(held) + 1):
            for swapped in combinations(held, count):
                after = meld
                for card in swapped:
                    if card not in after.freeing:
                        break
                    after = after.swapped(card)
                else:
                    if not after.has_two_real_aces:
                        yield swapped, after

    def _onto_set(self, meld: Meld, room: int) -> Iterator[_End]:
        """Yield each lay-off onto a set, including none, that uses at most `room` jokers."""
        yield _End((), ())
        if len(meld.cards) < FULL_SET:
            yield from (_End((self._piece[card],), (card,)) for card in meld.missing if card in self._piece)
            if room:
                yield _End((WILD,), (JOKER,))

    def _onto_run(self, run: Meld, room: int) -> Iterator[_End]:
        """Yield each lay-off onto the two ends of a run, including none, that uses at most `room` jokers."""
        highs = self._ends(run, range(run.high + 1, HIGH_ACE + 1), room)
        for below in self._ends(run, range(run.low - 1, LOW_ACE - 1, -1), room):
            for above in highs:
                slots = below.slots + above.slots
                if slots.count(WILD) > room:
                    continue
                if len(slots) + len(run.cards) == HIGH_ACE:
                    whole = Meld(Kind.RUN, below.cards[::-1] + run.cards + above.cards, LOW_ACE)
                    if self._rules.longest_run < HIGH_ACE or whole.has_two_real_aces:
                        continue
                yield _End(slots, below.cards[::-1] + above.cards)

    def _ends(self, run: Meld, outwards: range, room: int) -> list[_End]:
        """List the ways to extend one end of a run, with the cards in order from the inside out.

        Three or more cards with a real card among them are left out, because they can be laid as a meld of their own.
        """
        suit = run.suit
        ends = growing = [_End((), ())]
        for length, place in enumerate(outwards, 1):
            card, longer = card_at(place, suit), []
            for slots, cards in growing:
                if length < SMALLEST and card in self._piece:
                    longer.append(_End((*slots, self._piece[card]), (*cards, card)))
                wild = slots.count(WILD)
                if wild < room and (length < SMALLEST or wild == len(slots)):
                    longer.append(_End((*slots, WILD), (*cards, Joker(card))))
            if not longer:
                break
            ends, growing = ends + longer, longer
        return ends
