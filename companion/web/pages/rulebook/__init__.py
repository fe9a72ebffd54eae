"""The rulebook's pages. They need no link to a game, and each book is whole on its one page."""

from typing import Any

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from companion.rules.cards import cards
from companion.rules.games import GAMES
from companion.web.access import opened_from
from companion.web.context import wants_fragment
from companion.web.languages import _
from companion.web.pages.referee.address import read_rules, written
from companion.web.pages.rulebook.box import answer_box
from companion.web.preferences import language
from companion.web.rulebook.reading import Reading
from companion.web.rulebook.typed import LONGEST
from companion.web.wording import rulebook as wording
from companion.web.wording.house import differences

blueprint = Blueprint("rulebook", __name__)
for helper in (
    wording.row_label,
    wording.example_outcome,
    wording.rule_figures,
    wording.preset_title,
    wording.suit_letters,
):
    blueprint.add_app_template_global(helper)


@blueprint.get("/rules")
def start() -> ResponseReturnValue:
    if saved := opened_from():
        return redirect(url_for(".book", game=saved.sheet.game.name, sheet=saved.id, q=request.args.get("q")))
    books = _books()
    shelf = [
        (books["scopa"], cards("As 7d Kh"), _("Captures, sweeps and the Primiera")),
        (books["scala40"], cards("Qs JK Ah"), _("Melds, jokers and the 40 to open")),
    ]
    return _page("rulebook/start.html", books, None, shelf=shelf, suggestions=wording.suggestions())


@blueprint.get("/rules/<game>")
def book(game: str) -> ResponseReturnValue:
    if game not in GAMES:
        abort(404)
    books, saved = _books(), opened_from()
    if saved:
        played = saved.sheet.game.name
        books[played] = Reading(played, saved.sheet.rules, language(), saved.id)
    else:
        usual = books[game].rules
        rules = read_rules(type(usual), request.args, problems=[])
        spelt_out = tuple((name, written(value)) for name, value in differences(rules, usual).items())
        books[game] = Reading(game, rules, language(), spelt_out=spelt_out)
    return _page("rulebook/book.html", books, game, book=books[game], sheet=saved and saved.id)


def _books() -> dict[str, Reading]:
    return {game: Reading.classic(game, language()) for game in GAMES}


def _page(template: str, books: dict[str, Reading], game: str | None, **more: Any) -> ResponseReturnValue:
    answer = answer_box(request.args.get("q", ""), books, game)
    template = "rulebook/_typed.html" if wants_fragment() else template
    page = render_template(template, answer=answer, books=books, reading=game, longest=LONGEST, **more)
    return page, 422 if answer.refusal else 200, {"Vary": "HX-Request"}
