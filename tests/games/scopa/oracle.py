"""Scopa's points, written plainly and apart from the app, to tell which entries some split gives."""

from itertools import combinations, product

PRIMES = {"7": 21, "6": 18, "A": 16, "5": 15, "4": 14, "3": 13, "2": 12, "J": 10, "Q": 10, "K": 10}


def primes_of(rules):
    if rules.primiera_courts == "equal":
        return PRIMES
    return PRIMES | ({"Q": 8, "J": 9} if rules.queen_is_eight else {"J": 8, "Q": 9})


def whole_pack(rules):
    return [rank + suit for suit in "dhsc" for rank in PRIMES if rank + suit != "4d" or not rules.drop_four_of_coins]


def every_split(cards, sides):
    for takers in product(range(sides), repeat=len(cards)):
        yield [[card for card, taker in zip(cards, takers, strict=True) if taker == side] for side in range(sides)]


def splits_of_sizes(cards, sizes):
    if len(sizes) == 1:
        yield [cards]
        return
    for pile in combinations(cards, sizes[0]):
        for others in splits_of_sizes([card for card in cards if card not in pile], sizes[1:]):
            yield [list(pile), *others]


def most(values):
    return values.index(max(values)) if values.count(max(values)) == 1 else None


def best_of(pile, primes):
    return tuple(sorted({card[1]: card for card in sorted(pile, key=lambda card: primes[card[0]])}.values()))


def napola_of(pile, rules):
    run = "A234567QJK" if rules.queen_is_eight else "A234567JQK"
    length = next((at for at, rank in enumerate(run) if rank + "d" not in pile), 10)
    return length if length >= 3 else 0


def facts_of(piles, rules):
    """Everything that an entry can say about a split."""
    cards = tuple(map(len, piles))
    coins = tuple("".join(pile).count("d") for pile in piles)
    primes = primes_of(rules)
    best = tuple(best_of(pile, primes) for pile in piles)
    facts = {"piles": piles, "cards": cards, "coins": coins, "best": best, "carte": most(cards), "denari": most(coins)}
    facts["primes"] = primes
    facts["settebello"] = most(["7d" in pile for pile in piles])
    if rules.primiera == "sevens":
        facts["primiera"] = most([["".join(pile).count(rank) for rank in "76A5432"] for pile in piles])
    elif rules.primiera == "points":
        competes = [len(four) == 4 or not rules.primiera_needs_all_suits for four in best]
        facts["primiera"] = most(
            [sum(primes[c[0]] for c in four) * ok for four, ok in zip(best, competes, strict=True)]
        )
    if rules.re_bello:
        facts["re_bello"] = most(["Kd" in pile for pile in piles])
    if rules.all_coins_win:
        facts["cappotto"] = most([count == sum(coins) for count in coins])
    if rules.napola:
        facts["napola"] = tuple(napola_of(pile, rules) for pile in piles)
    return facts


def gives(facts, told):
    for name, value in told.items():
        if name == "scope":
            holds = all(2 * scope <= cards for scope, cards in zip(value, facts["cards"], strict=True))
        elif name == "best":
            holds = all(
                worth(named, facts["primes"]) == worth(best, facts["primes"]) and set(named) <= set(pile)
                for named, best, pile in zip(value, facts["best"], facts["piles"], strict=True)
            )
        else:
            holds = facts[name] == value
        if not holds:
            return False
    return True


def worth(best, primes):
    return {card[1]: primes[card[0]] for card in best}


def tell(facts, rules, random):
    """One of the ways to enter this split: for each point its facts, its winner or both."""
    names = {"napola", "re_bello", "cappotto"}
    for either in (("cards", "carte"), ("coins", "denari")):
        names.update(random.choice([either[:1], either[1:], either[1:], either]))
    names.update(random.choice([["settebello", "primiera"]] * 4 + [["best"], ["best", "settebello", "primiera"]]))
    if rules.primiera == "sevens":
        names.add("primiera")
    scope = tuple(random.choice([0, random.randint(0, cards // 2), cards // 2]) for cards in facts["cards"])
    return {"scope": scope} | {name: value for name, value in facts.items() if name in names}


def mutate(told, other, random):
    """Swap in a fact or two from another split, and sometimes name any winner at all."""
    told = told | {name: other[name] for name in random.sample(sorted(told.keys() - {"scope"}), random.randint(1, 2))}
    for point in ("carte", "denari", "primiera", "cappotto"):
        if point in told and random.random() < 0.3:
            told[point] = random.choice([None, random.randrange(len(told["scope"]))])
    return told


def as_sent(told):
    lists = {name: value for name, value in told.items() if isinstance(value, tuple)}
    return lists | {"winners": {name: value for name, value in told.items() if name not in lists}}
