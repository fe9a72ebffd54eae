"""Scripts and styles go out joined and minified, at an address that changes with their content.

A page that is often the first one seen sets `kit` in its template, and is sent without the files that it has no use
for. `static/js/base_kits.js` fetches those before any other kind of page is swapped in.
"""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import cache, cached_property
from hashlib import sha256
from pathlib import Path

from flask import Flask, Response, abort

from companion.rules.games import GAMES
from companion.settings import ROOT
from companion.web.shared.addresses import local

STATIC = ROOT / "static"
_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml", ".png": "image/png"}

_RECORDS = ("records*", "tournaments*", "transfer*")
# The sheet's scripts go everywhere, since any page sends the rounds that wait on the phone.
_PLAY = ("new_game*", "round*.css", "sheet*.css")
#: The files that each kit leaves out, a game's own as `NAME/FILE`. One that is not named here goes to every page.
KITS: dict[str, tuple[str, ...]] = {
    "app": (),
    "home": (*_RECORDS, "learn*", "new_game*", "referee*", "rulebook*", "*/*"),
    "learn": (*_RECORDS, *_PLAY, "rulebook*", "referee*.js", "*/*"),
    "referee": (*_RECORDS, *_PLAY, "learn*", "rulebook*", "*/round*"),
    "rulebook": (*_RECORDS, *_PLAY, "learn*", "referee*.js", "*/*"),
} | {
    f"sheet-{game}": (
        *_RECORDS,
        "learn*",
        "new_game*",
        "*referee*",
        "rulebook*",
        *(f"{name}/*" for name in GAMES if name != game),
    )
    for game in GAMES
}


@dataclass(frozen=True)
class Asset:
    sources: tuple[bytes, ...]
    join: Callable[[Iterable[bytes]], bytes] = b"".join

    @cached_property
    def digest(self) -> str:
        """Of the sources, so that a page can name a file without waiting for it to be minified."""
        return sha256(b"".join(self.sources)).hexdigest()[:10]

    @cached_property
    def body(self) -> bytes:
        return self.join(self.sources)


def _styles(sources: Iterable[bytes]) -> bytes:
    from rcssmin import cssmin

    return b"".join(map(cssmin, sources))


def _scripts(sources: Iterable[bytes]) -> bytes:
    # The semicolon keeps one file's "use strict" from ruling all that follow it.
    return b"".join(b";" + minified_script(source) + b"\n" for source in sources)


def minified_script(source: bytes) -> bytes:
    """rjsmin would drop the spaces of a template literal inside another, so a script that has one goes as it is."""
    from rjsmin import jsmin

    placeholders = re.findall(rb"\$\{[^`]*", source)
    nests = any(text.count(b"{") > text.count(b"}") for text in placeholders)
    return source if nests else bytes(jsmin(source))


def _sources(kind: str) -> dict[str, bytes]:
    """By name: the base, the rest of what games share, and then each game's own."""
    shared = sorted((STATIC / kind).glob(f"*.{kind}"), key=lambda file: (not file.stem.startswith("base"), file))
    return {file.name: file.read_bytes() for file in shared} | {
        f"{game}/{file.name}": file.read_bytes()
        for game in GAMES
        for file in sorted((STATIC / "games" / game).glob(f"*.{kind}"))
    }


@cache
def assets() -> dict[str, Asset]:
    whole = {file.name: file for file in (STATIC / "art").iterdir() if file.suffix in _TYPES}
    whole |= {"htmx.js": STATIC / "vendor" / "htmx.min.js", "idiomorph.js": STATIC / "vendor" / "idiomorph-ext.min.js"}
    found = {name: Asset((file.read_bytes(),)) for name, file in whole.items()}
    styles, scripts = _sources("css"), _sources("js")
    for kit, patterns in KITS.items():
        out = {name for name in styles | scripts if any(fnmatchcase(name, pattern) for pattern in patterns)}
        found[f"{kit}.css"] = Asset(tuple(text for name, text in styles.items() if name not in out), _styles)
        found[f"{kit}.js"] = Asset(tuple(text for name, text in scripts.items() if name not in out), _scripts)
        if patterns:
            found[f"{kit}-rest.js"] = Asset(tuple(text for name, text in scripts.items() if name in out), _scripts)
    return found


def asset_url(name: str) -> str:
    return local(f"/assets/{assets()[name].digest}/{name}")


def _serve(digest: str, name: str) -> Response:
    asset = assets().get(name) or abort(404)
    response = Response(asset.body, mimetype=_TYPES[Path(name).suffix])
    # A page left open across an upgrade asks by the old address, and gets today's file.
    response.headers["Cache-Control"] = "public, max-age=31536000, immutable" if digest == asset.digest else "no-cache"
    return response


def init_app(app: Flask) -> None:
    app.add_url_rule("/assets/<digest>/<name>", "asset", _serve)
