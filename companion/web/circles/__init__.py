"""The pages that show, name and delete a circle, and that open, share and replace secret links."""

from companion.web.circles import deleting, links, other_browser, pages, replacing, sharing
from companion.web.circles.blueprint import bp

#: Importing a module of views declares its routes on the blueprint.
__all__ = ["bp", "deleting", "links", "other_browser", "pages", "replacing", "sharing"]

bp.add_app_template_global(replacing.link_mark)
bp.add_app_template_global(replacing.who_keeps_access)
bp.add_app_template_global(sharing.link_url)
bp.add_app_template_global(sharing.qr_code)
