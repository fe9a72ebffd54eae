"""Learn in five minutes: a lesson whose cards the learner taps, and then practice. The referee marks both."""

from companion.web.learn import pages
from companion.web.learn.blueprint import bp

#: Importing a module of views declares its routes on the blueprint.
__all__ = ["bp", "pages"]
