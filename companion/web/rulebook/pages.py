"""The rulebook's pages. They need no link to a game, and each book is whole on its one page."""

from typing import Any

from flask import abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from companion.rules.cards import cards
from companion.web.referee.contract import referees
from companion.web.referee.links import opened_from_a_refereed_game
from companion.web.rulebook import words as wording
from companion.web.rulebook.asking import QuestionBox, question_box, typed_answer
from companion.web.rulebook.blueprint import bp
from companion.web.rulebook.contract import book_parts
from companion.web.shared.addresses import here
from companion.web.shared.context import wants_fragment
from companion.web.shared.languages import _


@bp.get("/rules")
def start() -> ResponseReturnValue:
    """Show the shelf of books and the question box, or go straight to the book of the game that this is opened from."""
    if saved := opened_from_a_refereed_game():
        return redirect(url_for(".book", game=saved.sheet.game.name, sheet=saved.id, q=request.args.get("q")))
    box = question_box(here(), None)
    if wants_fragment():
        return typed_answer(box)
    shelf = [(book, cards(book_parts(game).cover), _(book_parts(game).blurb)) for game, book in box.books.items()]
    return _page("rulebook/start.html", box, shelf=shelf, suggestions=wording.suggestions())


@bp.get("/rules/<game>")
def book(game: str) -> ResponseReturnValue:
    """Show one game's book, under the house rules of the game that it is opened from, or else of the query."""
    if game not in referees():
        abort(404)
    box = question_box(here(), game)
    if wants_fragment():
        return typed_answer(box)
    return _page("rulebook/book.html", box, book=box.books[game], sheet=dict(box.fields).get("sheet"))


def _page(template: str, box: QuestionBox, **more: Any) -> ResponseReturnValue:
    return render_template(template, box=box, **more), 422 if box.answer.refusal else 200, {"Vary": "HX-Request"}
