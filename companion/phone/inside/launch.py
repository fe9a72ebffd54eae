"""Imports what a first page needs, without compiling anything.

Libraries write code as they load: dataclasses' methods, wrappers, type annotations and regular expressions. Compiling
that is slow, and gives the same every time. So the build records the results, and a launch looks them up.
"""

import __future__

import builtins
import marshal
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from typing import Any

RECORD = Path("/site/launch.marshal")
#: What is in the memory that `static/phone/memory.mjs` keeps. That cannot hold compiled code, which pydantic has.
_LIBRARIES = """
    annotated_types babel.dates babel.lists babel.numbers encodings.idna flask flask_htmx flask_wtf fractions
    importlib.metadata importlib.resources jinja2.ext sqlalchemy.dialects.sqlite sqlalchemy.orm sqlite3 tomllib
    typing_inspection.introspection zoneinfo companion.rules.games companion.rules.sheet.play companion.settings
"""


@contextmanager
def _replaced(owner: Any, name: str, stand_in: Callable[..., Any]) -> Iterator[None]:
    usual = getattr(owner, name)
    setattr(owner, name, stand_in)
    try:
        yield
    finally:
        setattr(owner, name, usual)


@contextmanager
def _looking_up() -> Iterator[dict[object, Any]]:
    """Gives all that is looked up or compiled meanwhile, for the build to write to `RECORD`."""
    known: dict[object, Any] = marshal.loads(RECORD.read_bytes()) if RECORD.exists() else {}
    compiler = vars(re)["_compiler"]
    usual_compile, usual_exec, usual_pattern = compile, exec, compiler.compile

    def compiled(source: Any, *rest: Any, **options: Any) -> Any:
        if not isinstance(source, str) or len(rest) != 2 or options:
            return usual_compile(source, *rest, **options)
        return code_of(source, *rest)

    def code_of(source: str, name: str, mode: str) -> Any:
        # Compiled text inherits this from the module that asks.
        flags = sys._getframe(2).f_code.co_flags & __future__.annotations.compiler_flag
        if (key := (source, name, mode, flags)) not in known:
            known[key] = usual_compile(source, name, mode, flags, True)
        return known[key]

    def run(source: Any, names: Any = None, own: Any = None) -> None:
        if names is None:
            names, own = sys._getframe(1).f_globals, sys._getframe(1).f_locals
        usual_exec(code_of(source, "<string>", "exec") if isinstance(source, str) else source, names, own)

    def pattern(text: Any, flags: int = 0) -> Any:
        engine = compiler._sre
        if (key := (text, int(flags))) not in known:
            with _replaced(engine, "compile", lambda *parts: parts):
                _text, final, code, *groups = usual_pattern(text, flags)
            known[key] = (int(final), list(map(int, code)), *groups)
        return engine.compile(text, *known[key])

    with (
        _replaced(builtins, "compile", compiled),
        _replaced(builtins, "exec", run),
        _replaced(compiler, "compile", pattern),
    ):
        yield known


def import_libraries() -> dict[object, Any]:
    with _looking_up() as known:
        for name in _LIBRARIES.split():
            import_module(name)
    if "pydantic_core" in sys.modules:
        raise ImportError("One of launch._LIBRARIES imports pydantic.")
    return known


def import_app() -> dict[object, Any]:
    # Kept memory would give the same random numbers at every launch.
    import_module("random").seed()
    with _looking_up() as known:
        import_module("companion.phone.inside.engine")
    return known
