"""The rulebook's pages. They need no link to a game, and each book is whole on its one page."""

from typing import Any

from flask import abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from companion.rulebook.at_table import BookAtTable
from companion.rulebook.typed.cards import LONGEST_TEXT
from companion.rules.cards import cards
from companion.rules.games import GAMES
from companion.store.games.loading import SavedGame
from companion.web.referee.address import read_rules, written
from companion.web.referee.contract import referees
from companion.web.rulebook import words as wording
from companion.web.rulebook.blueprint import bp
from companion.web.rulebook.box import answer_box
from companion.web.rulebook.contract import book_parts
from companion.web.shared.access import opened_from
from companion.web.shared.context import wants_fragment
from companion.web.shared.games.house import differences
from companion.web.shared.languages import _
from companion.web.shared.preferences import language


@bp.get("/rules")
def start() -> ResponseReturnValue:
    """Show the shelf of books and the search box, or go straight to the book of the game that this is opened from."""
    if saved := _opened_from():
        return redirect(url_for(".book", game=saved.sheet.game.name, sheet=saved.id, q=request.args.get("q")))
    books = _books()
    if wants_fragment():
        return _page("rulebook/_typed.html", books, None)
    covers = {game: book_parts(game) for game in books}
    shelf = [(books[game], cards(each.cover), _(each.blurb)) for game, each in covers.items()]
    return _page("rulebook/start.html", books, None, shelf=shelf, suggestions=wording.suggestions())


@bp.get("/rules/<game>")
def book(game: str) -> ResponseReturnValue:
    """Show one game's book, under the house rules of the game that it is opened from, or else of the query."""
    if game not in referees():
        abort(404)
    books, saved = _books(), _opened_from()
    if saved:
        played = saved.sheet.game.name
        books[played] = BookAtTable(played, saved.sheet.rules, language(), saved.id)
    else:
        usual = books[game].rules
        rules = read_rules(type(usual), request.args, problems=[])
        spelt_out = tuple((name, written(value)) for name, value in differences(rules, usual).items())
        books[game] = BookAtTable(game, rules, language(), spelt_out=spelt_out)
    return _page("rulebook/book.html", books, game, book=books[game], sheet=saved and saved.id)


def _opened_from() -> SavedGame | None:
    """The game whose house rules the book should show, if the book is opened from a game that has a book."""
    saved = opened_from()
    return saved if saved and saved.sheet.game.name in referees() else None


def _books() -> dict[str, BookAtTable]:
    """Every game's book, under the classic rules."""
    return {game: BookAtTable.classic(game, language()) for game in GAMES if game in referees()}


def _page(template: str, books: dict[str, BookAtTable], game: str | None, **more: Any) -> ResponseReturnValue:
    """Render a page with the box's answer to `?q=`, or only that answer when htmx asks for it."""
    answer = answer_box(request.args.get("q", ""), books, game)
    template = "rulebook/_typed.html" if wants_fragment() else template
    page = render_template(template, answer=answer, books=books, open_book=game, longest=LONGEST_TEXT, **more)
    return page, 422 if answer.refusal else 200, {"Vary": "HX-Request"}
