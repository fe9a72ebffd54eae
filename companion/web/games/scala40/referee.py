"""Scala 40 on the referee's screens."""

from companion.rules.cards import JOKER, Card, Rank, Suit, read_card
from companion.rules.scala40 import questions
from companion.rules.scala40.referee import Refused
from companion.rules.scala40.referee.naming import NamingProblem
from companion.web.games.scala40 import board, choosing, retold, ruling_words, verdicts
from companion.web.referee.contract import RefereeParts, Screen, SwitchWords, ZoneWords
from companion.web.shared.languages import N_

_MELDS = ZoneWords(N_("Meld %(number)s"), N_("Tap the meld on the table, as it lies."))
_ANY_MELDS = _MELDS._replace(
    assumed=N_("no meld on the table is of use"),
    assumed_by=(
        Refused.NO_USE_FOR_DISCARD,
        Refused.NO_CARD_TO_DISCARD,
        Refused.CARDS_STUCK,
        Refused.OPENING_SPOILS_CLOSE,
    ),
)
_DRAWN_HAND = ZoneWords(N_("Hand"), N_("Tap the whole hand, with the card just drawn."))


def _cards(prompt: str) -> dict[str, ZoneWords]:
    return {"cards": ZoneWords(N_("Cards"), prompt)}


def _card_and_melds(prompt: str, **more: ZoneWords) -> dict[str, ZoneWords]:
    return {"card": ZoneWords(N_("Card"), prompt), "melds": _MELDS, **more}


_LISTED = (
    Screen(
        questions.CARDS,
        N_("Can I play these?"),
        {
            **_cards(N_("Tap the cards in the order laid.")),
            "melds": _MELDS._replace(offer=N_("On a meld on the table")),
        },
        verdicts.meld,
        chooses=choosing.question_for,
    ),
    Screen(
        questions.DISCARD,
        N_("May I throw this?"),
        _card_and_melds(N_("Tap the card to throw."), hand=ZoneWords(N_("Rest of hand"))),
        verdicts.discard,
        retold.discard,
    ),
    Screen(
        questions.PICKUP,
        N_("May I take the discard?"),
        _card_and_melds(
            N_("Tap the top card of the discard pile."),
            hand=ZoneWords(N_("Hand"), N_("Tap the hand, or the cards that would be used and one more.")),
            melds=_ANY_MELDS,
        ),
        verdicts.pickup,
        retold.pickup,
    ),
    Screen(questions.BEST, N_("What can I lay?"), {"hand": _DRAWN_HAND}, verdicts.best, retold.best, verdicts.at_best),
    Screen(
        questions.CLOSE, N_("Can I close?"), {"hand": _DRAWN_HAND, "melds": _ANY_MELDS}, verdicts.close, retold.close
    ),
    Screen(
        questions.HAND_VALUE,
        N_("What’s my hand worth?"),
        _cards(N_("Tap the cards left in hand.")),
        verdicts.hand_value,
    ),
)
_UNLISTED = (
    Screen(questions.MELD, N_("Is this a meld?"), _cards(N_("Tap the cards in the order laid.")), verdicts.meld),
    Screen(
        questions.OPENING,
        N_("Do these open?"),
        {**_cards(N_("Tap the cards of the opening, in any order.")), "melds": _MELDS},
        verdicts.opening,
    ),
    Screen(
        questions.LAYOFF,
        N_("Can I add this?"),
        {"card": ZoneWords(N_("To add"), N_("Tap the card or cards to add.")), "melds": _MELDS},
        verdicts.layoff,
    ),
    Screen(
        questions.SWAP,
        N_("May I take the joker?"),
        _card_and_melds(N_("Tap the card offered for the joker.")),
        verdicts.swap,
    ),
)

REFEREE = RefereeParts(
    referee=questions.REFEREE,
    listed=_LISTED,
    unlisted=_UNLISTED,
    switches={
        "opened": SwitchWords(N_("Already opened"), N_("the player has not opened"), only_after=Refused.SHORT_OF_FORTY),
        "unopened": SwitchWords(
            N_("Not opened yet"),
            N_("the player has opened"),
            N_("With so many cards in hand, the player cannot have opened."),
        ),
        "just_opened": SwitchWords(N_("Opened this turn"), N_("the opening was in an earlier turn")),
        "just_drawn": SwitchWords(N_("Just drawn"), N_("the card was not just drawn")),
        "last_in_hand": SwitchWords(
            N_("Last card"), N_("it is not the last card"), N_("There are more cards in hand, so it is not the last.")
        ),
        "first_turn": SwitchWords(N_("First turn"), N_("it is not the first turn")),
    },
    say=ruling_words.say,
    asks_for_more=(NamingProblem.JOKER_NOT_NAMED,),
    # An address spells a declared joker with a hyphen: `JK-7h`.
    read_card=lambda text: read_card(text.replace("-", "=")),
    keys=lambda _deck: [*(Card(rank, suit) for suit in Suit for rank in Rank), JOKER],
    odd_cards=frozenset([JOKER]),
    strips=board.strips,
    joker_tapped=board.joker_tapped,
)
