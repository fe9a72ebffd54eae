"""What a parsed sentence asks about Scala 40. `sentences.lark` names the asks, roles and conditions read here.

Each function returns None for a sentence that leaves room for another answer, since no verdict beats a wrong one.
"""

from collections.abc import Sequence
from dataclasses import replace
from enum import StrEnum, auto
from functools import cached_property

from companion.rulebook.scala40.melds import split_into_melds
from companion.rulebook.scala40.suits import with_likely_suits
from companion.rulebook.sentences.meaning import Meaning
from companion.rulebook.sentences.parse import Parse
from companion.rulebook.typed.cards import Group, rank_of
from companion.rules.cards import AnyCard, Card, Joker, Rank, Suit
from companion.rules.problems import Impossible
from companion.rules.referee.question import HAND
from companion.rules.scala40.hand import penalties
from companion.rules.scala40.house import Scala40Rules
from companion.rules.scala40.pack import DEALT
from companion.rules.scala40.questions import BEST, CLOSE, DISCARD, HAND_VALUE, LAYOFF, MELD, OPENING, PICKUP, SWAP
from companion.rules.scala40.referee import Refused
from companion.rules.scala40.referee.meld import SMALLEST

#: The one question that two asks in a sentence come to: "is it a run, and can I open with it?"
_ASKS_TOGETHER = {
    frozenset({"meld", "lay"}): "lay",
    frozenset({"meld", "worth"}): "meld",
    frozenset({"lay", "worth"}): "meld",
    frozenset({"meld", "open"}): "open",
    frozenset({"lay", "open"}): "open",
    frozenset({"worth", "open"}): "open",
}
#: The conditions that are no switch of the referee's.
_NO_SWITCH = frozenset({"opened", "whole_hand"})


class Scala40Assumption(StrEnum):
    """What a verdict takes for granted when the sentence does not say."""

    NOT_OPENED_YET = auto()
    A_CARD_TO_DISCARD = auto()


def meaning_of(parse: Parse, rules: Scala40Rules) -> Meaning | None:
    """The question that a parse puts to the referee of Scala 40."""
    if "go_down" in parse.asks:
        return _about_going_down(parse, rules)
    if "closed" in parse.conditions:
        # In "he closed, and I have…" the hand is not the one that closed.
        return None if parse.cards("hand", "held") else meaning_of(_without(parse, "closed"), rules)
    if "after" in parse.conditions:
        # The referee tries both ends of a run, so "after" is ruled on only for the rank that follows the run.
        follows = _comes_next(parse.cards("card"), parse.cards("melds"))
        return meaning_of(_without(parse, "after"), rules) if follows else None
    if _mixes_players_or_turns(parse):
        return None
    ask, parse = _one_ask(parse)
    # Whether "a run that I have" is laid or still in the hand decides a discard or a close.
    if "owned" in parse.roles and ask in ("discard", "close", "close_with_all"):
        return None
    parse = _with_plain_roles(parse)
    match ask:
        case "any" | "meld" | "lay" | "open" | "worth" | "best":
            return _about_one_list(ask, parse, rules)
        case "layoff" | "swap" | "discard":
            return _about_one_card(ask, parse)
        case "pickup" | "take":
            return _about_the_top_discard(ask, parse, rules)
        case "close":
            return _about_closing(parse, rules)
        case "close_with_all":
            # The referee would keep a card back to discard, so only its "no" answers "without discarding".
            closing = _about_closing(parse, rules)
            return closing if closing and with_likely_suits(closing) and _refusal(closing, rules) else None
    return None


def _about_going_down(parse: Parse, rules: Scala40Rules) -> Meaning | None:
    """Read "go down" as "open", or as "lay" if the player is said to have opened."""
    opened = "opened" in parse.conditions
    meaning = meaning_of(replace(parse, asks=parse.asks - {"go_down"} | {"lay" if opened else "open"}), rules)
    if not meaning or opened or "unopened" in parse.conditions:
        return meaning
    return replace(meaning, assumed=(Scala40Assumption.NOT_OPENED_YET,))


def _without(parse: Parse, condition: str) -> Parse:
    return replace(parse, conditions=parse.conditions - {condition})


