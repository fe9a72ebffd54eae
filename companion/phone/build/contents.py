"""Chooses the files that go into the phone. A module goes unchanged, or is left out to keep the download small.

The build fails if the app imports something that was left out.
"""

import ast
import json
from collections.abc import Iterable, Iterator
from fnmatch import fnmatchcase
from pathlib import Path
from zipfile import ZipFile

import companion
from companion.settings import ROOT
from companion.web.shared import reader_files
from companion.web.shared.languages import compiled, merged_catalog
from companion.web.shared.preferences import LANGUAGES

#: The bytes of files, by their paths.
Files = dict[str, bytes]

_UNUSED_PYTHON = """
    __phello__/* _pydatetime.py _pyio.py _pyrepl/* antigravity.py bdb.py cProfile.py cmd.py compileall.py doctest.py
    ftplib.py imaplib.py mailbox.py modulefinder.py optparse.py pdb.py pickletools.py plistlib.py poplib.py profile.py
    multiprocessing/* pstats.py pyclbr.py pydoc.py smtplib.py tabnanny.py this.py trace.py unittest/* wave.py xmlrpc/*
    zipapp.py asyncio/__main__.py asyncio/proactor_events.py asyncio/tools.py asyncio/windows_* http/cookiejar.py
    concurrent/futures/process.py concurrent/interpreters/* logging/config.py logging/handlers.py pyodide/console.py
    xml/dom/* tarfile.py wsgiref/*
"""
_UNUSED_IN_WHEELS = """
    *.c *.h *.pxd *.pyi *.pyx *-linux-gnu.so */py.typed */tests/* */testing/* *.dist-info/* *.data/*
    alembic/templates/* babel/locale-data/* pydantic/mypy.py pydantic/v1/*
    click/_termui_impl.py click/shell_completion.py click/testing.py dateutil/rrule.py mako/ext/*
    werkzeug/_reloader.py werkzeug/debug/* werkzeug/middleware/* sqlalchemy/ext/associationproxy.py
    networkx/conftest.py charset_normalizer/*.so charset_normalizer/cli/*
    sqlalchemy/ext/asyncio/* sqlalchemy/ext/automap.py sqlalchemy/ext/baked.py sqlalchemy/ext/horizontal_shard.py
    sqlalchemy/ext/mutable.py sqlalchemy/ext/mypy/* sqlmodel/ext/* wtforms/locale/*/*
    ijson.libs/* ijson/backends/*yajl* segno/cli.py segno/helpers.py
    babel/messages/*frontend.py babel/messages/extract.py babel/messages/jslexer.py
    sqlalchemy/dialects/mssql/* sqlalchemy/dialects/mysql/* sqlalchemy/dialects/oracle/*
"""
_NOT_FOR_THE_PHONE = """
    *.po */__pycache__/* companion/__main__.py companion/cli/* companion/hosting/* companion/phone/build/*
    companion/static/phone/* companion/static/vendor/litert/* *.tflite
"""
#: Exceptions to the patterns above.
_KEPT = (
    "*.dist-info/METADATA",
    "*.dist-info/entry_points.txt",
    "babel/locale-data/root.dat",
    "babel/locale-data/en_001.dat",
    "babel/locale-data/en_GB.dat",
    *(f"babel/locale-data/{code}.dat" for code in LANGUAGES),
    *(f"wtforms/locale/{code}/*.mo" for code in LANGUAGES),
)
#: The app imports these only inside functions that a phone never calls.
_NEVER_IMPORTED = (
    "companion.hosting",
    "platformdirs",
    "rcssmin",
    "rjsmin",
    "sqlalchemy.dialects.postgresql",
)


def _wanted(name: str, unused: str) -> bool:
    def among(patterns: Iterable[str]) -> bool:
        return any(fnmatchcase(name, pattern) for pattern in patterns)

    return not name.endswith("/") and (among(_KEPT) or not among(unused.split()))


def _files_in(archive: Path, unused: str) -> Files:
    with ZipFile(archive) as opened:
        return {name: opened.read(name) for name in opened.namelist() if _wanted(name, unused)}


def standard_library(archive: Path) -> Files:
    """The files that the phone needs from Pyodide's `python_stdlib.zip`."""
    return _files_in(archive, _UNUSED_PYTHON)


def libraries(wheels: Iterable[Path]) -> Files:
    """The files that the phone needs from the wheels."""
    files = {name: data for wheel in wheels for name, data in _files_in(wheel, _UNUSED_IN_WHEELS).items()}
    # A library may read its own version from the headers of its metadata. The README that follows them is left out.
    return files | {name: data.partition(b"\n\n")[0] for name, data in files.items() if name.endswith("/METADATA")}


def app() -> Files:
    """The app's own files, laid out as in a wheel, with the translations compiled and the card reader only listed."""
    folders = {"companion": Path(companion.__file__).parent}
    folders |= {f"companion/{name}": ROOT / name for name in ("templates", "static")}
    found = {
        f"{prefix}/{file.relative_to(folder).as_posix()}": file
        for prefix, folder in folders.items()
        for file in sorted(folder.rglob("*"))
        if file.is_file()
    }
    files = {name: file.read_bytes() for name, file in found.items() if _wanted(name, _NOT_FOR_THE_PHONE)}
    files[f"companion/static/{reader_files.BAKED_LISTING}"] = json.dumps(reader_files.listing()).encode()
    return files | {f"companion/web/{code}.mo": compiled(merged_catalog(code)) for code in LANGUAGES}


def imports_of(files: Files) -> list[str]:
    """The names of the app's modules and of every module that they import, inside functions too."""
    names = set()
    for path, source in files.items():
        # A migration can be imported only while Alembic is running.
        if path.endswith(".py") and "/migrations/" not in path:
            names.add(path.removesuffix(".py").removesuffix("/__init__").replace("/", "."))
            for node in ast.walk(ast.parse(source)):
                if isinstance(node, ast.Import):
                    names.update(each.name for each in node.names)
                elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
                    names.add(node.module)
    return sorted(name for name in names if not name.startswith(_NEVER_IMPORTED))


def licences(wheels: Iterable[Path]) -> Iterator[tuple[str, str]]:
    """The name and the licence text of everything in the site."""
    here = Path(__file__).parent
    yield "Card companion", next(each for each in (ROOT / "LICENSE", here / "LICENSE") if each.exists()).read_text()
    for file in [*sorted((ROOT / "static" / "vendor").rglob("*.LICENSE")), *sorted(here.glob("*.LICENSE"))]:
        yield file.stem, file.read_text("utf-8")
    for wheel in wheels:
        with ZipFile(wheel) as archive:
            names = [name for name in archive.namelist() if not name.endswith(("/", ".py"))]
            texts = [name for name in names if any(word in name.upper() for word in ("LICEN", "COPYING", "NOTICE"))]
            # A wheel with no such file states its terms in its metadata.
            texts = texts or [name for name in names if name.endswith(".dist-info/METADATA")]
            yield " ".join(wheel.name.split("-")[:2]), "\n".join(archive.read(name).decode() for name in texts)
