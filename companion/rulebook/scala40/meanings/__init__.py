"""What a parsed sentence asks about Scala 40. `sentences.toml` names the cues, roles and conditions read here.

This file picks the question from the sentence's verbs. `laying.py`, `one_card.py` and `whole_turn.py` then put the
cards in their zones. Each gives every meaning that the words allow, and none if a list or a condition has no use.
"""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import NamedTuple

from companion.rulebook.scala40.meanings import laying, one_card, whole_turn
from companion.rulebook.scala40.meanings.trying import Scala40Assumption, is_all_melds, refusal
from companion.rulebook.sentences.meaning import Meaning
from companion.rulebook.sentences.parse import Parse
from companion.rules.cards import JOKER, Joker
from companion.rules.referee.question import HAND
from companion.rules.scala40.house import Scala40Rules
from companion.rules.scala40.questions import BEST, HAND_VALUE
from companion.rules.scala40.referee.meld import SMALLEST

__all__ = ["Scala40Assumption", "may_be_meant", "meanings_of"]


class _Asking(NamedTuple):
    """One kind of question: the verbs that ask it, the other verbs that it can bear, and what reads its cards."""

    verbs: tuple[str, ...]
    bears: str
    meanings: Callable[[Parse, Scala40Rules], Iterable[Meaning]]


_WORTH = _Asking(("PENALTY", "WORTH"), "MELD MAKE LAY TAKE CLOSE CLOSED DREW", laying.about_worth)
_PICKUP = _Asking(
    ("PICK", "TAKE", "ADD", "SWAP"),
    "PILE DISCARD MELD MAKE LAY FITS EXTEND OPEN GO_DOWN",
    whole_turn.about_the_top_discard,
)
_SWAP = _Asking(("SWAP", "TAKE", "PICK", "INSTEAD", "FOR"), "GIVE LAY ADD FITS MELD MAKE DREW", one_card.about_a_swap)
_CLOSE = _Asking(("CLOSE",), "CLOSED LAY ADD FITS MELD MAKE DISCARD NO_DISCARD DREW", whole_turn.about_closing)
_DISCARD = _Asking(("DISCARD",), "FITS EXTEND MELD PILE DREW", one_card.about_a_discard)
_LAYOFF = _Asking(("ADD", "EXTEND", "FITS", "LAY"), "MELD AFTER DREW", one_card.about_a_layoff)
_OPENING = _Asking(("OPEN", "GO_DOWN", "ENOUGH"), "MELD MAKE LAY WORTH DREW", laying.about_an_opening)
_BEST = _Asking(("BEST",), "MELD DREW", laying.about_the_best_melds)
_MELD = _Asking(("LAY", "MAKE", "MELD"), "ENOUGH FITS DREW", laying.about_a_meld)

_ASKINGS = (_WORTH, _PICKUP, _SWAP, _CLOSE, _DISCARD, _LAYOFF, _OPENING, _BEST, _MELD)
#: The cues that say something of a move. The others only say where cards are.
_VERBS = {verb for each in _ASKINGS for verb in (*each.verbs, *each.bears.split())} - {"FOR"}


def meanings_of(parse: Parse, rules: Scala40Rules) -> Iterable[Meaning]:
    """The questions that a parse may put to the referee of Scala 40."""
    asking = _asking(parse)
    # "Without jokers" says nothing more of cards that have none, and the stock matters only as against the pile.
    has_a_joker = any(isinstance(card, Joker) for card in parse.typed.cards)
    idle = {"no_jokers": not has_a_joker, "from_the_stock": asking is not _PICKUP}
    conditions = {name: who for name, who in parse.conditions.items() if not idle.get(name)}
    about_the_player = replace(parse, conditions=conditions).about_whoever(*asking.verbs)
    if about_the_player is None or not _VERBS & parse.cues.keys() <= {*asking.verbs, *asking.bears.split()}:
        return ()
    return (
        () if {"opened", "unopened"} <= about_the_player.conditions.keys() else asking.meanings(about_the_player, rules)
    )


def _asking(parse: Parse) -> _Asking:
    """The kind of question that the sentence's verbs ask. A verb that tells why or how gives way to the main one."""
    joker_named = any(each.cards == (JOKER,) for each in parse.having("taken", "for", "offered"))
    holds_a_joker = any(
        JOKER in each.cards and len(each.cards) >= SMALLEST for each in parse.having("table", "with", "from")
    )
    # "There is 5 joker 7, can I take it with my 6?"
    joker_named |= holds_a_joker and parse.says("TAKE") and any(len(each.cards) == 1 for each in parse.having("with"))
    thrown_by_another = parse.cues.get("DISCARD") == "other" and "asker" in map(parse.cues.get, ("ADD", "SWAP"))
    wants_the_top = parse.says("PILE", "DISCARD") and parse.says("PICK", "TAKE")
    has_a_target = bool(parse.having("to", "after")) and len(parse.lists) > 1 and not parse.says("MAKE")
    plays_on_a_meld = parse.says("LAY") and parse.says("MELD") and bool(parse.having("table")) and len(parse.lists) > 1
    is_asked = {
        _WORTH: parse.says("PENALTY") or (parse.says("WORTH") and not parse.says("OPEN", "GO_DOWN", "ENOUGH")),
        _PICKUP: wants_the_top or thrown_by_another or (parse.says("PICK", "TAKE") and not joker_named),
        _SWAP: parse.says("SWAP") or joker_named,
        _CLOSE: parse.says("CLOSE") or (parse.says("CLOSED") and parse.says("LAY", "DISCARD")),
        _DISCARD: parse.says("DISCARD"),
        _LAYOFF: parse.says("ADD", "EXTEND")
        or "fifth" in parse.conditions
        or (
            not parse.says("OPEN")
            and (has_a_target or plays_on_a_meld or (parse.says("FITS") and len(parse.lists) > 1))
        ),
        _OPENING: parse.says("OPEN", "GO_DOWN") or (parse.says("ENOUGH") and "MELD" not in parse.loose),
        _BEST: parse.says("BEST"),
    }
    only_tells_a_hand = parse.says("CAUGHT") and not parse.says(*_MELD.verbs)
    return next((asking for asking, asked in is_asked.items() if asked), _WORTH if only_tells_a_hand else _MELD)


def may_be_meant(parse: Parse, meaning: Meaning, rules: Scala40Rules) -> bool:
    """Whether a far-fetched reading counts: always of a hand's cost, and otherwise only if its cards make melds."""
    # "Quattro sei è una scala?" is not asked of four 6s.
    too_short_a_run = parse.says("RUN") and len(meaning.zones.get("cards", [()])[0]) == SMALLEST - 1
    if meaning.question is HAND_VALUE or too_short_a_run or not (meaning.question is BEST or refusal(meaning, rules)):
        return True
    # A refusal may still be of real melds: they fall short of 40, or one card does not fit them.
    melds, cards = meaning.zones.get("melds", ()), meaning.zones.get("card", ())
    return bool(melds) and HAND not in meaning.zones and sum(map(len, cards)) <= 1 and is_all_melds(melds, rules)
