"""The rulebook's pages and its search box."""

from companion.web.rulebook import api, asking, contract, pages, words
from companion.web.rulebook.blueprint import bp

#: Importing a module of views declares its routes on the blueprint.
__all__ = ["api", "asking", "bp", "contract", "pages", "words"]

bp.add_app_template_global(asking.question_box)
bp.add_app_template_global(contract.book_parts)
bp.add_app_template_global(words.example_outcome)
bp.add_app_template_global(words.preset_title)
bp.add_app_template_global(words.suit_letters)
