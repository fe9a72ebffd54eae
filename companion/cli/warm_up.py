"""The app leaves much until its first use. A server has time to spare before the first phone comes."""

from importlib import import_module

from flask import Flask
from pydantic import BaseModel

from companion.web.api.dispatch import operations
from companion.web.api.models import Model
from companion.web.lazy import web_module
from companion.web.referee.contract import referees
from companion.web.routes import PAGES
from companion.web.shared.assets import asset_url, assets
from companion.web.shared.languages import translations
from companion.web.shared.preferences import LANGUAGES
from companion.web.shared.wording.problems import sentences

_LOADED_ON_USE = (
    "networkx",
    "openskill.models",
    "segno",
    "throttled",
)


def warm_up(app: Flask) -> None:
    for module in _LOADED_ON_USE:
        import_module(module)
    for _group, module in PAGES:
        web_module(module)
    operations()
    referees()
    sentences()
    for name in app.jinja_env.list_templates():
        app.jinja_env.get_template(name)
    for code in LANGUAGES:
        # No catalog has the empty text, so looking for it reads them all.
        translations(code).gettext("")
    _build_models(Model)
    client = app.test_client()
    for name in assets():
        client.get(asset_url(name), headers={"Accept-Encoding": "gzip"})


def _build_models(base: type[BaseModel]) -> None:
    for model in base.__subclasses__():
        model.model_rebuild()
        _build_models(model)
