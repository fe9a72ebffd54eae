"""Which files go into the phone. All do, but for those named here, and `inside/prepare.py` checks what is left."""

import re
from collections.abc import Iterable, Iterator
from fnmatch import fnmatchcase
from pathlib import Path
from zipfile import ZipFile

import companion
from companion.settings import ROOT
from companion.web.shared.languages import compiled, merged_catalog
from companion.web.shared.preferences import LANGUAGES

Files = dict[str, bytes]

_UNUSED_PYTHON = """
    __phello__/* _pydatetime.py _pyio.py _pyrepl/* antigravity.py bdb.py cProfile.py cmd.py compileall.py doctest.py
    ftplib.py imaplib.py mailbox.py modulefinder.py optparse.py pdb.py pickletools.py plistlib.py poplib.py profile.py
    multiprocessing/* pstats.py pyclbr.py pydoc.py smtplib.py tabnanny.py this.py trace.py unittest/* wave.py xmlrpc/*
    zipapp.py
"""
_UNUSED_IN_WHEELS = """
    *.c *.h *.pxd *.pyi *.pyx *-linux-gnu.so */py.typed */tests/* */testing/* *.dist-info/* *.data/*
    alembic/templates/* babel/locale-data/* pydantic/mypy.py pydantic/v1/*
    networkx/algorithms/* networkx/convert_matrix.py networkx/drawing/* networkx/generators/* networkx/linalg/*
    networkx/readwrite/* networkx/conftest.py charset_normalizer/*.so charset_normalizer/cli/* lark/tools/*
    sqlalchemy/ext/asyncio/* sqlalchemy/ext/automap.py sqlalchemy/ext/baked.py sqlalchemy/ext/horizontal_shard.py
    sqlalchemy/ext/mutable.py sqlalchemy/ext/mypy/* sqlmodel/ext/* wtforms/locale/*/*
    ijson.libs/* ijson/backends/*yajl*
    sqlalchemy/dialects/mssql/* sqlalchemy/dialects/mysql/* sqlalchemy/dialects/oracle/*
"""
_NOT_FOR_THE_PHONE = """
    *.po */__pycache__/* companion/__main__.py companion/cli/* companion/hosting/* companion/phone/build/*
    companion/static/phone/*
"""
_KEPT = (
    "*.dist-info/entry_points.txt",
    "babel/locale-data/root.dat",
    "babel/locale-data/en_001.dat",
    "babel/locale-data/en_GB.dat",
    "networkx/algorithms/matching.py",
    *(f"babel/locale-data/{code}.dat" for code in LANGUAGES),
    *(f"wtforms/locale/{code}/*.mo" for code in LANGUAGES),
)
#: networkx imports the whole of itself at once, and a draw needs only its matching. These lines are dropped.
_UNUSED_IMPORTS = {
    "networkx/__init__.py": rb"(?m)^from networkx(\.| import )(convert_matrix|drawing|generators|linalg|readwrite)\b.*",
    "networkx/algorithms/__init__.py": rb"(?m)^from networkx\.algorithms(?!\.matching ).*",
}


def _wanted(name: str, unused: str) -> bool:
    def among(patterns: Iterable[str]) -> bool:
        return any(fnmatchcase(name, pattern) for pattern in patterns)

    return not name.endswith("/") and (among(_KEPT) or not among(unused.split()))


def library(standard_library: Path, wheels: Iterable[Path]) -> Files:
    files = {}
    for path, unused in [(standard_library, _UNUSED_PYTHON), *((wheel, _UNUSED_IN_WHEELS) for wheel in wheels)]:
        with ZipFile(path) as archive:
            for name in archive.namelist():
                if name.endswith(".dist-info/METADATA"):
                    # Its headers, for a library that asks for its own version.
                    files[name] = archive.read(name).partition(b"\n\n")[0]
                elif name in _UNUSED_IMPORTS:
                    files[name] = re.sub(_UNUSED_IMPORTS[name], b"", archive.read(name))
                elif _wanted(name, unused):
                    files[name] = archive.read(name)
    return files


def app() -> Files:
    """Laid out as in a wheel, with the translations compiled."""
    folders = {"companion": Path(companion.__file__).parent}
    folders |= {f"companion/{name}": ROOT / name for name in ("templates", "static")}
    found = {
        f"{prefix}/{file.relative_to(folder).as_posix()}": file
        for prefix, folder in folders.items()
        for file in sorted(folder.rglob("*"))
        if file.is_file()
    }
    files = {name: file.read_bytes() for name, file in found.items() if _wanted(name, _NOT_FOR_THE_PHONE)}
    return files | {f"companion/web/{code}.mo": compiled(merged_catalog(code)) for code in LANGUAGES}


def licences(wheels: Iterable[Path]) -> Iterator[tuple[str, str]]:
    """The name and the terms of everything in the site."""
    here = Path(__file__).parent
    yield "Card companion", next(each for each in (ROOT / "LICENSE", here / "LICENSE") if each.exists()).read_text()
    for file in [*sorted((ROOT / "static" / "vendor").glob("*.LICENSE")), *sorted(here.glob("*.LICENSE"))]:
        yield file.stem, file.read_text("utf-8")
    for wheel in wheels:
        with ZipFile(wheel) as archive:
            names = [name for name in archive.namelist() if not name.endswith(("/", ".py"))]
            texts = [name for name in names if any(word in name.upper() for word in ("LICEN", "COPYING", "NOTICE"))]
            # A wheel with no such file states its terms in its metadata.
            texts = texts or [name for name in names if name.endswith(".dist-info/METADATA")]
            yield " ".join(wheel.name.split("-")[:2]), "\n".join(archive.read(name).decode() for name in texts)
