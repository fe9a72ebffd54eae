"""What every template may use."""

from collections.abc import MutableMapping
from functools import cache
from typing import Any

from flask import Flask
from flask.templating import Environment
from markupsafe import Markup

from companion.rules.cards import JOKER, Card, Rank, Suit
from companion.rules.games import GAMES
from companion.store.database.ids import new_id
from companion.web.games import parts_of
from companion.web.lazy import lazy, web_module
from companion.web.shared import preferences
from companion.web.shared.addresses import here, local, public_url
from companion.web.shared.assets import asset_url
from companion.web.shared.fragments import kept
from companion.web.shared.games import house
from companion.web.shared.games import titles as games
from companion.web.shared.wording import cards, formats, names

#: The functions that single features give their templates, by module.
OF_FEATURES = {
    "records.way_back": ("history_url",),
    "circles.replacing": ("link_mark", "who_keeps_access"),
    "circles.sharing": ("link_url", "qr_code"),
    "records.chart": ("chart_of",),
    "records.words": ("chart_in_words",),
    "referee.contract": ("referees",),
    "referee.pages": ("rule_cited", "rule_path"),
    "referee.what_now": ("remedy",),
    "rulebook.words": ("example_outcome", "preset_title", "suit_letters"),
    "tournaments.following.tree": ("branches", "has_tree"),
    "tournaments.listing": ("tournament_address", "tournament_stage"),
    "sheet.match": ("match_in_words",),
    "sheet.forms.house": ("fields_of",),
}


class Templates(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """One plain dict for all. Jinja's ChainMap is gone through name by name at each import and include."""
        return super().make_globals(d) if d else self.globals


def art(name: str, css_class: str = "art") -> Markup:
    """A drawing from `static/art/art.svg`."""
    return _art(local("/"), name, css_class)


@cache
def _art(_home: str, name: str, css_class: str) -> Markup:
    return Markup('<svg class="{}" aria-hidden="true"><use href="{}#{}"/></svg>').format(
        css_class, asset_url("art.svg"), name
    )


def icon(name: str) -> Markup:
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
    app.jinja_env.globals.update({name: lazy(module, name) for module, names in OF_FEATURES.items() for name in names})
    app.jinja_env.globals.update(
        art=art,
        icon=icon,
        kept=kept,
        asset_url=asset_url,
        local=local,
        here=here,
        public_url=public_url,
        preferences=preferences,
        game_title=games.game_title,
        GAMES=GAMES,
        featured_games=games.featured_games,
        app_title=games.app_title,
        sheet_title=games.sheet_title,
        played_title=games.played_title,
        point_title=games.point_title,
        parts_of=parts_of,
        deck_for=cards.deck_for,
        listed=cards.listed,
        side_names=names.side_names,
        short_parts=names.short_parts,
        house_words=house,
        tournament_words=lambda: web_module("tournaments.words"),
        new_id=new_id,
        Card=Card,
        Rank=Rank,
        Suit=Suit,
        JOKER=JOKER,
    )
