"""A plain search through every legal move, a replay of plans, and crowded positions to try both on.

Nothing here shares the solver's reasoning: moves come in any order, one card at a time, onto any meld.
"""

from collections import Counter
from functools import cache
from itertools import combinations

from companion.rules.cards import JOKER, Card, Joker, Rank, Suit, undeclared
from companion.rules.scala40.house import Scala40Rules
from companion.rules.scala40.referee import Kind, Meld, judge_layoff, judge_meld, judge_opening, judge_swap
from companion.rules.scala40.referee.additions import lay_off
from companion.rules.scala40.referee.meld import card_at
from companion.rules.scala40.referee.melding import is_set, runs_in_any_order


def ordered(cards):
    return tuple(sorted(cards, key=str))


def without(hand, laid):
    left = list(hand)
    for card in laid:
        left.remove(card if card in left else JOKER)
    return tuple(left)


@cache
def readings(cards, rules):
    jokers = sum(isinstance(card, Joker) for card in cards)
    if jokers == len(cards) or jokers > rules.jokers_per_meld:
        return ()
    return (*runs_in_any_order(cards, rules), *([Meld(Kind.SET, cards)] if is_set(cards) else []))


@cache
def new_melds(hand, rules):
    groups = {group for size in range(3, len(hand) + 1) for group in combinations(hand, size)}
    return [(meld, without(hand, group)) for group in groups for meld in readings(group, rules)]


@cache
def counted(meld, rules):
    """What a meld counts towards the 40. Without jokers, it falls into pieces wherever a run had one."""
    if not rules.open_without_jokers:
        return meld.value
    pieces = [[]]
    for card, value in zip(meld.cards, meld.values, strict=True):
        if not isinstance(card, Joker):
            pieces[-1].append(value)
        elif meld.kind is Kind.RUN:
            pieces.append([])
    return sum(sum(piece) for piece in pieces if len(piece) >= 3)


@cache
def packings(hand, rules):
    """For each hand that new melds can leave, the most that they count towards the 40."""
    found = {hand: 0}
    for meld, rest in new_melds(hand, rules):
        for left, value in packings(rest, rules).items():
            found[left] = max(found.get(left, 0), value + counted(meld, rules))
    return found


@cache
def extended(meld, card, rules):
    ways = [card]
    if card == JOKER and meld.kind is Kind.RUN:
        ways = [Joker(card_at(place, meld.suit)) for place in (meld.low - 1, meld.high + 1) if 1 <= place <= 14]
    rulings = [lay_off(meld, [way], rules) for way in ways]
    return [after for ruling in rulings if ruling.legal for after in (ruling.outcome, *ruling.facts["readings"])]


def endings(hand, table, rules, opened, taken=None):
    """Every (cards left, was the taken card played) in which a turn may end, before the discard."""
    start = (ordered(hand), tuple(judge_meld(meld, rules).outcome for meld in table), 40 * opened, 0, False)
    seen, waiting = {start}, [start]
    while waiting:
        hand, melds, laid, owed, used = waiting.pop()
        if laid >= 40 and not owed:
            yield hand, used
        for after, played, freed, value in _moves(
            hand, melds, rules, laid >= 40 and (opened or rules.layoff_when_opening)
        ):
            left = ordered(without(hand, played) + (JOKER,) * freed)
            jokers = played.count(JOKER)
            # A taken joker and a freed one are each paid for by a joker of their own.
            uses = [False, True] if taken in played and not used and (opened or value is not None) else [False]
            for now in uses:
                paid = jokers - (now and taken == JOKER)
                debt = max(0, owed - paid) + freed * (rules.freed_joker == "play")
                state = (left, tuple(sorted(after, key=repr)), min(40, laid + (value or 0)), debt, used or now)
                if left and state not in seen:
                    seen.add(state)
                    waiting.append(state)


