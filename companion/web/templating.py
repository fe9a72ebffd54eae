"""What every template may use."""

from functools import cache

from flask import Flask
from markupsafe import Markup

from companion.rules.cards import JOKER, Card, Rank, Suit
from companion.rules.scopa.primiera import PRIME
from companion.store.ids import new_id
from companion.web import preferences
from companion.web.addresses import public_url
from companion.web.assets import asset_url, assets
from companion.web.forms import house as house_fields
from companion.web.fragments import kept
from companion.web.languages import translations
from companion.web.wording import cards, formats, games, house


@cache
def art(name: str, css_class: str = "art") -> Markup:
    """A drawing from `static/art/art.svg`."""
    return Markup('<svg class="{}" aria-hidden="true"><use href="{}#{}"/></svg>').format(
        css_class, asset_url("art.svg"), name
    )


@cache
def icon(name: str) -> Markup:
    return art(name, "i")


def warm_up(app: Flask) -> None:
    """Do now what the first phones would otherwise wait for."""
    for name in app.jinja_env.list_templates():
        app.jinja_env.get_template(name)
    for code in preferences.LANGUAGES:
        translations(code)
    assets()


def init_app(app: Flask) -> None:
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    app.jinja_env.policies["ext.i18n.trimmed"] = True
    app.jinja_env.filters.update(dateformat=formats.day, timeformat=formats.clock, decimalformat=formats.figure)
    app.jinja_env.globals.update(
        art=art,
        icon=icon,
        kept=kept,
        asset_url=asset_url,
        public_url=public_url,
        preferences=preferences,
        game_title=games.game_title,
        point_title=games.point_title,
        deck_for=cards.deck_for,
        listed=cards.listed,
        house_fields=house_fields,
        house_words=house,
        new_id=new_id,
        Card=Card,
        Rank=Rank,
        Suit=Suit,
        JOKER=JOKER,
        PRIME=PRIME,
    )
