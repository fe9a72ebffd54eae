"""What Scala 40 supplies to the pages and the API."""

from companion.rules.cards import cards
from companion.web.games.scala40 import house_words, problem_words
from companion.web.games.scala40.categories import CATEGORIES, NOTE
from companion.web.games.scala40.form import Scala40Form
from companion.web.shared.games.parts import GameParts

PARTS = GameParts(
    emblem="joker",
    cover=cards("Qh Kh JK"),
    categories=CATEGORIES,
    categories_note=NOTE,
    tables=problem_words.TABLES,
    form=Scala40Form,
    options=house_words.OPTIONS,
    presets=house_words.PRESETS,
    groups=house_words.GROUPS,
    first_questions=house_words.FIRST_QUESTIONS,
    up_front=("limit", "reentries"),
    has_referee=True,
)
