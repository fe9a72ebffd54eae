"""Sentences about a hand and the table together: taking the top discard, and closing."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from companion.rulebook.scala40.meanings.one_card import about_a_discard
from companion.rulebook.scala40.meanings.trying import Scala40Assumption, is_all_melds, refusal, switches
from companion.rulebook.scala40.melds import as_laid, on_the_table
from companion.rulebook.sentences.meaning import Meaning
from companion.rulebook.sentences.mentions import is_within, merged, overlap, the_same_cards, without
from companion.rulebook.sentences.parse import HOLDING, THEIRS, Parse
from companion.rulebook.typed.cards import Group, rank_of
from companion.rules.cards import JOKER, AnyCard, Card, Rank, Suit
from companion.rules.referee.question import HAND
from companion.rules.scala40.house import Scala40Rules
from companion.rules.scala40.pack import DEALT
from companion.rules.scala40.questions import CLOSE, PICKUP
from companion.rules.scala40.referee import Refused
from companion.rules.scala40.referee.meld import SMALLEST


def about_the_top_discard(parse: Parse, rules: Scala40Rules) -> Iterator[Meaning]:
    """Whether the top card of the discard pile may be picked up."""
    lists = [each for each in parse.lists if each.cards != (JOKER,) or each.role not in ("for", "with")]
    named = [each for each in lists if each.role in ("top", "thrown", "taken")]
    taker = parse.cues.get("PICK", parse.cues.get("TAKE"))
    if parse.having("thrown") and parse.cues["DISCARD"] == taker:
        # A player who throws a card is not asking to take it.
        return
    named = named or [each for each in lists if each.role in ("topic", "fitting") and len(each.cards) == 1]
    top = the_same_cards([each.cards for each in named])
    melds = [each for each in lists if each.role in ("table", THEIRS, "to", "of") and len(each.cards) >= SMALLEST]
    hand: Group = ()
    for each in (each for each in lists if each not in named and each not in melds):
        if each.role not in (*HOLDING, "with", "to", "made", "laid", "for", "topic", "fitting"):
            return
        # The meld that the card is wanted for has the card itself in it.
        names_the_top = parse.says("OPEN", "MAKE", "LAY", "MELD") or (bool(top) and isinstance(top[0], Card))
        is_wanted = each.role not in (*HOLDING, "to") and len(each.cards) >= SMALLEST and names_the_top
        hand = merged(hand, without(each.cards, top) if is_wanted else each.cards)
    on = switches(parse, "more_in_hand", "just_opened", "keeps")
    if parse.says("OPEN", "GO_DOWN"):
        if "opened" in parse.conditions:
            return
        on |= {"unopened"}
    cannot_draw = "unopened" in on and not rules.open_with_discard
    if len(top) != 1 or not (len(hand) >= SMALLEST - 1 or melds or cannot_draw or "keeps" in parse.conditions):
        return
    is_whole = len(hand) >= DEALT or parse.says("LEFT") or any(each.only for each in parse.having(*HOLDING))
    for table in on_the_table([each.typed for each in melds], rules):
        meaning = Meaning(PICKUP, {"card": (top,), HAND: (hand,), "melds": table}, on)
        # A player names only the cards that matter, so the hand is not refused for lack of a card to discard.
        if not is_whole and (not hand or refusal(meaning, rules) is Refused.NO_CARD_TO_DISCARD):
            if hand and "may_be_all" in parse.hints:
                continue
            spare = _unrelated_card([*top, *hand, *(card for meld in table for card in meld)])
            zones = {**meaning.zones, HAND: ((*hand, spare),)}
            meaning = replace(meaning, zones=zones, assumed=(Scala40Assumption.A_CARD_TO_DISCARD,))
        if _may_be_ruled_on(parse, refusal(meaning, rules)):
            yield meaning


def _may_be_ruled_on(parse: Parse, refused: object) -> bool:
    """Whether the sentence is surely about the discard pile, and tells of every card that its verdict rests on."""
    if "more_in_hand" in parse.conditions and refused not in (None, Refused.STOCK_ONLY):
        return False
    # The referee finds a use for the card, so only its "no" answers whether the card may be kept.
    if "keeps" in parse.conditions and not refused:
        return False
    # A bare "take" may be another game's capture, or a card taken from a meld.
    has_a_purpose = parse.says("PICK", "MAKE", "ADD", "LAY", "MELD") and not parse.typed.italian_suits
    return parse.says("PILE", "DISCARD") or (has_a_purpose and refused in (None, Refused.STOCK_ONLY))


def _unrelated_card(cards: Sequence[AnyCard | Rank]) -> Card:
    """A card whose rank and suit are as far as possible from these cards', so that it joins no meld."""
    ranks = [rank for rank in map(rank_of, cards) if rank]
    suits = [card.suit for card in cards if isinstance(card, Card)]
    farthest = max(list(Rank)[1:], key=lambda rank: min((abs(rank - each) for each in ranks), default=0))
    return Card(farthest, min(Suit, key=suits.count))


def about_closing(parse: Parse, rules: Scala40Rules) -> Iterator[Meaning]:
    """Whether a hand closes, or whether one last card may be thrown to close."""
    melds = parse.having("table", "to", THEIRS)
    if parse.says("ADD", "FITS") != bool(parse.having("to")) or ("MELD" in parse.loose and not melds):
        return
    thrown, drawn = parse.cards("thrown"), parse.cards("drawn")
    laid = [each for each in parse.lists if each not in melds and each.role not in ("thrown", "drawn")]
    hand = tuple(card for each in laid for card in each.cards)
    if parse.says("DISCARD") and len(merged(hand, thrown)) == 1:
        yield from about_a_discard(replace(parse, conditions={**parse.conditions, "last_in_hand": ""}), rules)
        return
    if len(thrown) > 1 or any(each.role not in (*HOLDING, "with", "laid", "added", "topic") for each in laid):
        return
    if any(each.after & {"CLOSE", "CLOSED"} and each.role != "with" for each in laid[1:]):
        return
    if any(overlap(one.cards, other.cards) for at, one in enumerate(laid) for other in laid[:at]):
        return
    # The referee finds its own way to close, which must not excuse cards that were laid wrongly.
    said_to_be_laid = [each for each in laid if thrown and each.role != "added" and not is_within(thrown, each.cards)]
    if not all(any(is_all_melds(way, rules) for way in as_laid(each.typed, rules)) for each in said_to_be_laid):
        return
    # A card that was drawn or thrown may be one of those listed, or one more.
    hands = dict.fromkeys([merged(merged(hand, drawn), thrown), merged((*hand, *drawn), thrown)])
    on = switches(parse, "just_drawn", "just_opened", *(["last_in_hand"] if thrown else []))
    all_go_down = parse.says("EVERY_CARD") or all(each.role in ("laid", "added") for each in laid)
    keeps_a_card = not parse.says("NO_DISCARD") and bool(thrown or not all_go_down)
    for cards in hands:
        for table in on_the_table([each.typed for each in melds], rules):
            meaning = Meaning(CLOSE, {HAND: (cards,), "melds": table}, on)
            # The referee would keep a card back to discard, so only its "no" answers "without discarding".
            if keeps_a_card or refusal(meaning, rules):
                yield meaning
