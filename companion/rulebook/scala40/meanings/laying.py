"""Sentences about one list of cards: whether it is a meld, whether it opens, and what it is worth."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, combinations

from companion.rulebook.scala40.meanings.trying import (
    Scala40Assumption,
    empties_the_hand,
    is_all_melds,
    refusal,
    switches,
)
from companion.rulebook.scala40.melds import as_laid, is_meld
from companion.rulebook.scala40.suits import with_likely_suits
from companion.rulebook.sentences.meaning import Meaning
from companion.rulebook.sentences.mentions import overlap
from companion.rulebook.sentences.parse import HOLDING, THEIRS, CardList, Parse
from companion.rulebook.typed.cards import TypedCards
from companion.rules.cards import Joker
from companion.rules.referee.question import HAND
from companion.rules.scala40.hand import penalties
from companion.rules.scala40.house import Scala40Rules
from companion.rules.scala40.pack import DEALT
from companion.rules.scala40.questions import BEST, HAND_VALUE, MELD, OPENING, OPENING_AS_LAID
from companion.rules.scala40.referee import Refused
from companion.rules.scala40.referee.meld import SMALLEST

#: The roles that the first list may have, and those with which a later list adds its cards to the first.
_FIRST = (*HOLDING, THEIRS, "topic", "laid", "with", "made", "of", "for", "drawn", "fitting")
_FURTHER = (*HOLDING, "topic", "with", "drawn")
_OWN_QUESTION = frozenset({"MELD", "MAKE", "LAY", "OPEN", "GO_DOWN", "ENOUGH", "WORTH", "PENALTY", "CLOSE", "CLOSED"})


def about_a_meld(parse: Parse, rules: Scala40Rules) -> Iterator[Meaning]:
    """Whether some cards are a meld. Cards that are laid by a player who has not opened must open."""
    asked = parse.says("MELD", "MAKE", "LAY")
    if not asked and parse.conditions.keys() == {"unopened"}:
        yield from about_an_opening(parse, rules)
    if switches(parse, "unopened", "just_drawn") or (parse.conditions and not asked):
        return
    for typed in _the_cards(parse, *(("table", "added") if parse.says("MELD") else ())):
        several = len(typed.cards) >= 2 * SMALLEST and not is_meld(typed.cards, rules)
        laid_as_melds = several and any(is_all_melds(melds, rules) for melds in as_laid(typed, rules))
        if not _is_a_whole_meld(parse, typed) or (parse.says("LAY") and empties_the_hand(parse, typed.cards)):
            continue
        # Whoever asks about a run of hearts does not mean "tre tre tre di cuori" as a set of mixed suits.
        partly_suited = typed.suited_count and len(set(typed.bare_ranks)) < len(typed.bare_ranks)
        if parse.says("RUN") and partly_suited and (laid_as_melds or is_meld(typed.cards, rules)):
            continue
        if not asked:
            yield from _with_no_question(parse, typed, rules)
        elif "MELD" in parse.loose or not (several or "unopened" in parse.conditions):
            yield from _as_several_melds(typed, rules) if laid_as_melds else [_as_meld(typed)]
        elif "opened" in parse.conditions:
            yield from _as_several_melds(typed, rules)
        else:
            yield from _as_opening(parse, typed, rules)


def _as_several_melds(typed: TypedCards, rules: Scala40Rules) -> Iterator[Meaning]:
    """Whether every card is in a meld, whatever the melds are worth."""
    opened = frozenset({"opened"})
    for melds in as_laid(typed, rules)[:1]:
        yield Meaning(OPENING_AS_LAID, {"melds": melds}, opened)


def _is_a_whole_meld(parse: Parse, typed: TypedCards) -> bool:
    """Whether the cards are all that is laid, unlike those of "can I put two jokers in a run?"."""
    is_said_whole = parse.says("MELD", "LAY") and not parse.says("IN", "TO", "HAVE", "WITH")
    if all(isinstance(card, Joker) for card in typed.cards):
        return is_said_whole and len(typed.cards) >= SMALLEST
    has_a_joker = any(isinstance(card, Joker) for card in typed.cards)
    return len(typed.cards) >= SMALLEST or (len(typed.cards) > 1 and is_said_whole and not has_a_joker)


def about_an_opening(parse: Parse, rules: Scala40Rules) -> Iterator[Meaning]:
    """Whether some cards open. "Go down" asks that too, unless the player is said to have opened."""
    # "Three kings and a run" has cards that are not named.
    if "MELD" in parse.loose:
        return
    if "opened" in parse.conditions:
        if parse.says("GO_DOWN") and not parse.says("OPEN"):
            yield from about_a_meld(replace(parse, cues={**parse.cues, "LAY": ""}), rules)
        return
    unsaid = not parse.says("OPEN", "ENOUGH") and "unopened" not in parse.conditions
    for typed in () if switches(parse, "unopened", "just_drawn", "first_turn") else _the_cards(parse):
        for meaning in _as_opening(parse, typed, rules):
            yield replace(meaning, assumed=(Scala40Assumption.NOT_OPENED_YET,)) if unsaid else meaning


def about_the_best_melds(parse: Parse, _rules: Scala40Rules) -> Iterator[Meaning]:
    for typed in () if switches(parse, "unopened", "just_drawn") else _the_cards(parse, "to", "from"):
        if len(typed.cards) >= SMALLEST:
            yield Meaning(BEST, {HAND: (typed.cards,)})


def about_worth(parse: Parse, rules: Scala40Rules) -> Iterator[Meaning]:
    """What cards are worth on the table or in the hand. Both are meant if both are possible and they differ."""
    # What coins or a settebello are worth is a question about another game.
    if switches(parse, "unopened", "last_in_hand") or parse.typed.named or parse.typed.italian_suits:
        return
    # Some tables charge a flat penalty for never opening, whatever the cards.
    if "unopened" in parse.conditions and rules.unopened_penalty is not None:
        return
    in_hand = parse.says("PENALTY", "CLOSE", "CLOSED", "IN_HAND")
    for typed in _the_cards(parse):
        as_penalty = Meaning(HAND_VALUE, {"cards": (typed.cards,)})
        if in_hand:
            is_whole = len(typed.cards) > 1 or parse.says("IN_HAND", "CLOSED") or parse.lists[0].only
            yield from [as_penalty] if is_whole and not parse.having("laid") else ()
        elif len(typed.cards) > 1:
            yield from _laid_or_in_hand(parse, typed, as_penalty, rules)


def _laid_or_in_hand(parse: Parse, typed: TypedCards, as_penalty: Meaning, rules: Scala40Rules) -> Iterator[Meaning]:
    ways = [melds for melds in as_laid(typed, rules) if is_all_melds(melds, rules)]
    laid = [_as_meld(typed) if len(melds) == 1 else Meaning(OPENING_AS_LAID, {"melds": melds}) for melds in ways]
    if parse.says("MELD", "LAY"):
        yield from laid or [_as_meld(typed)]
        return
    cost = sum(penalties(typed.cards, rules))
    values = {getattr(_outcome(each, rules), "value", None) for each in laid}
    if values - {cost}:
        yield from (*laid, as_penalty)
    else:
        yield laid[0] if laid and (typed.suited_count or len(set(typed.cards)) == 1) else as_penalty


def _outcome(meaning: Meaning, rules: Scala40Rules) -> object:
    refused = refusal(meaning, rules) not in (None, Refused.SHORT_OF_FORTY)
    return None if refused else meaning.judge(with_likely_suits(meaning) or {}, rules).outcome


def _the_cards(parse: Parse, *also_first: str) -> list[TypedCards]:
    """The cards that the sentence asks about, which it may give in several lists. There may be two ways to see it."""
    first, *others = lists = parse.lists
    if first.role not in (*_FIRST, *also_first) or any(each.role not in _FURTHER for each in others):
        return []
    # A rank that stands by itself, away from the other cards, may be a number or a man called Jack.
    alone = (each for each in lists if len(each.cards) == len(each.typed.bare_ranks) == 1)
    if others and any(each.role not in ("with", "drawn") for each in alone):
        return []
    # Cards on both sides of a verb are two questions, unless the verb says what is done with cards that are held.
    if any(each.after & _OWN_QUESTION and not (first.role in HOLDING and each.role == "with") for each in others):
        return []
    of_two_players = any(each.of_two_players for each in lists) or len({each.subject for each in lists} - {""}) > 1
    if of_two_players or any(each.has_a_stray for each in lists):
        return []
    # The cards that somebody closed with are in nobody's hand.
    if first.role == "with" and first.after & {"CLOSE"}:
        return []
    holders = [each for each in lists if each.role in (*HOLDING, THEIRS)]
    if len(holders) > 1 and any(each.subject == "other" for each in holders):
        return []
    if any(overlap(one.cards, other.cards) for one, other in combinations(lists, 2)):
        return []
    # "I have three kings, can I open with 3 4 5?" may leave the kings out.
    may_stand_alone = first.role in (*HOLDING, THEIRS) and parse.having("with") and len(lists[-1].cards) >= SMALLEST
    return [_joined(lists), *([lists[-1].typed] if may_stand_alone else [])]


def _joined(lists: Sequence[CardList]) -> TypedCards:
    """Several lists as one, with a pause between them."""
    if len(lists) == 1:
        return lists[0].typed
    starts = accumulate((len(each.cards) for each in lists), initial=0)
    pauses = {start + at for start, each in zip(starts, lists, strict=False) for at in (0, *each.typed.pauses)}
    cards = tuple(card for each in lists for card in each.cards)
    return replace(lists[0].typed, groups=(cards,), pauses=frozenset(pauses - {0}))


def _as_meld(typed: TypedCards) -> Meaning:
    return Meaning(MELD, {"cards": (typed.cards,)})


def _with_no_question(parse: Parse, typed: TypedCards, rules: Scala40Rules) -> Iterator[Meaning]:
    """Let the cards choose the question, when they come with no verb: "two 7s and a joker"."""
    one_meld, ranks = is_meld(typed.cards, rules), [card for card in typed.cards if not isinstance(card, Joker)]
    if parse.having("hand", "drawn") or (parse.having("held", "with") and not parse.padded):
        return
    if typed.suited_count and len(typed.cards) >= 2 * SMALLEST and not one_meld:
        yield from _as_opening(parse, typed, rules)
    elif typed.suited_count or (parse.padded and one_meld and not parse.says("TABLE", "THERE")):
        yield _as_meld(typed)
    # "Three kings" alone is a question for the book, and "is the king 10" is no list of cards.
    elif parse.typed.times_counted and (parse.padded or len(set(typed.cards)) > 1):
        if not parse.padded and not (one_meld and len(ranks) > 1):
            yield Meaning(HAND_VALUE, {"cards": (typed.cards,)})
        elif one_meld or len(set(ranks)) == 1:
            yield _as_meld(typed)


def _as_opening(parse: Parse, typed: TypedCards, rules: Scala40Rules) -> Iterator[Meaning]:
    """Whether these cards open as they were laid or, if they are a hand, whether some of them do."""
    cards, ways = typed.cards, as_laid(typed, rules)
    loose = Meaning(OPENING, {"cards": (cards,)})
    legal = [melds for melds in ways if is_all_melds(melds, rules)]
    is_a_hand = bool(parse.having(*HOLDING)) or len(cards) >= DEALT
    if len(cards) < SMALLEST or all(isinstance(card, Joker) for card in cards):
        return
    if legal:
        # Ways that differ only in where a long run is cut are one opening.
        by_value = {}
        for meaning in (Meaning(OPENING_AS_LAID, {"melds": melds}) for melds in reversed(legal)):
            by_value[getattr(_outcome(meaning, rules), "value", None)] = meaning
        yield from by_value.values()
    elif is_a_hand:
        yield Meaning(BEST, {HAND: (cards,)})
    elif ways:
        yield Meaning(OPENING_AS_LAID, {"melds": ways[0]})
    else:
        yield loose
        # "Can I open with four kings and a 5?" is yes of a hand, and no of cards that are all laid.
        as_hand = Meaning(BEST, {HAND: (cards,)})
        if refusal(loose, rules) is Refused.LEFT_OVER and (zones := with_likely_suits(as_hand)):
            yield from [as_hand] if as_hand.judge(zones, rules).can_open else ()
