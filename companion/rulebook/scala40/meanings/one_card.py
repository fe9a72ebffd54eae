"""Sentences about a card and the melds on the table: adding it, swapping it for a joker, or throwing it."""

from collections.abc import Iterator, Sequence

from companion.rulebook.scala40.meanings.trying import empties_the_hand, hides_a_suit, refusal, switches
from companion.rulebook.scala40.melds import on_the_table
from companion.rulebook.sentences.meaning import Meaning
from companion.rulebook.sentences.mentions import is_within, the_same_cards, without
from companion.rulebook.sentences.parse import HOLDING, THEIRS, CardList, Parse
from companion.rulebook.typed.cards import Group, rank_of
from companion.rules.cards import JOKER, Joker, Rank
from companion.rules.referee.question import HAND
from companion.rules.scala40.house import Scala40Rules
from companion.rules.scala40.questions import DISCARD, LAYOFF, SWAP
from companion.rules.scala40.referee.meld import FULL_SET, SMALLEST

#: The roles in which a list that is long enough lies on the table.
_LYING = ("table", THEIRS, "with", "topic", "of")


def about_a_layoff(parse: Parse, rules: Scala40Rules) -> Iterator[Meaning]:
    """Whether cards may be added to the meld that is named for them, or else to any on the table."""
    targets = parse.having("to", "after", "extended")
    melds = targets or _melds(parse, *_LYING) or _melds(parse, "held", "added")
    others = [each for each in parse.lists if each not in melds]
    named = [each for each in others if each.role in ("added", "laid", "fitting") or _is_short(each, "with", "topic")]
    named = named or [each for each in others if each.role in ("drawn", "topic", *HOLDING)]
    unused = [each for each in others if each not in named]
    if len(targets) > 1:
        yield from () if unused or parse.says("AFTER") else _each_on_its_own(parse, named, targets, rules)
        return
    cards = the_same_cards([each.cards for each in named])
    if not cards or any(each.role not in ("table", THEIRS, "drawn", *HOLDING) for each in unused):
        return
    # What one player has added is on the table by the time another asks.
    if len({each.subject for each in named if each.role == "added"}) > 1:
        return
    if hides_a_suit((*cards, *(card for each in melds for card in each.cards)), unused):
        return
    if empties_the_hand(parse, cards):
        return
    on = switches(parse, "just_drawn", "more_in_hand", "fourth", "fifth")
    for table in on_the_table([each.typed for each in melds], rules):
        meaning = Meaning(LAYOFF, {"card": (cards,), "melds": _as_full_as_said(table, cards, parse)}, on)
        # The referee tries both ends of a run, so its yes answers "after" only for the rank that follows the run.
        if not parse.says("AFTER") or _comes_next(cards, parse.cards("after")) or refusal(meaning, rules):
            yield meaning


def _each_on_its_own(
    parse: Parse, named: Sequence[CardList], targets: Sequence[CardList], rules: Scala40Rules
) -> Iterator[Meaning]:
    """Read "the 2 on these and the king on those", if the referee, who picks the melds, agrees with each pair."""
    if list(parse.lists) != [each for pair in zip(named, targets, strict=False) for each in pair]:
        return
    on = switches(parse, "more_in_hand")
    cards = tuple(card for each in named for card in each.cards)
    together = Meaning(LAYOFF, {"card": (cards,), "melds": tuple(each.cards for each in targets)}, on)
    pairs = (
        Meaning(LAYOFF, {"card": (card.cards,), "melds": (meld.cards,)}, on)
        for card, meld in zip(named, targets, strict=True)
    )
    if together.fits_its_question() and any(refusal(each, rules) for each in pairs) == bool(refusal(together, rules)):
        yield together


def _as_full_as_said(table: tuple[Group, ...], cards: Group, parse: Parse) -> tuple[Group, ...]:
    """The table's melds, given that "a fifth 9" goes on four 9s and "a fourth" on three."""
    rank = rank_of(cards[0])
    size = FULL_SET if "fifth" in parse.conditions else SMALLEST if "fourth" in parse.conditions else 0
    is_unsized = rank and len(cards) == 1 and table in ((), ((rank,) * SMALLEST,))
    return ((rank,) * size,) if size and rank and is_unsized else table


