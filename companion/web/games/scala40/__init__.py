"""Registers Scala 40 with the pages, the referee, the rulebook and the lessons, and lists its routes of the API."""

from companion.rules.games import SCALA40
from companion.web.games.scala40 import api_counts, api_rulings, lesson, practice
from companion.web.games.scala40.book import BOOK
from companion.web.games.scala40.box import BOX
from companion.web.games.scala40.parts import PARTS
from companion.web.games.scala40.referee import REFEREE
from companion.web.learn.contract import Course, register_course
from companion.web.referee.contract import register_referee
from companion.web.rulebook.contract import register_book
from companion.web.shared.games.parts import register_parts

register_parts(SCALA40.name, PARTS)
register_referee(SCALA40.name, REFEREE)
register_book(SCALA40.name, BOOK, BOX)
register_course(SCALA40.name, Course(lesson.steps, practice.CASES))

API_ROUTES = [*api_rulings.routes, *api_counts.routes]
