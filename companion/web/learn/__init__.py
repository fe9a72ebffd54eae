"""Learn in five minutes: a pictured deal, and then practice that the referee marks."""

from companion.web.learn import pages
from companion.web.learn.blueprint import bp

#: Importing a module of views declares its routes on the blueprint.
__all__ = ["bp", "pages"]
