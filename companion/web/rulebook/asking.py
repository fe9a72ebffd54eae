"""The question box as a page shows it: on the referee's screen, on the shelf of books, or in one book."""

from dataclasses import dataclass
from urllib.parse import urlencode

from flask import render_template, request, url_for
from flask.typing import ResponseReturnValue

from companion.rulebook.at_table import BookAtTable
from companion.rulebook.typed.cards import LONGEST_TEXT
from companion.rules.games import GAMES
from companion.web.referee.address import Fields, read_rules, written
from companion.web.referee.contract import referees
from companion.web.referee.links import Links, opened_from_a_refereed_game
from companion.web.rulebook.blueprint import bp
from companion.web.rulebook.box import BoxAnswer, answer_box
from companion.web.shared.games.house import differences
from companion.web.shared.preferences import language


@dataclass(frozen=True)
class QuestionBox:
    """The box's answer to the request's `q`, with the books and the page that the answer is for."""

    answer: BoxAnswer
    books: dict[str, BookAtTable]
    #: The game that the page is about, if it is about one.
    open_book: str | None
    #: The page's path, and the query fields that keep its game and its house rules.
    path: str
    fields: Fields

    longest = LONGEST_TEXT

    @property
    def at_the_referee(self) -> bool:
        return self.path == url_for("referee.start")

    @property
    def to_the_keys(self) -> str:
        """The address of the referee's keys, for the same game and house rules."""
        game = [("game", self.open_book)] if self.open_book and not self.at_the_referee else []
        return f"{url_for('referee.start')}?{urlencode([*game, *self.fields])}"

    def address(self, reading: int = 0) -> str:
        """The address of this page with the same text, and with one of its readings chosen if a number is given."""
        return f"{self.path}?{urlencode([*self.fields, *self._question(reading)])}"

    def links(self, game: str) -> Links:
        """Where a verdict or a rule of one game leads. A page that is about no game has no place for house rules."""
        book, question = self.books[game], self._question(self.answer.chosen)
        if self.open_book and not self.at_the_referee:
            return Links(book.rules, book.sheet, self.path, question)
        return Links(book.rules, book.sheet, url_for("referee.start"), [("game", game), *question])

    def _question(self, reading: int) -> Fields:
        return [(name, value) for name, value in (("q", self.answer.text), ("reading", str(reading or ""))) if value]


def question_box(path: str, game: str | None) -> QuestionBox:
    """Answer the request for the page at `path`, under the rules of the game that it is opened from or of its query."""
    books = {each: BookAtTable.classic(each, language()) for each in GAMES if each in referees()}
    fields: Fields = []
    if saved := opened_from_a_refereed_game():
        played = saved.sheet.game.name
        books[played], fields = BookAtTable(played, saved.sheet.rules, language(), saved.id), [("sheet", saved.id)]
        game = game or played
    elif game:
        usual = books[game].rules
        rules = read_rules(type(usual), request.args, problems=[])
        spelt_out = tuple((name, written(value)) for name, value in differences(rules, usual).items())
        books[game] = BookAtTable(game, rules, language(), spelt_out=spelt_out)
        fields = [*([("game", game)] if path == url_for("referee.start") else []), *spelt_out]
    answer = answer_box(request.args.get("q", ""), books, game, request.args.get("reading", 0, int))
    return QuestionBox(answer, books, game, path, fields)


def typed_answer(box: QuestionBox) -> ResponseReturnValue:
    """The answer to a keystroke, which also puts the text in the page's address."""
    headers = {"Vary": "HX-Request", "HX-Replace-Url": box.address().removesuffix("?")}
    return render_template("rulebook/_typed.html", box=box), 422 if box.answer.refusal else 200, headers


@bp.get("/referee/answer")
def at_the_referee() -> ResponseReturnValue:
    """Answer a keystroke in the referee's box, without drawing the keys again."""
    game = request.args.get("game")
    return typed_answer(question_box(url_for("referee.start"), game if game in referees() else None))
