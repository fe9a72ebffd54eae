"""Registers Scopa with the pages, the referee, the rulebook and the lessons, and lists its routes of the API."""

from companion.rules.games import SCOPA
from companion.web.games.scopa import api_counts, api_rulings, lesson, practice
from companion.web.games.scopa.book import BOOK
from companion.web.games.scopa.box import BOX
from companion.web.games.scopa.form import ScopaForm
from companion.web.games.scopa.parts import PARTS
from companion.web.games.scopa.queued_by_1_0 import read_scopa_as_1_0
from companion.web.games.scopa.referee import REFEREE
from companion.web.learn.contract import Course, register_course
from companion.web.referee.contract import register_referee
from companion.web.rulebook.contract import register_book
from companion.web.shared.games.parts import register_parts
from companion.web.sheet.queued_by_1_0 import read_as_1_0

register_parts(SCOPA.name, PARTS)
register_referee(SCOPA.name, REFEREE)
register_book(SCOPA.name, BOOK, BOX)
register_course(SCOPA.name, Course(lesson.steps, practice.CASES))
read_as_1_0.register(ScopaForm, read_scopa_as_1_0)

API_ROUTES = [*api_rulings.routes, *api_counts.routes]
