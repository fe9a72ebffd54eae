"""The first page, the health check, and what lets the app be installed."""

from companion.web.home import health, offline, pack, pages
from companion.web.home.blueprint import bp

#: Importing a module of views declares its routes on the blueprint.
__all__ = ["bp", "health", "offline", "pages"]

bp.add_app_template_global(pack.asks_for_pack)
bp.add_app_template_global(pack.sample_of)
