"""Scopa on the referee's screens."""

from companion.rules.cards import Card, Suit, read_real_card
from companion.rules.scopa import questions
from companion.rules.scopa.pack import FOUR_OF_COINS
from companion.web.games.scopa import ruling_words, verdicts
from companion.web.referee.contract import RefereeParts, Screen, SwitchWords, ZoneWords
from companion.web.shared.languages import N_

_PLAY = {
    "played": ZoneWords(N_("Card"), N_("Tap the card that is played.")),
    "table": ZoneWords(N_("On the table"), N_("Tap the cards on the table.")),
    "taken": ZoneWords(N_("Taken"), N_("Tap the cards that were taken.")),
    "hand": ZoneWords(N_("Rest of hand")),
}
_DEAL = {"table": ZoneWords(N_("On the table"), N_("Tap the four cards dealt to the table."))}
_PILES = {"piles": ZoneWords(N_("Side %(number)s"), N_("Tap a side’s best card in each suit."))}

REFEREE = RefereeParts(
    referee=questions.REFEREE,
    topics={
        N_("Playing a card"): (
            Screen(questions.CAPTURES, N_("What can it take?"), _PLAY, verdicts.captures),
            Screen(questions.PLAY, N_("Was that legal?"), _PLAY, verdicts.play, verdicts.play_retold),
            Screen(questions.SCOPA, N_("Was it a scopa?"), _PLAY, verdicts.scopa),
        ),
        N_("Dealing and scoring"): (
            Screen(questions.DEAL, N_("Does the deal stand?"), _DEAL, verdicts.deal),
            Screen(
                questions.PRIMIERA,
                N_("Who has the Primiera?"),
                _PILES,
                verdicts.primiera,
                unfinished=verdicts.primiera_unfinished,
            ),
        ),
    },
    switches={"last_card": SwitchWords(N_("Last card of the round"), N_("it is not the last card of the round"))},
    say=ruling_words.say,
    drawing="sette",
    read_card=read_real_card,
    keys=lambda deck: [Card(rank, suit) for suit in Suit for rank in deck.numbered],
    odd_cards=frozenset([FOUR_OF_COINS]),
)