def _comes_next(cards: Group, run: Group) -> bool:
    """Whether `cards` is one card, of the rank that follows the last card of the run."""
    card, last = (rank_of(cards[0]), rank_of(run[-1])) if len(cards) == 1 and run else (None, None)
    return card is not None and last is not None and card == last % len(Rank) + 1


def _mixes_players_or_turns(parse: Parse) -> bool:
    """Whether the sentence's cards or conditions may belong to different players, or to different turns."""
    if len(parse.conditions & {"opened", "unopened", "just_opened"}) > 1:
        return True
    if parse.two_players and (parse.conditions or len(parse.roles.get("held", ())) > 1):
        return True
    # "I opened with these, can I lay those?"
    return parse.asks == {"lay", "open"} and "cards" in parse.repeated_roles


def _one_ask(parse: Parse) -> tuple[str | None, Parse]:
    """The single question that the parse comes to, if there is one, and the parse as that question reads it."""
    if parse.asks == {"discard", "close"} and parse.has_only("card", "melds"):
        return "discard", replace(parse, conditions=parse.conditions | {"last_in_hand"})
    if not parse.asks and not parse.two_players and parse.roles.keys() == {"thrown", "melds"}:
        # Only told, and not asked: "she threw the 9 with 6 7 8 on the table".
        return "discard", _move_cards(parse, "thrown", "card")
    return next(iter(parse.asks)) if len(parse.asks) == 1 else _ASKS_TOGETHER.get(parse.asks), parse


def _with_plain_roles(parse: Parse) -> Parse:
    """Fold the roles that only say where cards came from into the roles that the questions read."""
    parse = _move_cards(_move_cards(parse, "thrown", "top"), "owned", "melds")
    if "joker" not in parse.roles:
        return parse
    others = {role: groups for role, groups in parse.roles.items() if role != "joker"}
    return replace(parse, roles=others | {"cards": (parse.cards("cards", "joker"),)})


def _move_cards(parse: Parse, from_role: str, to_role: str) -> Parse:
    roles = dict(parse.roles)
    if groups := roles.pop(from_role, ()):
        roles[to_role] = (*roles.get(to_role, ()), *groups)
    return replace(parse, roles=roles)


def _about_closing(parse: Parse, rules: Scala40Rules) -> Meaning | None:
    hand_roles = ["closing", "hand", "held", "drawn"]
    if parse.roles.keys() - {"melds"} == {"cards", "card"}:
        # The referee finds its own way to close, which must not excuse cards that were laid wrongly.
        laid = Meaning(OPENING, {"cards": parse.roles["cards"]})
        if len(parse.cards("card")) > 1 or not _is_all_melds(laid, rules):
            return None
        hand_roles = ["cards", "card"]
    # In "he closed and I am left with…" the hand is not the one that closed.
    if not parse.has_only(*hand_roles, "melds") or (parse.two_players and parse.cards("held", "hand")):
        return None
    zones = {HAND: (parse.cards(*hand_roles),), "melds": split_into_melds(parse.roles.get("melds", ()))}
    return Meaning(CLOSE, zones, parse.conditions - _NO_SWITCH - {"just_drawn"})


class _CardList:
    """The one list of cards in a sentence, with each question that the referee could be asked about the list."""

    def __init__(self, parse: Parse, role: str, rules: Scala40Rules) -> None:
        self.role, self.rules = role, rules
        self.cards, self.groups = parse.cards(role, "drawn"), parse.roles[role]
        self.as_meld = Meaning(MELD, {"cards": (self.cards,)})
        self.as_penalty = Meaning(HAND_VALUE, {"cards": (self.cards,)})
        self.as_hand = Meaning(BEST, {HAND: (self.cards,)})
        laid_apart = len(self.groups) > 1 and role == "cards"
        self.as_opening = Meaning(OPENING, {"cards": self.groups if laid_apart else (self.cards,)})

    @cached_property
    def is_one_meld(self) -> bool:
        return len(self.groups) == 1 and _refusal(self.as_meld, self.rules) is None

    @property
    def may_be_several_melds(self) -> bool:
        return not self.is_one_meld and len(self.cards) >= 2 * SMALLEST

    @cached_property
    def is_all_melds(self) -> bool:
        return _is_all_melds(self.as_opening, self.rules)


