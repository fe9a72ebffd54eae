"""Says in words what some taps did to a dispute, for someone who cannot see the cards move."""

from collections import Counter

from companion.web.referee.board import label_of
from companion.web.referee.dispute import Dispute
from companion.web.referee.phrases import all_of
from companion.web.shared.games.parts import deck_for
from companion.web.shared.languages import _


def changes(before: Dispute, after: Dispute) -> str:
    """Which cards left and joined each spot, and where the next card goes if that has changed."""
    deck, said = deck_for(after.rules), []
    # A new question moves all the cards to its own zones, so every card is told as added.
    earlier = before if before.question is after.question else Dispute(after.question, after.rules)
    for zone, spot in dict.fromkeys([*earlier.spots(), *after.spots()]):
        had, has = Counter(earlier.at(spot)), Counter(after.at(spot))
        place = label_of(after, zone, spot)
        if removed := list((had - has).elements()):
            said.append(_("%(place)s: removed %(cards)s.", place=place, cards=all_of(removed, deck)))
        if added := list((has - had).elements()):
            said.append(_("%(place)s: added %(cards)s.", place=place, cards=all_of(added, deck)))
    if after.active[1] != before.active[1]:
        said.append(_("Cards now go to: %(place)s.", place=label_of(after, *after.active)))
    return " ".join(said)
