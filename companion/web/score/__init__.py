"""Shows a game's score to other phones by a link that carries the game, and takes a game in from such a link."""

from companion.web.score import keeping, showing
from companion.web.score.blueprint import bp

#: Importing a module of views declares its routes on the blueprint.
__all__ = ["bp", "keeping", "showing"]
