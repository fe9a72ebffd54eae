"""What a parsed sentence asks about Scopa. `sentences.toml` names the cues, roles and conditions that are read here.

Each function gives every meaning that the words allow, and none if a list or a condition has no use.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from enum import StrEnum, auto
from itertools import combinations

from companion.rulebook.scopa.suits import with_likely_suits
from companion.rulebook.sentences.meaning import Meaning
from companion.rulebook.sentences.mentions import is_within, merged, overlap, the_same_cards
from companion.rulebook.sentences.parse import HOLDING, THEIRS, CardList, Parse
from companion.rulebook.typed.cards import Group, Groups, rank_of
from companion.rules.cards import Card, Joker, Rank, Suit
from companion.rules.problems import Impossible
from companion.rules.scopa.house import ScopaRules
from companion.rules.scopa.questions import CAPTURES, DEAL, PLAY, PRIMIERA, SCOPA
from companion.rules.scopa.referee import FACE_UP, KINGS_FOR_A_NEW_DEAL

_TAKING = ("TAKE", "TAKEN", "DENIED", "WHAT_TAKES")


class ScopaAssumption(StrEnum):
    """What a verdict takes for granted when the sentence does not say."""

    NOTHING_ELSE_ON_THE_TABLE = auto()
    ONE_OF_EACH_SUIT = auto()
    ANY_FOURTH_CARD = auto()


def meanings_of(parse: Parse, rules: ScopaRules) -> Iterator[Meaning]:
    """The questions that a parse may put to the referee of Scopa."""
    if any(isinstance(card, Joker) for card in parse.typed.cards) or (parse.says("MELD") and not parse.says("DEAL")):
        return
    if parse.says("PRIMIERA"):
        yield from _about_the_primiera(parse)
    elif parse.says("DEAL"):
        yield from _about_the_deal(parse)
    elif not parse.says("WHO", "WORTH", "AGAINST") and (own := parse.about_whoever(*_TAKING, "TRAIL", "PLAY")):
        yield from _about_a_play(own, rules)


def _about_the_primiera(parse: Parse) -> Iterator[Meaning]:
    """Who has the Primiera, given each side's best cards, or what one side's are worth."""
    piles = [pile for each in parse.lists for pile in _piles_in(each)]
    if parse.conditions.keys() - {"lacks_a_suit"} or parse.having("table", "played", "left"):
        return
    if len(piles) == 1 and ((not parse.says("WORTH") and parse.padded) or parse.says("WHO")):
        return
    for pile in piles:
        suits = [card.suit for card in pile if isinstance(card, Card)]
        # A side's other cards may be in the suits that were not named, unless it is said to have none.
        if len(suits) == len(pile) and len(set(suits)) < len(Suit) and not parse.conditions:
            return
        if len(suits) < len(pile) and (len(pile) != len(Suit) or len(set(suits)) < len(suits)):
            return
    if all(len(pile) <= len(Suit) + 1 for pile in piles) or len(piles) > 1:
        lacks_suits = any(isinstance(card, Rank) for pile in piles for card in pile)
        yield Meaning(PRIMIERA, {"piles": tuple(piles)}, assumed=(ScopaAssumption.ONE_OF_EACH_SUIT,) * lacks_suits)


def _piles_in(listed: CardList) -> Sequence[Group]:
    """A list's groups, or its halves if it is two sides' four cards with only a comma between them."""
    cards = listed.cards
    is_two = len(cards) == 2 * len(Suit) and listed.typed.pauses == {len(Suit)}
    return (cards[: len(Suit)], cards[len(Suit) :]) if is_two else listed.typed.groups


def _about_the_deal(parse: Parse) -> Iterator[Meaning]:
    table, is_one_list = parse.lists[0].cards, len(parse.lists) == 1
    if not is_one_list or parse.conditions or parse.says(*_TAKING, "TRAIL") or parse.having("hand"):
        return
    if len(table) == FACE_UP:
        yield Meaning(DEAL, {"table": (table,)})
    elif list(map(rank_of, table)) == [Rank.KING] * KINGS_FOR_A_NEW_DEAL and not parse.having("held"):
        yield Meaning(DEAL, {"table": ((*table, Rank.TWO),)}, assumed=(ScopaAssumption.ANY_FOURTH_CARD,))


def _about_a_play(parse: Parse, rules: ScopaRules) -> Iterator[Meaning]:
    """What a card can take, whether it may take or trail as it did, or whether it made a scopa."""
    if parse.conditions.keys() - {"last_card", "whole_table"} or not (parse := _with_the_card_played(parse)).lists:
        return
    played, named = the_same_cards([each.cards for each in parse.having("played")]), parse.cards("table")
    options = [each.cards for each in parse.having("taken", "option")] if parse.says("OR", "MUST") else []
    taken = () if options else parse.cards("taken")
    if len(played) != 1 or (parse.says("OR") and not _offers_a_choice(parse)) or _is_unclear(parse, rules):
        return
    table = merged(named, (*parse.cards("taken", "option", "left"),))
    can_they_be_taken = "TAKEN" in parse.loose and not parse.says("WHAT", "WHAT_TAKES")
    if (parse.says("ALL", "BOTH", "IT", "SWEEP") or can_they_be_taken) and not options:
        wrong_count = (parse.says("BOTH") and len(taken or table) != 2) or (parse.says("IT") and len(table) != 1)
        # "Asso piglia tutto" is a house rule's name, and no capture.
        if wrong_count or (taken and "ALL" in parse.loose):
            return
        taken = taken or table
    zones, last_card = {"played": (played,), "table": (table,)}, frozenset(parse.conditions) & {"last_card"}
    is_whole = parse.says("SWEEP") or "whole_table" in parse.conditions or any(each.only for each in parse.lists)
    for meaning in _questions(parse, zones, taken):
        if len(options) < 2 or _captures_are_among(options, meaning, rules):
            assumed = () if named or is_whole else (ScopaAssumption.NOTHING_ELSE_ON_THE_TABLE,)
            partial_table = not is_whole and meaning.question is not SCOPA and not parse.says("SCOPA")
            yield replace(meaning, switches=last_card, assumed=assumed, partial_table=partial_table)


def _questions(parse: Parse, zones: Groups, taken: Group) -> Iterator[Meaning]:
    """The questions that the sentence's verbs ask about a card played on a table."""
    with_taken = {**zones, "taken": (taken,)} if taken else zones
    asks_what = parse.says("WHAT", "WHAT_TAKES") and not taken
    if parse.says("TRAIL", "NO_TAKING", "DISCARD") or (parse.says("LEAVE") and not parse.says(*_TAKING, "WHAT")):
        # Other games use "discard" far more, so only Italian suits make it a word for trailing.
        if not parse.says(*_TAKING, "SCOPA", "SWEEP") and (parse.typed.italian_suits or not parse.says("DISCARD")):
            yield Meaning(PLAY, zones)
    elif parse.says("SCOPA", "SWEEP") and not asks_what:
        yield from () if parse.says("DENIED") else [Meaning(SCOPA, with_taken)]
    elif taken:
        # Whoever asks what a card takes has not also said what it took.
        yield from () if parse.says("WHAT") else [Meaning(PLAY, with_taken)]
    elif parse.says(*_TAKING, "WHAT"):
        yield from () if parse.says("DENIED") or parse.having("left") else [Meaning(CAPTURES, zones)]
    elif parse.having("table") and parse.says("TO", "TABLE", "THERE", "LIES", "PLAY"):
        yield Meaning(CAPTURES, zones, second_choice=True)
        # "She played a 4 on an ace and a 3, can she?" may tell of a card that took nothing.
        if parse.padded:
            yield Meaning(PLAY, zones, second_choice=True)


