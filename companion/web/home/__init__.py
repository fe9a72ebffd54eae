"""The first page, the health check, and what lets the app be installed."""

from companion.web.home import health, offline, pages
from companion.web.home.blueprint import bp

#: Importing a module of views declares its routes on the blueprint.
__all__ = ["bp", "health", "offline", "pages"]
