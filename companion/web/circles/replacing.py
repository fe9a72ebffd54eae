"""Replaces a secret link in two steps, so that a lost reply shuts nobody out.

`ask_to_replace` only gives the phone the next key. `finish_replacing` makes the old key stop working, when that phone
comes back holding the new one.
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
    """Return a hash that lets a form say which link it is about, without giving the key away."""
    return short_hash(link.key)


def who_keeps_access(link: Link) -> list[str]:
    """Describe the other links that would still open some of what `link` opens, if only `link` were replaced."""
    with database().reading() as session:
        others = other_links(session, link)
    of_a_game = link.role in (Role.SCORE, Role.WATCH)
    roles = Counter(each.role for each in others if not of_a_game or each.opens_series(link.series_id))
    score, watch = roles.pop(Role.SCORE, 0), roles.pop(Role.WATCH, 0)
    lines = [
        (roles.pop(Role.CIRCLE, 0), _("the circle’s link")),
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
        (roles.pop(Role.READ, 0), _("the read-only link")),
        (roles.total(), _("any other link of this circle")),
    ]
    return [line for count, line in lines if count]


def ask_to_replace(link: Link) -> None:
    """Take the first step: give this phone the link's next key, and leave the database alone.

    The form names the link that it was drawn for. If that link has been replaced since, the phone is only told so.
    """
    shut_others = link.role is Role.CIRCLE and "all" in request.form
    held = keyring.keys()
    if request.form.get("link", link_mark(link)) == link_mark(link):
        keyring.keep(replace(link, key=_next_key(link.key, shut_others)))
    elif shut_others and not any(_next_key(key, shut_others) == link.key for key in held):
        flash(_("The link had been replaced already, and the other links still work. To shut them too, ask again."))
    else:
        _say_replaced(shut_others)


def finish_replacing(link: Link) -> Link:
    """Take the second step if this phone holds the link's next key, and return the link as it then stands."""
    held = keyring.keys()
    shut_others = link.role is Role.CIRCLE and _next_key(link.key, shut_others=True) in held
    if (key := _next_key(link.key, shut_others)) not in held:
        return link
    with database().writing() as session:
        link = replace_link(session, link, key)
        if link.role is Role.CIRCLE and link.key != key:
            # Another phone replaced the link first, which shut this phone out, so it must not see the new key.
            raise NotFound
        if shut_others:
            shut_other_links(session, link)
    _say_replaced(shut_others)
    return link


def _next_key(key: str, shut_others: bool) -> str:
    """Derive the key that will replace `key`.

    Each phone derives a different one, so someone who is to be shut out cannot fetch the next key beforehand. The key
    also depends on whether the circle's other links are to be shut, so that wish arrives with the key or not at all.
    """
    return phone_secret("after all" if shut_others else "after", key)


def _say_replaced(shut_others: bool) -> None:
    if shut_others:
        flash(_("The link is replaced, and every other phone is shut out. Show a new link to those that need one."))
    else:
        flash(_("The link is replaced. Phones that used the old one need this one."))
