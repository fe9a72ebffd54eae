"""Translations are read from `translations/<language>/*.po` as they are, so nothing has to be compiled."""

from functools import cache
from io import BytesIO
from pathlib import Path

from babel.messages import Catalog, mofile, pofile
from babel.support import Translations
from flask import Flask, has_request_context

from companion.web.preferences import language

FOLDER = Path(__file__).with_name("translations")


def N_(text: str) -> str:
    """Mark a text that is translated later, where it is used."""
    return text


def gettext(text: str, **values: object) -> str:
    translated = _current().gettext(text)
    return translated % values if values else translated


_ = gettext


def ngettext(one: str, many: str, count: int, **values: object) -> str:
    """The count is `%(num)s`."""
    return _current().ngettext(one, many, count) % {"num": count, **values}


def pgettext(context: str, text: str, **values: object) -> str:
    translated = str(_current().pgettext(context, text))
    return translated % values if values else translated


def catalogs(code: str) -> dict[Path, Catalog]:
    return {path: pofile.read_po(BytesIO(path.read_bytes())) for path in sorted((FOLDER / code).glob("*.po"))}


@cache
def translations(code: str) -> Translations:
    merged = Catalog(code, fuzzy=False)
    for catalog in catalogs(code).values():
        # The files say how many plural forms they hold.
        merged.mime_headers = catalog.mime_headers
        for message in catalog:
            if message.id:
                merged[message.id] = message
    compiled = BytesIO()
    mofile.write_mo(compiled, merged)
    compiled.seek(0)
    return Translations(compiled)


def _current() -> Translations:
    return translations(language() if has_request_context() else "en")


def init_app(app: Flask) -> None:
    app.jinja_env.add_extension("jinja2.ext.i18n")
    app.jinja_env.install_gettext_callables(  # type: ignore[attr-defined]
        gettext=lambda text: _current().gettext(text),
        ngettext=lambda one, many, count: _current().ngettext(one, many, count),
        pgettext=lambda context, text: _current().pgettext(context, text),
        newstyle=True,
    )
