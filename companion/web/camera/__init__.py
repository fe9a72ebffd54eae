"""The camera's screen, which reads cards into a round's form or the referee's. It stores nothing."""

from companion.web.camera import drawing, pages
from companion.web.camera.blueprint import bp

#: Importing a module of views declares its routes on the blueprint.
__all__ = ["bp", "drawing", "pages"]
