"""What the question "Which cards do you play with?" shows, and when a page asks it."""

from companion.rules.cards import AnyCard, cards
from companion.web.shared import preferences
from companion.web.shared.wording.cards import FRENCH, ITALIAN, Deck


def sample_of(suits: str) -> tuple[tuple[AnyCard, ...], Deck]:
    """A few cards by which a player knows the pack with these suits at a glance, and the deck that draws them."""
    return cards("7d Qs Kh"), ITALIAN if suits == "italian" else FRENCH


def asks_for_pack(deck: Deck) -> bool:
    """Whether these cards could be of either pack, and the phone has not yet said which it has."""
    return deck.may_be_italian and not preferences.has_chosen_suits()
