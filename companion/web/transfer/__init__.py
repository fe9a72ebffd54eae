"""The pages and API routes that take files in and give files out."""

from companion.web.transfer import admission, api, circle, day, exports, paper, sync_api, versions, words
from companion.web.transfer.blueprint import bp

#: Importing a module of views declares its routes on the blueprint.
__all__ = ["admission", "api", "bp", "circle", "day", "exports", "paper", "sync_api", "versions", "words"]


bp.url_value_preprocessor(admission.admit)
