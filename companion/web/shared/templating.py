"""Registers the filters and globals that any template may use. Each feature adds its own through its blueprint."""

from flask import Flask
from markupsafe import Markup

from companion.rules.cards import JOKER, Card, Rank, Suit
from companion.rules.games import GAMES
from companion.store.database.ids import new_id
from companion.web.shared import preferences, way_back
from companion.web.shared.addresses import here, local, public_url, rule_path, tournament_address
from companion.web.shared.assets import asset_url
from companion.web.shared.fragments import kept
from companion.web.shared.games import house, titles
from companion.web.shared.games.parts import deck_for, parts_of
from companion.web.shared.wording import cards, formats, names


def art(name: str, css_class: str = "art") -> Markup:
    """The markup that shows a drawing from `static/art/art.svg`."""
    return Markup('<svg class="{}" aria-hidden="true"><use href="{}#{}"/></svg>').format(
        css_class, asset_url("art.svg"), name
    )


def icon(name: str) -> Markup:
    """The markup that shows a drawing at the size of text."""
    return art(name, "i")


def init_app(app: Flask) -> None:
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    app.jinja_env.policies["ext.i18n.trimmed"] = True
    app.jinja_env.filters.update(
        dateformat=formats.day,
        timeformat=formats.clock,
        decimalformat=formats.figure,
        added=formats.added,
        signed=formats.signed,
    )
    app.jinja_env.globals.update(
        art=art,
        icon=icon,
        kept=kept,
        asset_url=asset_url,
        local=local,
        here=here,
        this_page=way_back.this_page,
        came_from=way_back.came_from,
        and_back=way_back.and_back,
        with_back=way_back.with_back,
        rule_path=rule_path,
        tournament_address=tournament_address,
        public_url=public_url,
        preferences=preferences,
        game_title=titles.game_title,
        GAMES=GAMES,
        featured_games=titles.featured_games,
        app_title=titles.app_title,
        sheet_title=titles.sheet_title,
        played_title=titles.played_title,
        point_title=cards.point_title,
        parts_of=parts_of,
        deck_for=deck_for,
        listed=cards.listed,
        side_names=names.side_names,
        short_sides=names.short_sides,
        house_words=house,
        new_id=new_id,
        Card=Card,
        Rank=Rank,
        Suit=Suit,
        JOKER=JOKER,
    )
