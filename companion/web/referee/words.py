"""Words a ruling through its game's sentences, and words the refusals that every game's referee shares."""

from collections.abc import Mapping
from functools import partial
from typing import Any, Literal, cast

from companion.rules.referee.problems import RefereeProblem
from companion.rules.referee.ruling import Ruling
from companion.web.referee.contract import game_citing, referees
from companion.web.referee.elsewhere import legality
from companion.web.referee.phrases import capitalised
from companion.web.referee.verdict import Verdict
from companion.web.shared.languages import N_, _
from companion.web.shared.wording.cards import FRENCH, Deck
from companion.web.shared.wording.problems import word_problems


def say(ruling: Ruling[Any], deck: Deck = FRENCH) -> str:
    """The reason for a ruling, in one or two sentences about its cards."""
    return capitalised(referees()[game_citing(ruling.rule)].say(ruling, deck))


def verdict_from(ruling: Ruling[Any], yes: str, no: str, deck: Deck = FRENCH, **more: Any) -> Verdict:
    """Word a ruling under the headline `yes` or `no`. `more` sets other fields of the verdict."""
    tone: Literal["yes", "no"] = "yes" if ruling.legal else "no"
    headline, short = yes if ruling.legal else no, legality(ruling.legal)
    said = partial(say, ruling, deck)
    refusal = None if ruling.legal else ruling.reason
    return Verdict(tone, headline, said, ruling.rule, ruling.legal, short, ruling.culprits, refusal=refusal, **more)


def _illegal_table_meld(facts: Mapping[str, object]) -> str:
    return _("That meld cannot be on the table. %(why)s", why=say(cast(Ruling[Any], facts["ruling"])))


def _table_size(facts: Mapping[str, object]) -> str:
    if facts["dealt"]:
        return _("A deal turns up %(dealt)s cards on the table, not %(count)s.", **facts)
    return _("With ten cards each, none is dealt to the table.")


word_problems(
    {
        RefereeProblem.NO_CARDS: N_("Give at least one card."),
        RefereeProblem.HAND_TOO_BIG: N_("A hand holds at most %(most)s cards at this point, not %(count)s."),
        RefereeProblem.NOT_IN_HAND: N_("That card is not in the hand: %(card)s."),
        RefereeProblem.NOT_ON_TABLE: N_("That card is not on the table, so it cannot be taken: %(card)s."),
        RefereeProblem.ILLEGAL_TABLE_MELD: _illegal_table_meld,
        RefereeProblem.TABLE_SIZE: _table_size,
        RefereeProblem.NOT_THE_LAST_CARD: N_("With %(count)s cards in hand, this is not the last card of the round."),
        RefereeProblem.MELDS_OR_CARDS: N_("Give either “melds” or ungrouped “cards”."),
        RefereeProblem.MELD_OR_TABLE: N_("Give either “meld” or the melds of the “table”."),
        RefereeProblem.TOO_MANY_CARDS: N_("That is too many cards: this place takes %(most)s, not %(count)s."),
        RefereeProblem.TOO_MANY_GROUPS: N_("That is too many groups of cards: at most %(most)s, not %(count)s."),
        RefereeProblem.HAND_UNREADABLE: N_(
            "The hidden hand cannot be read: the address was changed or cut short, or comes from another site."
        ),
        RefereeProblem.VERDICT_DOES_NOT_FIT: N_(
            "The verdict in this address does not fit its cards: the address was changed or cut short."
        ),
        RefereeProblem.TOO_HARD: N_("There are too many ways to play this to try them all. Give fewer melds or cards."),
    }
)
