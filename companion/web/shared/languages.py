"""Each part keeps its translations beside its code, as `it.po`. They are read as they are, with nothing to compile."""

from collections.abc import Iterable, Sequence
from functools import cache
from gettext import GNUTranslations, NullTranslations, c2py
from io import BytesIO
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING

from flask import Flask, has_request_context
from markupsafe import Markup

from companion.web.shared.preferences import language

if TYPE_CHECKING:
    from babel.messages import Catalog

FOLDER = Path(__file__).parents[1]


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
    translated = _current().pgettext(context, text)
    return translated % values if values else translated


def catalogs(code: str) -> dict[Path, "Catalog"]:
    return {path: _read(path) for path in _files(code)}


def _files(code: str) -> list[Path]:
    return sorted(FOLDER.rglob(f"{code}.po"))


def _read(path: Path) -> "Catalog":
    from babel.messages.pofile import read_po

    return read_po(BytesIO(path.read_bytes()))


class Translations(NullTranslations):
    """Reads catalogs, smallest first, only until it finds the text asked for. A first page needs few of them."""

    def __init__(self, files: Iterable[Path]) -> None:
        super().__init__()
        self._unread = sorted(files, key=lambda path: path.stat().st_size, reverse=True)
        self._reading = Lock()
        self._texts: dict[tuple[str | None, str], Sequence[str]] = {}
        self._form = c2py("n != 1")

    def gettext(self, message: str) -> str:
        return self._find(None, message)[0]

    def pgettext(self, context: str, message: str) -> str:
        return self._find(context, message)[0]

    def ngettext(self, msgid1: str, msgid2: str, n: int) -> str:
        forms = self._find(None, msgid1)
        return forms[self._form(n)] if len(forms) > 1 else super().ngettext(msgid1, msgid2, n)

    def _find(self, context: str | None, text: str) -> Sequence[str]:
        if (context, text) not in self._texts:
            with self._reading:
                while self._unread and (context, text) not in self._texts:
                    self._add(_read(self._unread.pop()))
        return self._texts.get((context, text), (text,))

    def _add(self, catalog: "Catalog") -> None:
        self._form = c2py(catalog.plural_expr)
        for message in catalog:
            source, forms = _forms(message.id), _forms(message.string or "")
            if message.id and all(forms) and not message.fuzzy:
                self._texts[message.context, source[0]] = forms


def _forms(text: str | Sequence[str]) -> Sequence[str]:
    return (text,) if isinstance(text, str) else text


@cache
def translations(code: str) -> NullTranslations:
    """The source is in English, so that needs no catalog. The phone build compiles each language's into one file."""
    if (compiled := FOLDER / f"{code}.mo").exists():
        return GNUTranslations(BytesIO(compiled.read_bytes()))
    return NullTranslations() if code == "en" else Translations(_files(code))


def _current() -> NullTranslations:
    return translations(language() if has_request_context() else "en")


def _in_a_page(text: str, /, **values: object) -> Markup:
    """The text is ours, and is HTML. The values are escaped."""
    translated = _current().gettext(text)
    return Markup(translated) % values if "%" in translated else Markup(translated)


def init_app(app: Flask) -> None:
    app.jinja_env.add_extension("jinja2.ext.i18n")
    app.jinja_env.install_gettext_callables(  # type: ignore[attr-defined]
        gettext=lambda text: _current().gettext(text),
        ngettext=lambda one, many, count: _current().ngettext(one, many, count),
        pgettext=lambda context, text: _current().pgettext(context, text),
        newstyle=True,
    )
    # Jinja's own `_` passes through three layers, and a page calls it a hundred times.
    app.jinja_env.globals["_"] = _in_a_page
