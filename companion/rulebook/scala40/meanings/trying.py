"""What the meanings of Scala 40 share: trying a meaning on the referee, and turning conditions into switches."""

from collections.abc import Sequence
from enum import StrEnum, auto

from companion.rulebook.scala40.melds import is_meld
from companion.rulebook.scala40.suits import with_likely_suits
from companion.rulebook.sentences.meaning import Meaning
from companion.rulebook.sentences.mentions import without
from companion.rulebook.sentences.parse import HOLDING, CardList, Parse
from companion.rulebook.typed.cards import Group
from companion.rules.cards import Card, Rank
from companion.rules.problems import Impossible
from companion.rules.scala40.house import Scala40Rules


class Scala40Assumption(StrEnum):
    """What a verdict takes for granted when the sentence does not say."""

    NOT_OPENED_YET = auto()
    A_CARD_TO_DISCARD = auto()


def refusal(meaning: Meaning, rules: Scala40Rules) -> object:
    """Why the referee says no when the cards have their likely suits, or None if the referee says yes."""
    zones = with_likely_suits(meaning)
    if zones is None:
        return None
    try:
        ruling = meaning.judge(zones, rules)
    except Impossible as problem:
        return problem.code
    return None if getattr(ruling, "legal", True) else ruling.reason


def is_all_melds(groups: Sequence[Group], rules: Scala40Rules) -> bool:
    return all(is_meld(group, rules) for group in groups)


def switches(parse: Parse, *harmless: str) -> frozenset[str]:
    """The sentence's conditions as the referee's switches, without those that change nothing for its question."""
    return frozenset(parse.conditions) - {"opened", "not_just_drawn", *harmless}


def empties_the_hand(parse: Parse, played: Group) -> bool:
    """Whether the cards played are said to be all that the player has, so that none would be left to discard."""
    is_whole = parse.says("LEFT") or any(each.only for each in parse.having(*HOLDING))
    return is_whole and not without(parse.cards(*HOLDING), played)


def hides_a_suit(used: Group, unused: Sequence[CardList]) -> bool:
    """Whether a list that is left out gives the suit of a rank that is used without one."""
    bare = {card for card in used if isinstance(card, Rank)}
    return any(isinstance(card, Card) and card.rank in bare for each in unused for card in each.cards)