def _comes_next(cards: Group, run: Group) -> bool:
    """Whether `cards` is one card, of the rank that follows the last card of the run."""
    card, last = (rank_of(cards[0]), rank_of(run[-1])) if len(cards) == 1 and run else (None, None)
    return card is not None and last is not None and card == last % len(Rank) + 1


def about_a_swap(parse: Parse, rules: Scala40Rules) -> Iterator[Meaning]:
    """Whether a card frees the joker of a meld."""
    melds = [each for each in _melds(parse, *_LYING, "to", "from", "held", "added") if _has_a_joker(each)]
    others = [each for each in parse.lists if each not in melds and each.cards != (JOKER,)]
    card = the_same_cards([each.cards for each in others])
    if len(card) == 1 and not any(each.role in ("table", THEIRS, "top", "to", "from") for each in others):
        for table in on_the_table([each.typed for each in melds], rules):
            yield Meaning(SWAP, {"card": (card,), "melds": table}, switches(parse, "just_drawn", "more_in_hand"))


def about_a_discard(parse: Parse, rules: Scala40Rules) -> Iterator[Meaning]:
    """Whether a card may be thrown. The rest of a hand is meant both as all that is held and as a part of it."""
    melds = _melds(parse, *_LYING, "to", "added", "extended")
    others = [each for each in parse.lists if each not in melds]
    named = [each for each in others if each.role in ("thrown", "fitting", "topic", "top")]
    named = named or parse.having("drawn") or parse.having(*HOLDING)
    card, held = the_same_cards([each.cards for each in named]), [each for each in others if each not in named]
    if len(card) != 1 or any(each.role not in ("drawn", *HOLDING) for each in held) or hides_a_suit(card, held):
        return
    if "IN_HAND" in parse.loose and any(each.role in ("with", "topic") for each in melds):
        return
    # A run that a player "has" may be on the table, and a card that was drawn may be this one.
    if any(each.role == "held" and len(each.cards) >= SMALLEST for each in held):
        return
    drawn = parse.cards("drawn")
    on = switches(parse, "just_opened", "more_in_hand", "just_drawn")
    if (drawn and is_within(drawn, card)) or (not drawn and "just_drawn" in parse.conditions):
        on |= {"just_drawn"}
    elif parse.says("DREW") and not drawn:
        return
    in_hand = [each for each in parse.lists if each.role in HOLDING]
    rest = without(parse.cards(*HOLDING), card)
    if in_hand and not rest and any(each.only for each in in_hand):
        on |= {"last_in_hand"}
    # With no meld named, only a joker or a last card can be ruled on.
    if not (melds or "last_in_hand" in on or isinstance(card[0], Joker)):
        return
    for table in on_the_table([each.typed for each in melds], rules):
        meaning = Meaning(DISCARD, {"card": (card,), "melds": table}, on)
        yield meaning
        with_the_hand = Meaning(DISCARD, {**meaning.zones, HAND: (rest,)}, on)
        if rest and refusal(with_the_hand, rules) != refusal(meaning, rules):
            yield with_the_hand
        elif not rest and parse.having("hand"):
            yield Meaning(DISCARD, meaning.zones, on | {"last_in_hand"})


def _melds(parse: Parse, *roles: str) -> Sequence[CardList]:
    """The lists in these roles that may be melds on the table, unlike that of "is 4 5 6 a run?"."""
    asked_about = parse.having("topic") if "MELD" in parse.loose else ()
    return [each for each in parse.having(*roles) if len(each.cards) >= SMALLEST and each not in asked_about]


def _is_short(listed: CardList, *roles: str) -> bool:
    return listed.role in roles and len(listed.cards) < SMALLEST


def _has_a_joker(listed: CardList) -> bool:
    return any(isinstance(card, Joker) for card in listed.cards)
