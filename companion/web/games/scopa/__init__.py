"""Registers Scopa with the pages, the referee, the rulebook and the lessons, and lists its routes of the API."""

from companion.rules.games import SCOPA
from companion.web.games.scopa import api_counts, api_rulings, lesson, practice
from companion.web.games.scopa.book import BOOK
from companion.web.games.scopa.box import BOX
from companion.web.games.scopa.parts import PARTS
from companion.web.games.scopa.referee import REFEREE
from companion.web.learn.contract import Course, register_course
from companion.web.referee.contract import register_referee
from companion.web.rulebook.contract import register_book
from companion.web.shared.games.parts import register_parts

register_parts(SCOPA.name, PARTS)
register_referee(SCOPA.name, REFEREE)
register_book(SCOPA.name, BOOK, BOX)
register_course(SCOPA.name, Course(lesson.steps, practice.CASES))

API_ROUTES = [*api_rulings.routes, *api_counts.routes]
