"""The referee's screens, and what its rulings share in the API."""

from companion.web.referee import contract, pages, that_way, what_now
from companion.web.referee.blueprint import bp

#: Importing a module of views declares its routes on the blueprint.
__all__ = ["bp", "contract", "pages", "that_way", "what_now"]

bp.add_app_template_global(contract.referees)
bp.add_app_template_global(contract.screen_of)
bp.add_app_template_global(what_now.remedy)
