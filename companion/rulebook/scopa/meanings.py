"""What a parsed sentence asks about Scopa. `sentences.lark` names the asks, roles and conditions that are read here.

Each function returns None for a sentence that leaves room for another answer, since no verdict beats a wrong one.
"""

from collections.abc import Sequence
from dataclasses import replace
from enum import StrEnum, auto

from companion.rulebook.scopa.suits import with_likely_suits
from companion.rulebook.sentences.meaning import Meaning
from companion.rulebook.sentences.parse import Parse
from companion.rulebook.typed.cards import Group
from companion.rules.cards import AnyCard, Card, Joker, Rank, Suit
from companion.rules.problems import Impossible
from companion.rules.scopa.house import ScopaRules
from companion.rules.scopa.questions import CAPTURES, DEAL, PLAY, PRIMIERA, SCOPA
from companion.rules.scopa.referee import FACE_UP


class ScopaAssumption(StrEnum):
    """What a verdict takes for granted when the sentence does not say."""

    NOTHING_ELSE_ON_THE_TABLE = auto()


def meaning_of(parse: Parse, rules: ScopaRules) -> Meaning | None:
    """The question that a parse puts to the referee of Scopa."""
    if any(isinstance(card, Joker) for card in parse.cards(*parse.roles)):
        return None
    if "primiera" in parse.asks:
        return _about_the_primiera(parse)
    if "deal" in parse.asks:
        return _about_the_deal(parse)
    return _about_a_play(parse, rules)


def _about_the_primiera(parse: Parse) -> Meaning | None:
    piles = parse.roles.get("pile") or parse.roles.get("held", ())
    asks_nothing_else = parse.asks == {"primiera"} and len(parse.roles) == 1 and not parse.conditions
    # A longer list may be two sides' cards with only a comma between them.
    if len(piles) == 1 and not len(Suit) <= len(piles[0]) <= len(Suit) + 1:
        return None
    return Meaning(PRIMIERA, {"piles": piles}) if asks_nothing_else and piles else None


def _about_the_deal(parse: Parse) -> Meaning | None:
    table = parse.cards("table")
    asks_nothing_else = parse.asks == {"deal"} and parse.has_only("table") and parse.conditions <= {"must"}
    return Meaning(DEAL, {"table": (table,)}) if asks_nothing_else and len(table) == FACE_UP else None


def _about_a_play(parse: Parse, rules: ScopaRules) -> Meaning | None:
    """What a card can take, whether it may take or trail as it did, or whether it made a scopa."""
    played = _card_played(parse)
    if not played or _capture_is_unclear(parse):
        return None
    table = _merged(parse.cards("table"), parse.cards("taken", "left", "option"))
    taken = table if "all" in parse.asks else parse.cards("taken")
    zones, last_card = {"played": (played,), "table": (table,)}, parse.conditions & {"last_card"}
    asks = parse.asks - {"bare"} or {"what"}
    if "denied" in parse.conditions and asks != {"take"}:
        return None
    if asks == {"trail"}:
        return Meaning(PLAY, zones, last_card, second_choice="discarded" in parse.conditions)
    # "Asso piglia tutto" is a house rule's name, and no capture.
    if "trail" in asks or {"all", "take"} <= asks:
        return None
    if "scopa" in asks:
        meaning = Meaning(SCOPA, zones | {"taken": (taken,)} if taken else zones, last_card)
    elif asks & {"take", "all"}:
        # The screen that asks "Was that legal?" has no switch for the last card.
        meaning = Meaning(SCOPA if last_card else PLAY, zones | {"taken": (taken,)}, last_card)
    elif last_card:
        meaning = Meaning(SCOPA, zones, last_card)
    else:
        meaning = Meaning(CAPTURES, zones, second_choice=not parse.asks)
    if not _captures_are_among(parse.roles.get("option", ()), meaning, rules):
        return None
    if "whole_table" in parse.conditions:
        return meaning
    assumed = () if parse.cards("table") else (ScopaAssumption.NOTHING_ELSE_ON_THE_TABLE,)
    return replace(meaning, assumed=assumed, partial_table=meaning.question is not SCOPA)


def _card_played(parse: Parse) -> Group | None:
    """The one card that the sentence says is played or held, which it may name more than once."""
    mentions = parse.roles.get("played", ())
    played = _merged(parse.cards("hand", "held"), parse.cards("played")[:1])
    always_the_same_card = len(set(mentions)) <= 1 and len(parse.cards("played")) <= len(mentions)
    return played if len(played) == 1 and always_the_same_card and "played" not in parse.cut_off else None


def _capture_is_unclear(parse: Parse) -> bool:
    """Whether the sentence leaves in doubt which cards are taken, or which stay on the table."""
    taken, lists_taken = parse.cards("taken"), len(parse.roles.get("taken", ()))
    # Taken cards that were added up, as in `4 + 3`, are one capture. Two other lists are two captures.
    if lists_taken > 1 and lists_taken > len(parse.typed.groups):
        return True
    # A card that is only held need not be played, so "must I take?" is not answered by what it would take.
    if "must" in parse.conditions and not parse.cards("played", "option"):
        return True
    # The 2 of "I take the 4 and 3, and a 2 is left" is in no hand, and "does it take the 6 too?" names half a capture.
    if parse.besides and taken and (parse.cards("hand") or (len(taken) == 1 and parse.has_only("played", "taken"))):
        return True
    return _table_may_hold_twins(parse)


def _table_may_hold_twins(parse: Parse) -> bool:
    """Whether a rank named both as taken and on the table may be two cards: "5 takes 5, and a 5 is left"."""
    table, taken = parse.cards("table"), parse.cards("taken")
    nothing_named_twice = len(_merged(table, taken)) == len(table) + len(taken)
    if nothing_named_twice or all(isinstance(card, Card) for card in table + taken):
        return False
    return not _is_within(taken, table) or (parse.besides and _is_within(table, taken))


def _captures_are_among(options: Sequence[Group], meaning: Meaning, rules: ScopaRules) -> bool:
    """Whether each legal capture is one of the options offered. "Does a 7 take the 4 or the 3?" offers neither."""
    if len(options) < 2:
        return True
    try:
        captures = Meaning(CAPTURES, meaning.zones).judge(with_likely_suits(meaning) or {}, rules)
    except Impossible:
        return True
    return all(any(_is_within(capture, option) for option in options) for capture in captures)


def _is_within(cards: Group, others: Group) -> bool:
    return len(_merged(others, cards)) == len(others)


def _merged(cards: Group, more: Group) -> Group:
    """Join two lists that may name the same cards. A card keeps its suit, whichever list gives it."""
    unmatched, merged = list(range(len(cards))), list(cards)
    for card in sorted(more, key=lambda each: isinstance(each, Rank)):
        same = [at for at in unmatched if cards[at] == card] or [at for at in unmatched if _may_be(cards[at], card)]
        if not same:
            merged.append(card)
            continue
        unmatched.remove(same[0])
        if isinstance(card, Card):
            merged[same[0]] = card
    return tuple(merged)


def _may_be(one: AnyCard | Rank, other: AnyCard | Rank) -> bool:
    """Whether one is a whole card and the other is its bare rank."""
    return (isinstance(one, Card) and one.rank is other) or (isinstance(other, Card) and other.rank is one)
