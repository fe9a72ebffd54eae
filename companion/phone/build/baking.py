"""Turns the library and the app into the packs that the phone starts from."""

import lzma
import shutil
import tarfile
from collections.abc import Callable, Sequence
from hashlib import sha256
from pathlib import Path
from zipfile import ZipFile

from companion.phone.build import contents, pins
from companion.phone.build.contents import Files
from companion.phone.build.packs import pack, read_files, write_files
from companion.phone.build.sources import node_tool, run
from companion.settings import ROOT
from companion.web.shared.preferences import LANGUAGES

_HERE = Path(__file__).parent
_RUNTIME = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm")
_SCRIPTS = (_HERE.parent / "inside/compiling.py", _HERE.parent / "inside/finder.py", ROOT / "static/phone/python.mjs")
_LIBRARY = ("boot.zip", "library.xz")


def bake(runtime: Path, wheels: Sequence[Path], work: Path, cache: Path, say: Callable[[str], None]) -> Files:
    """The runtime, the packs and the pages that are drawn ahead of time. `work` is an empty folder."""
    with tarfile.open(runtime) as archive:
        for name in (*_RUNTIME, "python_stdlib.zip", "pyodide-lock.json"):
            member = archive.extractfile(f"package/{name}")
            write_files(work / "runtime", {name: member.read() if member else b""})
    write_files(work, {script.name: script.read_bytes() for script in _SCRIPTS})
    write_files(work / "source/app", contents.app())

    kept = cache / f"library-{_library_id()}.zip"
    if kept.exists():
        shutil.unpack_archive(kept, work)
        _step("compile", work)
    else:
        say("Compiling Python and the libraries. This takes a minute, once.")
        write_files(work / "source/library", contents.library(work / "runtime/python_stdlib.zip", wheels))
        _step("compile", work)
        # Bytecode gzips badly, and browsers unpack nothing better. Python does, once, at the first launch.
        (work / "library.xz").write_bytes(lzma.compress(pack(read_files(work / "compiled/library"))))
        with ZipFile(work / kept.name, "w") as library:
            for name in _LIBRARY:
                library.write(work / name, name)
        (work / kept.name).replace(kept)

    (work / "library.pack").write_bytes(lzma.decompress((work / "library.xz").read_bytes()))
    (work / "app.pack").write_bytes(pack(read_files(work / "compiled/app")))
    _step("prepare", work)
    return {
        **{name: (work / "runtime" / name).read_bytes() for name in _RUNTIME},
        **{name: (work / name).read_bytes() for name in _LIBRARY},
        "app.pack": pack(read_files(work / "compiled/app")),
        **read_files(work / "pages"),
    }


def _library_id() -> str:
    decisive = (pins.WHEELS, _HERE / "contents.py", _HERE / "packs.py", _HERE / "bake.mjs", *_SCRIPTS[:2])
    return sha256(repr([pins.PYODIDE_HASH, *LANGUAGES, *map(Path.read_bytes, decisive)]).encode()).hexdigest()[:16]


def _step(name: str, work: Path) -> None:
    run([node_tool("node"), _HERE / "bake.mjs", name, work], f"The app does not {name} under Pyodide.")
