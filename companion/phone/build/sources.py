"""Fetches Pyodide with npm and the wheels with pip, from whatever sources those tools use, into a cache folder."""

import hashlib
import shutil
import subprocess
import sys
from base64 import b64encode
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from companion.phone.build import pins
from companion.phone.build.pins import CannotBuild, Wheel

_GET_NODE = (
    "Install Node.js 18 or later, which comes with npm: `apt install nodejs npm` on Debian and Ubuntu, "
    "`brew install node` on macOS, `winget install OpenJS.NodeJS.LTS` on Windows."
)


def node_tool(name: str) -> str:
    """The path of `node` or `npm`. Raise `CannotBuild`, saying how to install it, if it is missing."""
    if not (found := shutil.which(name)):
        raise CannotBuild(f"Building for the phone needs {name}, which is not on the PATH. {_GET_NODE}")
    return found


def run(command: Sequence[str | Path], failure: str) -> None:
    """Run a command. If it fails, raise `CannotBuild` with the sentence `failure` and the end of the output."""
    done = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, errors="replace")
    if done.returncode:
        raise CannotBuild(f"{failure}\n{done.stdout[-3000:].strip()}")


def runtime(cache: Path) -> Path:
    """The tarball of Pyodide's npm package, fetched unless the cache has one with the pinned hash."""
    kept = cache / f"pyodide-{pins.PYODIDE}.tgz"
    if not (kept.exists() and _is_runtime(kept)):
        with TemporaryDirectory(dir=cache) as folder:
            pack = [node_tool("npm"), "pack", f"pyodide@{pins.PYODIDE}", "--ignore-scripts", "--pack-destination"]
            run([*pack, folder], "npm could not fetch Pyodide. The first build needs the internet.")
            fetched = Path(folder, kept.name)
            if not _is_runtime(fetched):
                raise CannotBuild(f"The {kept.name} that npm fetched does not have the pinned hash, so it is not used.")
            fetched.replace(kept)
    return kept


def _is_runtime(file: Path) -> bool:
    return f"sha512-{b64encode(hashlib.sha512(file.read_bytes()).digest()).decode()}" == pins.PYODIDE_HASH


def sha256_of(file: Path) -> str:
    return hashlib.sha256(file.read_bytes()).hexdigest()


def pip_download(folder: Path, platforms: Sequence[str], *wanted: str | Path) -> None:
    """Fetch wheels for the phone's Python into `folder`, without their dependencies. `wanted` is passed to pip."""
    pip = [sys.executable, "-m", "pip"] if find_spec("pip") else [shutil.which("pip3") or shutil.which("pip") or ""]
    if not pip[0]:
        raise CannotBuild(f"Building for the phone needs pip. Get it with: {sys.executable} -m ensurepip")
    target = [f"--python-version={pins.PYTHON}", "--only-binary=:all:", *(f"--platform={each}" for each in platforms)]
    run(
        [*pip, "download", "--quiet", "--disable-pip-version-check", "--no-deps", *target, "--dest", folder, *wanted],
        "pip could not fetch the phone's wheels. The first build needs the internet.",
    )


def wheel_files(cache: Path, wheels: Sequence[Wheel]) -> list[Path]:
    """The file of each pinned wheel, fetched unless the cache has one with its hash."""
    kept = {sha256_of(file): file for file in cache.glob("*.whl")}
    if missing := [wheel for wheel in wheels if wheel.sha256 not in kept]:
        with TemporaryDirectory(dir=cache) as folder:
            wanted = Path(folder, "wanted.txt")
            wanted.write_text("\n".join(map(str, missing)))
            pip_download(Path(folder), pins.PLATFORMS, "--require-hashes", "--requirement", wanted)
            for file in list(Path(folder).glob("*.whl")):
                digest = sha256_of(file)
                kept[digest] = file.replace(cache / file.name)
    return [kept[wheel.sha256] for wheel in wheels]
