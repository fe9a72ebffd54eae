"""The cover of Scala 40's rulebook, and the labels on its examples."""

from companion.web.rulebook.contract import BookParts
from companion.web.shared.languages import N_, pgettext


def _zone_label(ask: str, zone: str) -> str | None:
    if zone == "card":
        return {
            "layoff": pgettext("example", "Adds"),
            "swap": pgettext("example", "Offers"),
            "pickup": pgettext("example", "Top discard"),
            "discard": pgettext("example", "Throws"),
        }[ask]
    if zone == "melds" and ask != "opening":
        return pgettext("example", "On the table")
    return pgettext("example", "In hand") if zone == "hand" else None


BOOK = BookParts(cover="Qs JK Ah", blurb=N_("Melds, jokers and the 40 to open"), zone_label=_zone_label)
