"""Compiles every module under /work/source to a `.pyc` file in its place, since a phone would take seconds to.

A stock Pyodide runs this file as a script, because only the phone's own Python can write the phone's bytecode.
"""

import lzma  # noqa: F401
import py_compile
import sys
from pathlib import Path


def compile_folder(folder: Path) -> None:
    """Replace each `.py` file with its bytecode, which Python imports without the source."""
    is_app = folder.name == "app"
    for source in sorted(folder.rglob("*.py")):
        path = source.relative_to(folder)
        # Alembic finds the migrations by their source files.
        if is_app and "migrations" in path.parts:
            continue
        py_compile.compile(
            str(source),
            cfile=f"{source}c",
            dfile=str(path),
            doraise=True,
            # The libraries lose their docstrings. The app keeps its own, which describe its API.
            optimize=0 if is_app else 2,
            # With no date in the file, the same source always gives the same bytes.
            invalidation_mode=py_compile.PycInvalidationMode.UNCHECKED_HASH,
        )
        source.unlink()


if __name__ == "__main__":
    # What has been imported by now is what a phone needs before it can unpack anything, `lzma` included.
    Path("/work/boot-modules.txt").write_text("\n".join(sys.modules))
    for each in Path("/work/source").iterdir():
        compile_folder(each)