def _moves(hand, melds, rules, may_touch):
    for meld, _ in new_melds(hand, rules):
        yield (*melds, meld), undeclared(meld.cards), 0, counted(meld, rules)
    for index, meld in enumerate(melds if may_touch else ()):
        others = melds[:index] + melds[index + 1 :]
        for card in set(hand):
            for longer in extended(meld, card, rules):
                yield (*others, longer), (card,), 0, None
            if card in meld.freeing and not meld.swapped(card).has_two_real_aces:
                yield (*others, meld.swapped(card)), (card,), 1, None


def replay(plan, hand, table, rules, opened):
    """Make each move through the referee's single-move checks, and give the cards that went down."""
    hand, table, down = list(hand), [tuple(meld) for meld in table], []
    opening, owed, had_opened = [], 0, opened
    for move in plan.moves:
        if move.type == "meld":
            assert move.meld == len(table)
            ruling = judge_meld(move.cards, rules)
            table.append(())
            opening.append(move.cards)
            opened = opened or judge_opening(opening, rules).legal
        elif move.type == "layoff":
            ruling = judge_layoff(table[move.meld], move.cards, rules, opened=opened, just_opened=not had_opened)
        else:
            [card] = move.cards
            ruling = judge_swap(table[move.meld], card, rules, opened=opened, just_opened=not had_opened)
        assert ruling.legal, (move, ruling)
        table[move.meld] = ruling.outcome.cards
        for card in undeclared(move.cards):
            hand.remove(card)
            down.append(card)
            owed = max(0, owed - (card == JOKER))
        if move.type == "swap":
            hand.append(JOKER)
            owed += rules.freed_joker == "play"
        assert hand
    assert opened
    assert not owed
    assert Counter(hand) == Counter(plan.left)
    return down


def some_rules(random):
    return Scala40Rules(
        jokers_per_meld=random.choice([1, 2, 3, 4, 4]),
        longest_run=random.choice([13, 14]),
        open_with_discard=random.random() < 0.8,
        layoff_when_opening=random.random() < 0.8,
        freed_joker=random.choice(["keep", "play"]),
        open_without_jokers=random.random() < 0.3,
    )


def crowded(random, rules, size, melds):
    """A hand and a table from a few neighbouring ranks and suits, so that the cards have much to do with each other."""
    suits = random.sample(list(Suit), random.choice([1, 1, 2, 3, 4]))
    span = random.choice([7, 9, 14]) if len(suits) < 3 else random.choice([3, 4, 5])
    low = random.choice([1, 15 - span, 15 - span, random.randint(1, 15 - span)])
    places = range(low, low + span)
    pack = Counter({Card(rank, suit): 2 for rank in Rank for suit in Suit} | {JOKER: 4})
    table = []
    for _ in range(melds):
        if random.random() < 0.35:
            place = random.choice(places)
            cards = [card_at(place, suit) for suit in random.sample(list(Suit), random.choice([3, 3, 4]))]
        else:
            length, suit = min(span, random.choice([3, 3, 3, 4, 5, 11, 12, 13, 14])), random.choice(suits)
            start = random.randint(low, low + span - length)
            cards = [card_at(place, suit) for place in range(start, start + length)]
        cards = [random.choice([JOKER, Joker(card)]) if random.random() < 1 / len(cards) else card for card in cards]
        if Counter(undeclared(cards)) <= pack and judge_meld(cards, rules).legal:
            pack -= Counter(undeclared(cards))
            table.append(tuple(cards))
    near = {card_at(place, suit) for place in places for suit in suits}
    near |= {card for meld in table for card in judge_meld(meld, rules).outcome.freeing}
    pool = [card for card in pack.elements() if card in near] + [JOKER] * random.randint(0, pack[JOKER])
    pool += random.sample(
        [card for card in pack.elements() if card != JOKER and card not in near], max(1, size - len(pool))
    )
    return tuple(random.sample(pool, size)), table
