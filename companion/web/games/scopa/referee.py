"""Scopa on the referee's screens."""

from companion.rules.cards import Card, Suit, read_real_card
from companion.rules.house import Value
from companion.rules.scopa import questions
from companion.rules.scopa.house import ScopaRules
from companion.rules.scopa.pack import FOUR_OF_COINS
from companion.web.games.scopa import choosing, ruling_words, verdicts
from companion.web.referee.contract import RefereeParts, Screen, SwitchWords, ZoneWords
from companion.web.shared.games.parts import deck_for
from companion.web.shared.languages import N_

_PLAY = {
    "played": ZoneWords(N_("Card"), N_("Tap the card that is played.")),
    "table": ZoneWords(N_("On the table"), N_("Tap the cards on the table.")),
    "taken": ZoneWords(N_("Taken"), N_("Tap the cards that were taken.")),
    "hand": ZoneWords(N_("Rest of hand"), matters=lambda rules: rules.must_play_match),
}
_DEAL = {"table": ZoneWords(N_("On the table"), N_("Tap the four cards dealt to the table."))}
_PILES = {"piles": ZoneWords(N_("Side %(number)s"), N_("Tap a side’s best card in each suit."))}


def _might_play(rules: ScopaRules, option: str, value: Value) -> bool:
    """Making 15, another deal or no Primiera would be another game, and an Italian pack has no queen to count as 8."""
    if option == "queen_is_eight":
        return not deck_for(rules).italian
    return option not in ("capture", "deal", "drop_four_of_coins") and (option, value) != ("primiera", "off")


REFEREE = RefereeParts(
    referee=questions.REFEREE,
    listed=(
        Screen(
            questions.CAPTURE,
            N_("Playing a card"),
            _PLAY,
            verdicts.captures,
            unfinished=choosing.capture_unfinished,
            chooses=choosing.question_about_a_capture,
        ),
        Screen(
            questions.DEAL, N_("Does the deal stand?"), _DEAL, verdicts.deal, chooses=choosing.question_about_a_deal
        ),
        Screen(
            questions.PRIMIERA,
            N_("Who has the Primiera?"),
            _PILES,
            verdicts.primiera,
            unfinished=verdicts.primiera_unfinished,
        ),
    ),
    unlisted=(
        Screen(questions.CAPTURES, N_("What can it take?"), _PLAY, verdicts.captures, part_of=questions.CAPTURE),
        Screen(
            questions.PLAY, N_("Was that legal?"), _PLAY, verdicts.play, verdicts.play_retold, part_of=questions.CAPTURE
        ),
        Screen(questions.SCOPA, N_("Was it a scopa?"), _PLAY, verdicts.scopa, part_of=questions.CAPTURE),
    ),
    switches={
        "took_nothing": SwitchWords(N_("Took nothing"), ""),
        "last_card": SwitchWords(N_("Last card of the round"), N_("it is not the last card of the round")),
    },
    say=ruling_words.say,
    might_play=_might_play,
    read_card=read_real_card,
    keys=lambda deck: [Card(rank, suit) for suit in Suit for rank in deck.numbered],
    odd_cards=frozenset([FOUR_OF_COINS]),
)
