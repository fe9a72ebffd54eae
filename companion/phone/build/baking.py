"""Compiles Python's standard library, the wheels and the app into the files that the phone starts from."""

import fnmatch
import lzma
import shutil
import tarfile
from collections.abc import Callable, Sequence
from hashlib import sha256
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile, ZipInfo

from companion.phone.build import contents, pins
from companion.phone.build.contents import Files
from companion.phone.build.packs import pack, read_files, write_files
from companion.phone.build.sources import node_tool, run
from companion.settings import ROOT
from companion.web.shared.preferences import LANGUAGES

_HERE = Path(__file__).parent
_COMPILING = _HERE.parent / "inside/compiling.py"
#: The files of Pyodide that the phone gets as they are.
_RUNTIME = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm")


def bake(runtime: Path, wheels: Sequence[Path], work: Path, cache: Path, say: Callable[[str], None]) -> Files:
    """Return Pyodide, the compiled libraries and app, and the pages that are drawn ahead of time.

    `runtime` is Pyodide's npm package, and `work` is an empty folder.
    """
    with tarfile.open(runtime) as archive:
        for name in (*_RUNTIME, "python_stdlib.zip", "pyodide-lock.json"):
            member = archive.extractfile(f"package/{name}")
            write_files(work / "runtime", {name: member.read() if member else b""})
    app = contents.app()
    write_files(work / "source/app", app)
    (work / "imports.txt").write_text("\n".join(contents.imports_of(app)))
    shutil.copy(_COMPILING, work)
    shutil.copy(ROOT / "static/phone/python.mjs", work / "runtime")

    kept = cache / f"library-{_library_id()}.zip"
    if kept.exists():
        _run_step("compile", work)
    else:
        say("Compiling Python and the libraries. This takes a minute, once.")
        write_files(work / "source/python", contents.standard_library(work / "runtime/python_stdlib.zip"))
        write_files(work / "source/library", contents.libraries(wheels))
        _run_step("compile", work)
        # Another build may be looking for this file, so it appears whole or not at all.
        (work / kept.name).write_bytes(_zipped(_library_files(work)))
        (work / kept.name).replace(kept)
    with ZipFile(kept) as zipped:
        library = {name: zipped.read(name) for name in zipped.namelist()}

    write_files(work / "runtime", library)
    (work / "library.pack").write_bytes(lzma.decompress(library["library.xz"]))
    (work / "app.pack").write_bytes(pack(read_files(work / "source/app")))
    _run_step("prepare", work)
    return {
        **{name: (work / "runtime" / name).read_bytes() for name in _RUNTIME},
        **library,
        "app.xz": _packed(read_files(work / "source/app")),
        **read_files(work / "pages"),
    }


def _library_files(work: Path) -> Files:
    """The site's files for the standard library and the wheels, which change only with the pins."""
    python, library = read_files(work / "source/python"), read_files(work / "source/library")
    # Python starts from a zip. The rest of its standard library goes with the wheels, where it compresses better.
    at_boot = set((work / "boot-modules.txt").read_text().split())
    boot = {path: data for path, data in python.items() if Path(path).parts[0].removesuffix(".pyc") in at_boot}
    library |= {path: data for path, data in python.items() if path not in boot}
    # `static/phone/python.mjs` links this as Python starts. An empty file stays for the import system to find.
    [core] = fnmatch.filter(library, "pydantic_core/*.so")
    return {
        "python_stdlib.zip": _zipped(boot),
        "library.xz": _packed(library | {core: b""}),
        Path(core).name: library[core],
    }


def _packed(files: Files) -> bytes:
    """Bytecode gzips badly, and browsers unpack nothing better, so the phone's Python unpacks this xz."""
    # Bytecode has no alignment, which `pb` tells the compressor.
    tightest = {"id": lzma.FILTER_LZMA2, "preset": lzma.PRESET_DEFAULT | lzma.PRESET_EXTREME, "pb": 0, "lc": 4}
    return lzma.compress(pack(files), filters=[tightest])


def _zipped(files: Files) -> bytes:
    """A zip with no dates and no compression of its own."""
    with ZipFile(buffer := BytesIO(), "w") as archive:
        for name, data in files.items():
            archive.writestr(ZipInfo(name), data)
    return buffer.getvalue()


def _library_id() -> str:
    """A digest of everything that decides what `_library_files` returns."""
    sources = (pins.WHEELS, _COMPILING, Path(__file__), _HERE / "bake.mjs", _HERE / "contents.py", _HERE / "packs.py")
    return sha256(repr([pins.PYODIDE_HASH, *LANGUAGES, *map(Path.read_bytes, sources)]).encode()).hexdigest()[:16]


def _run_step(name: str, work: Path) -> None:
    run([node_tool("node"), _HERE / "bake.mjs", name, work], f"The app does not {name} under Pyodide.")