def _about_one_list(ask: str, parse: Parse, rules: Scala40Rules) -> Meaning | None:
    """Whether some cards are a meld, whether they open, or what they are worth."""
    roles = parse.roles.keys() - {"drawn"}
    if len(roles) != 1 or not parse.has_only("cards", "hand", "held", "drawn"):
        return None
    listed = _CardList(parse, roles.pop(), rules)
    if len(listed.cards) < _fewest_cards(ask, parse, listed.role):
        return None
    if parse.conditions - {"unopened", "whole_hand", "opened", "penalty"}:
        return None
    if "whole_hand" in parse.conditions and ask not in ("worth", "best"):
        return None
    if "penalty" in parse.conditions:
        return listed.as_penalty if "worth" in parse.asks else None
    match ask:
        case "any":
            return _with_no_question(parse, listed)
        case "worth":
            return _about_worth(parse, listed)
        case "best":
            return listed.as_hand
        case "meld" if listed.may_be_several_melds and listed.is_all_melds:
            return listed.as_opening if "worth" in parse.asks else None
        case "meld":
            return listed.as_meld
        case "lay" if "unopened" not in parse.conditions and not listed.may_be_several_melds:
            return listed.as_meld
    return None if "opened" in parse.conditions else _about_opening(listed)


def _fewest_cards(ask: str, parse: Parse, role: str) -> int:
    """With fewer cards than this, the sentence is a question for the book that happens to mention a card."""
    # "Are two kings a set?"
    if "meld" in parse.asks and parse.asks <= {"meld", "lay"} and parse.typed.times_counted:
        return 2
    if ask == "worth":
        return 1 if role == "hand" else 2
    return SMALLEST


def _with_no_question(parse: Parse, listed: _CardList) -> Meaning | None:
    """Guess what is asked about cards that come with no verb: "two 7s and a joker"."""
    if parse.typed.suited_count:
        return listed.as_opening if listed.may_be_several_melds else listed.as_meld
    # "Three kings" alone is a question for the book, and "is the king 10" is no list of cards.
    if not parse.typed.times_counted or len(set(listed.cards)) == 1:
        return None
    ranks = [card for card in listed.cards if not isinstance(card, Joker)]
    if parse.padded:
        return listed.as_meld if listed.is_one_meld or len(set(ranks)) == 1 else None
    return listed.as_meld if listed.is_one_meld and len(ranks) > 1 else listed.as_penalty


def _about_worth(parse: Parse, listed: _CardList) -> Meaning | None:
    """What cards are worth on the table or in the hand. Both are offered if both are possible and they differ."""
    # What coins or a settebello are worth is a question about another game.
    if parse.typed.named or parse.typed.italian_suits:
        return None
    if listed.role == "hand" or not (listed.is_one_meld or (listed.may_be_several_melds and listed.is_all_melds)):
        return listed.as_penalty
    laid = listed.as_meld if listed.is_one_meld else listed.as_opening
    value_laid = laid.judge(with_likely_suits(laid) or {}, listed.rules).outcome.value
    if value_laid != sum(penalties(listed.cards, listed.rules)):
        return replace(laid, or_else=listed.as_penalty)
    return laid if parse.typed.suited_count or len(set(listed.cards)) == 1 else listed.as_penalty


def _about_opening(listed: _CardList) -> Meaning | None:
    """Whether these very cards open or, if they are a hand, whether some of them do."""
    cards, rules = listed.cards, listed.rules
    if (listed.role != "cards" or len(cards) >= DEALT) and not listed.is_all_melds:
        return listed.as_hand
    # Low cards that make no melds may have been counts: "3 10 e 3 5".
    if any(card in (Rank.TWO, Rank.THREE, Rank.FOUR) for card in cards[:-1]) and not listed.is_all_melds:
        return None
    # "Can I open with four kings and a 5?" is yes of a hand, and no of cards that are all laid.
    one_long_list = len(listed.groups) == 1 and len(cards) > SMALLEST + 1
    if one_long_list and _refusal(listed.as_opening, rules) is Refused.LEFT_OVER:
        one_fewer = (Meaning(OPENING, {"cards": (cards[:at] + cards[at + 1 :],)}) for at in range(len(cards)))
        if any(_refusal(each, rules) is None for each in one_fewer):
            return None
    return listed.as_opening


