"""Replacing a link takes two steps, so that a lost reply shuts nobody out.

Asking only gives the phone the next key. The old one stops working when that phone comes back holding the new one.
"""

from collections import Counter
from dataclasses import replace

from flask import flash, request

from companion.store.circles.links import Link, Role, other_links, replace_link, shut_other_links
from companion.store.database.ids import short_hash
from companion.store.problems import NotFound
from companion.web.shared import keyring
from companion.web.shared.context import database
from companion.web.shared.languages import _, ngettext
from companion.web.shared.repeats import phone_secret


def link_mark(link: Link) -> str:
    """Names a link in a form, without giving it away."""
    return short_hash(link.key)


def who_keeps_access(link: Link) -> list[str]:
    """The links that would still open some of what this one does, in words."""
    with database().reading() as session:
        others = other_links(session, link)
    of_a_game = link.role in (Role.SCORE, Role.WATCH)
    held = Counter(each.role for each in others if not of_a_game or each.opens_series(link.series_id))
    score, watch = held.pop(Role.SCORE, 0), held.pop(Role.WATCH, 0)
    lines = [
        (held.pop(Role.CIRCLE, 0), _("the circle’s link")),
        (
            score,
            _("this game’s link to score")
            if of_a_game
            else ngettext(
                "a game’s link to score (there is %(num)s)", "a game’s link to score (there are %(num)s)", score
            ),
        ),
        (
            watch,
            _("this game’s link to watch")
            if of_a_game
            else ngettext(
                "a game’s link to watch (there is %(num)s)", "a game’s link to watch (there are %(num)s)", watch
            ),
        ),
        (held.pop(Role.READ, 0), _("the read-only link")),
        (held.total(), _("any other link of this circle")),
    ]
    return [line for count, line in lines if count]


def ask_to_replace(link: Link) -> None:
    with_all = link.role is Role.CIRCLE and "all" in request.form
    held = keyring.keys()
    if request.form.get("link", link_mark(link)) == link_mark(link):
        keyring.keep(replace(link, key=_successor(link.key, with_all)))
    elif with_all and not any(_successor(key, with_all) == link.key for key in held):
        flash(_("The link had been replaced already, and the other links still work. To shut them too, ask again."))
    else:
        _say_replaced(with_all)


def settled(link: Link) -> Link:
    """The link to show: its successor, if that has reached this phone."""
    held = keyring.keys()
    with_all = link.role is Role.CIRCLE and _successor(link.key, with_all=True) in held
    if (key := _successor(link.key, with_all)) not in held:
        return link
    with database().writing() as session:
        link = replace_link(session, link, key)
        if link.role is Role.CIRCLE and link.key != key:
            # Another phone has just shut this one out, and its new key is not for this one to see.
            raise NotFound
        if with_all:
            shut_other_links(session, link)
    _say_replaced(with_all)
    return link


def _successor(key: str, with_all: bool) -> str:
    """Each phone has its own, so someone who is to be shut out cannot fetch the next key beforehand.

    The key itself says whether all the other links are to go, so that wish arrives with it or not at all.
    """
    return phone_secret("after all" if with_all else "after", key)


def _say_replaced(with_all: bool) -> None:
    if with_all:
        flash(_("The link is replaced, and every other phone is shut out. Show a new link to those that need one."))
    else:
        flash(_("The link is replaced. Phones that used the old one need this one."))
