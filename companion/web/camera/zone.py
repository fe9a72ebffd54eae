"""The referee's active zone as a place for the camera's cards."""

from companion.camera.place import Groups, Place
from companion.web.referee.address import spelt
from companion.web.referee.board import label_of
from companion.web.referee.contract import referee_of
from companion.web.referee.dispute import Dispute
from companion.web.referee.taps import tapped
from companion.web.shared.games.parts import deck_for
from companion.web.shared.languages import _


def zone_place(dispute: Dispute) -> Place:
    zone, spot = dispute.active

    def tap(groups: Groups) -> str:
        return f"lay:{'/'.join(map(spelt, groups))}"

    return Place(
        # As with the keys, a new card replaces the card in a zone for one.
        held=dispute.groups(zone.name) if zone.holds_melds else [dispute.at(spot)] if zone.most > 1 else [],
        keys=referee_of(dispute).keys(deck_for(dispute.rules)),
        check=lambda groups: tapped(dispute, tap(groups)),
        fields=lambda groups: {"tap": [tap(groups)]},
        order_counts=zone.order_counts,
        smallest_meld=zone.smallest if zone.holds_melds else 0,
    )


def zone_title(dispute: Dispute) -> str:
    zone, spot = dispute.active
    if zone.holds_melds:
        return _("Melds on the table")
    return _("Camera") if zone.per_side else label_of(dispute, zone, spot)