def _with_the_card_played(parse: Parse) -> Parse:
    """The parse with every list as the card played, the hand, or cards of the table. It has no lists if one is none."""

    def singles(*roles: str) -> list[CardList]:
        return [each for each in parse.having(*roles) if len(each.cards) == 1]

    played = [*parse.having("played"), *singles("with")]
    if singles("leave") and singles(*HOLDING) and not played:
        # In "can I leave a 5 if I have a 5" either may be the card played.
        return replace(parse, lists=())
    for roles in (("inverted",), ("leave",), HOLDING, ("topic",)):
        played = played or singles(*roles)
    to_the_table = {
        "to": "table",
        "from": "table",
        "with": "table",
        "leave": "left",
        "inverted": "taken",
        "held": "hand",
    }
    if not parse.having("table", "to", "from"):
        to_the_table["topic"] = "table"
    # A card that is named again only to be talked about is still the card played.
    again = [each for each in singles("topic") if "topic" not in to_the_table and played]
    lists = [
        replace(each, role="played" if each in (*played, *again) else to_the_table.get(each.role, each.role))
        for each in parse.lists
    ]
    known = all(each.role in ("played", "hand", "table", "taken", "left", "option") for each in lists)
    is_free = parse.having("taken") or parse.says("WHAT", "WHAT_TAKES")
    held_card_only = parse.says("MUST") and played == singles(*HOLDING) and not is_free
    # A card that is only held need not be played, so "must I take?" is not answered by what it would take.
    return replace(parse, lists=tuple(lists) if known and not held_card_only and not parse.having(THEIRS) else ())


def _is_unclear(parse: Parse, rules: ScopaRules) -> bool:
    """Whether the sentence leaves in doubt which cards are taken, which stay on the table, or which are in hand."""
    table, taken, hand = parse.cards("table"), parse.cards("taken"), parse.cards("hand")
    named_twice = any(overlap(one.cards, other.cards) for one, other in combinations(parse.having("table"), 2))
    # Cards are spoken of, and are not named.
    if "INSTEAD" in parse.loose or (not table and parse.loose & {"THERE", "LIES"}):
        return True
    if len({each.subject for each in parse.having("played", "taken")} - {""}) > 1:
        return True
    if (
        (taken and parse.says("TAKES_THOSE"))
        or named_twice
        or (len(parse.having("taken")) > 1 and not parse.says("OR"))
    ):
        return True
    # A hand matters where a matching card must be played, and cards that are "left" may be on the table.
    if hand and (
        rules.must_play_match or (overlap(hand, taken) and not table) or not is_within(parse.cards("played")[:1], hand)
    ):
        return True
    # "Does it take the 6 too?" names half a capture.
    if "besides" in parse.hints and len(taken) == 1 and not table and not parse.having("left"):
        return True
    # A rank that is both taken and on the table may be two cards: "5 takes 5, and a 5 is left".
    if not overlap(table, taken) or all(isinstance(card, Card) for card in table + taken):
        return False
    return not is_within(taken, table) or ("besides" in parse.hints and is_within(table, taken))


def _offers_a_choice(parse: Parse) -> bool:
    """Whether the sentence's "or" stands between two captures, and not between two guesses at a card."""
    roles = [each.role for each in parse.having("taken", "option")]
    return roles[:1] == ["taken"] and len(roles) > 1


def _captures_are_among(options: Sequence[Group], meaning: Meaning, rules: ScopaRules) -> bool:
    """Whether each legal capture is one of the options offered. "Does a 7 take the 4 or the 3?" offers neither."""
    try:
        captures = Meaning(CAPTURES, meaning.zones).judge(with_likely_suits(meaning) or {}, rules)
    except Impossible:
        return True
    return all(any(is_within(capture, option) for option in options) for capture in captures)
