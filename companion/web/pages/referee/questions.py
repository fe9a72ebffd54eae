"""The fourteen questions, and the cards that each asks for."""

from collections.abc import Mapping

from companion.web.languages import N_
from companion.web.pages.referee.dispute import Question, Zone

SWITCHES = {
    "unopened": N_("Not opened yet"),
    "just_opened": N_("Opened this turn"),
    "just_drawn": N_("Just drawn"),
    "last_in_hand": N_("Last card"),
    "first_turn": N_("First turn"),
    "last_card": N_("Last card of the round"),
}


def _cards(prompt: str, most: int) -> tuple[Zone]:
    return (Zone("cards", N_("Cards"), prompt, most),)


def _card(prompt: str, most: int = 1) -> Zone:
    return Zone("card", N_("Card"), prompt, most, moves_on=True)


def _melds(least: int) -> Zone:
    prompt = N_("Tap the meld on the table, as it lies. One is enough.")
    return Zone("melds", N_("Meld %(number)s"), prompt, 14, least, repeats=36)


_DRAWN_HAND = Zone("hand", N_("Hand"), N_("Tap the whole hand, with the card just drawn."), 14)
_PLAYED = Zone("played", N_("Card"), N_("Tap the card that is played."), 1, moves_on=True)
_TABLE = Zone("table", N_("On the table"), N_("Tap the cards on the table."), 39)
_PLAY = (_PLAYED, _TABLE, Zone("taken", N_("Taken"), N_("Tap the cards that were taken."), 39, least=0))


def _rest_of_hand(most: int) -> Zone:
    return Zone("hand", N_("Rest of hand"), "", most, least=0)


#: Under the headings of the list that they are picked from. A game's first question is the one that it opens on.
TOPICS: Mapping[str, Mapping[str, tuple[Question, ...]]] = {
    "scala40": {
        N_("Laying melds"): (
            Question("scala40", "meld", N_("Is this a meld?"), _cards(N_("Tap the cards in the order laid."), 14)),
            Question(
                "scala40",
                "opening",
                N_("Do these open?"),
                (Zone("cards", N_("Cards"), N_("Tap the cards of the opening, in any order."), 14, least=3),),
            ),
            Question("scala40", "best", N_("What can I lay?"), (_DRAWN_HAND,)),
        ),
        N_("Melds on the table"): (
            Question(
                "scala40",
                "layoff",
                N_("Can I add this?"),
                (_card(N_("Tap the card to add."), 11), _melds(3)),
                ("unopened", "just_opened"),
            ),
            Question(
                "scala40",
                "swap",
                N_("May I take the joker?"),
                (_card(N_("Tap the card offered for the joker.")), _melds(3)),
                ("unopened", "just_opened"),
            ),
        ),
        N_("The discard pile"): (
            Question(
                "scala40",
                "pickup",
                N_("May I take the discard?"),
                (
                    _card(N_("Tap the top card of the discard pile.")),
                    Zone("hand", N_("Hand"), N_("Tap the hand, or the cards that would be used and one more."), 13),
                    _melds(0),
                ),
                ("unopened",),
            ),
            Question(
                "scala40",
                "discard",
                N_("May I throw this?"),
                (_card(N_("Tap the card to throw.")), _melds(0), _rest_of_hand(13)),
                ("unopened", "just_drawn", "last_in_hand"),
            ),
        ),
        N_("The end of a round"): (
            Question("scala40", "close", N_("Can I close?"), (_DRAWN_HAND, _melds(0)), ("unopened", "first_turn")),
            Question("scala40", "hand", N_("What’s my hand worth?"), _cards(N_("Tap the cards left in hand."), 13)),
        ),
    },
    "scopa": {
        N_("Playing a card"): (
            Question("scopa", "captures", N_("What can it take?"), (_PLAYED, _TABLE)),
            Question("scopa", "play", N_("Was that legal?"), (*_PLAY, _rest_of_hand(9))),
            Question("scopa", "scopa", N_("Was it a scopa?"), _PLAY, ("last_card",)),
        ),
        N_("Dealing and scoring"): (
            Question(
                "scopa",
                "deal",
                N_("Does the deal stand?"),
                (Zone("table", N_("On the table"), N_("Tap the four cards dealt to the table."), 4, least=4),),
            ),
            Question(
                "scopa",
                "primiera",
                N_("Who has the Primiera?"),
                (Zone("piles", N_("Side %(number)s"), N_("Tap a side’s best card in each suit."), 40, repeats=6),),
            ),
        ),
    },
}

QUESTIONS: Mapping[str, Mapping[str, Question]] = {
    game: {question.name: question for questions in topics.values() for question in questions}
    for game, topics in TOPICS.items()
}
