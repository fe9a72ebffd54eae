"""Caches the HTML of template macros. A pack has dozens of cards, and is drawn again at every tap."""

from collections.abc import Hashable
from functools import lru_cache

from flask import get_template_attribute
from markupsafe import Markup

from companion.web.shared.addresses import local
from companion.web.shared.preferences import language


def kept(template: str, macro: str, *arguments: Hashable) -> Markup:
    """Call a template's macro, or reuse what it drew before. It must depend only on its arguments and the language."""
    return _drawn(local("/"), language(), template, macro, arguments)


@lru_cache(maxsize=4096)
def _drawn(_home: str, _language: str, template: str, macro: str, arguments: tuple[Hashable, ...]) -> Markup:
    """`_home` and `_language` are there only as part of the cache's key."""
    return Markup(get_template_attribute(template, macro)(*arguments))
