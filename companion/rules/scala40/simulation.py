"""Simulate a round of Scala 40 from a shuffled pack, for the demo and the benchmarks."""

from collections.abc import Sequence
from random import Random

from companion.rules.cards import JOKER, AnyCard, Card, Rank, Suit
from companion.rules.scala40.hand import penalties
from companion.rules.scala40.house import Scala40Rules
from companion.rules.scala40.pack import COPIES, DEALT, JOKERS
from companion.rules.scala40.score import Hand, Scala40Entry, Uncounted
from companion.rules.sheet.game import Skills
from companion.rules.table import Seat, Side, SideId

_PACK: list[AnyCard] = [*(Card(rank, suit) for suit in Suit for rank in Rank)] * COPIES + [JOKER] * JOKERS
#: The chances of these two events. Like the other weights here, they only have to make a demo look plausible.
_NEVER_OPENS = 0.09
_CLOSES_IN_ONE_TURN = 0.04


def simulate_round(
    random: Random, sides: Sequence[Side], leader: Seat, rules: Scala40Rules, skills: Skills
) -> Scala40Entry:
    """Draw a closer by skill, and leave each other side the cheapest of a few random cards. No turns are played."""
    skill = {side.id: skills[side.seats[0].player] for side in sides}
    [closer] = random.choices(list(skill), [0.3 + each for each in skill.values()])
    stock = random.sample(_PACK, DEALT * len(skill))
    hands: dict[SideId, Hand] = {}
    for side in skill:
        dealt = [stock.pop() for _ in range(DEALT)]
        if side == closer:
            continue
        if random.random() < _NEVER_OPENS:
            hands[side] = tuple(dealt) if rules.unopened_penalty is None else Uncounted.UNOPENED
            continue
        left = min(1 + int(random.expovariate(0.3 + 0.3 * skill[side])), DEALT - 3)
        hands[side] = tuple(sorted(dealt[: left + 2], key=lambda card: penalties([card], rules))[:left])
    return Scala40Entry(closer, hands, random.random() < _CLOSES_IN_ONE_TURN)