def _is_all_melds(opening: Meaning, rules: Scala40Rules) -> bool:
    """Whether every card of an opening is in a legal meld, whatever the melds add up to."""
    return _refusal(opening, rules) in (None, Refused.SHORT_OF_FORTY)


def _refusal(meaning: Meaning, rules: Scala40Rules) -> object:
    """Why the referee says no when the cards have their likely suits, or None if the referee says yes."""
    try:
        ruling = meaning.judge(with_likely_suits(meaning) or {}, rules)
    except Impossible as problem:
        return problem.code
    return None if ruling.legal else ruling.reason


def _about_one_card(ask: str, parse: Parse) -> Meaning | None:
    """Whether a card may be added to a meld, swapped for a joker or discarded."""
    roles = dict(parse.roles)
    # "I have 5 6 7, can I add the 8?"
    if "melds" not in roles and "card" in roles and "held" in roles and ask != "discard":
        roles["melds"] = roles.pop("held")
    # "I drew the 8, can I add it?"
    for role in ("drawn", "hand", "held"):
        if role in roles and len(parse.cards(role)) == 1 and roles.get("card", roles[role]) == roles[role]:
            roles["card"] = roles.pop(role)
    parse = replace(parse, roles=roles)
    if not parse.has_only("card", "melds"):
        return None
    card, melds = parse.cards("card"), split_into_melds(roles.get("melds", ()))
    zones, switches = {"card": (card,), "melds": melds}, parse.conditions - _NO_SWITCH
    if "whole_hand" in parse.conditions:
        switches |= {"last_in_hand"}
    if ask != "discard":
        return Meaning(LAYOFF if ask == "layoff" else SWAP, zones, switches - {"just_drawn"})
    # With no meld named, only a joker or a last card can be ruled on.
    if melds or "last_in_hand" in switches or (switches and all(isinstance(each, Joker) for each in card)):
        return Meaning(DISCARD, zones, switches - {"just_opened"})
    return None


def _about_the_top_discard(ask: str, parse: Parse, rules: Scala40Rules) -> Meaning | None:
    """Whether the top card of the discard pile may be picked up."""
    top, hand, melds = parse.cards("top"), parse.cards("hand", "held"), split_into_melds(parse.roles.get("melds", ()))
    may_have_a_use = len(hand) >= SMALLEST - 1 or melds
    if not parse.has_only("top", "hand", "held", "melds") or len(top) != 1 or not may_have_a_use:
        return None
    # A bare "take" may be another game's capture, or a joker taken from a meld.
    if ask == "take" and (parse.typed.italian_suits or not isinstance(top[0], Card)):
        return None
    meaning = Meaning(PICKUP, {"card": (top,), HAND: (hand,), "melds": melds}, parse.conditions - _NO_SWITCH)
    if with_likely_suits(meaning) is None or "whole_hand" in parse.conditions or len(hand) >= DEALT:
        return meaning
    # A player names only the cards that matter, so the hand is not refused for lack of a card to discard.
    if not hand or _refusal(meaning, rules) is Refused.NO_CARD_TO_DISCARD:
        spare = _unrelated_card([*top, *hand, *(card for meld in melds for card in meld)])
        zones = {**meaning.zones, HAND: ((*hand, spare),)}
        return replace(meaning, zones=zones, assumed=(Scala40Assumption.A_CARD_TO_DISCARD,))
    return meaning


def _unrelated_card(cards: Sequence[AnyCard | Rank]) -> Card:
    """A card whose rank and suit are as far as possible from these cards', so that it joins no meld."""
    ranks = [rank for rank in map(rank_of, cards) if rank]
    suits = [card.suit for card in cards if isinstance(card, Card)]
    farthest = max(list(Rank)[1:], key=lambda rank: min((abs(rank - each) for each in ranks), default=0))
    return Card(farthest, min(Suit, key=suits.count))
