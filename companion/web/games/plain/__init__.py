"""Registers the plain sheet with the pages."""

from companion.rules.plain.game import Plain
from companion.web.games.plain.parts import PARTS
from companion.web.shared.games.parts import register_parts

register_parts(Plain.name, PARTS)
