"""Translates texts into the language of the request.

Each feature keeps its translations beside its code, as `it.po`. They are compiled in memory, so there is no build step.
"""

from functools import cache
from gettext import GNUTranslations
from io import BytesIO
from pathlib import Path

from babel.messages import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from flask import Flask

from companion.web.shared.preferences import language

FOLDER = Path(__file__).parents[1]


def N_(text: str) -> str:
    """Mark a text that is translated later, where it is used."""
    return text


def gettext(text: str, **values: object) -> str:
    """Translate a text, and fill its `%(name)s` placeholders with `values`."""
    translated = _current().gettext(text)
    return translated % values if values else translated


_ = gettext


def ngettext(one: str, many: str, count: int, **values: object) -> str:
    """Translate a text that has a singular and a plural. `count` chooses between them, and fills `%(num)s`."""
    return _current().ngettext(one, many, count) % {"num": count, **values}


def pgettext(context: str, text: str, **values: object) -> str:
    """Translate a text whose translation depends on where it is used, which `context` says."""
    translated = _current().pgettext(context, text)
    return translated % values if values else translated


def catalogs(code: str) -> dict[Path, Catalog]:
    """Read every `.po` file of a language."""
    return {path: read_po(BytesIO(path.read_bytes())) for path in sorted(FOLDER.rglob(f"{code}.po"))}


def merged_catalog(code: str) -> Catalog:
    """Gather a language's texts into one catalog. English is the language of the source, so its catalog is empty."""
    merged = Catalog(code)
    for catalog in catalogs(code).values():
        # Babel's own rule for a language may have more plural forms than our files do.
        merged.mime_headers = [("Plural-Forms", catalog.plural_forms)]
        for message in catalog:
            if message.id:
                merged[message.id] = message
    return merged


def compiled(catalog: Catalog) -> bytes:
    """The catalog as the contents of a `.mo` file."""
    write_mo(file := BytesIO(), catalog)
    return file.getvalue()


@cache
def translations(code: str) -> GNUTranslations:
    """Load a language's texts. The phone build has one `.mo` file for each language in place of the `.po` files."""
    built = FOLDER / f"{code}.mo"
    return GNUTranslations(BytesIO(built.read_bytes() if built.exists() else compiled(merged_catalog(code))))


def _current() -> GNUTranslations:
    return translations(language())


def init_app(app: Flask) -> None:
    """Give templates `_`, `gettext`, `ngettext` and `pgettext`. They treat the text as HTML, and escape the values."""
    app.jinja_env.add_extension("jinja2.ext.i18n")
    app.jinja_env.install_gettext_callables(  # type: ignore[attr-defined]
        gettext=lambda text: _current().gettext(text),
        ngettext=lambda one, many, count: _current().ngettext(one, many, count),
        pgettext=lambda context, text: _current().pgettext(context, text),
        newstyle=True,
    )
