"""Sets up `.venv` in the checkout, with the standard library alone."""

import os
import subprocess
import sys
import venv
from pathlib import Path
from typing import NoReturn

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def prepare(*extras: str) -> None:
    """Install the dependencies and `extras`. Nothing is fetched until they change, so later starts work offline."""
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"This needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    import tomllib

    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    wanted = project["dependencies"] + [each for extra in extras for each in project["optional-dependencies"][extra]]
    constraints = ROOT / "constraints.txt"
    state = "\n".join([*wanted, constraints.read_text(encoding="utf-8")])
    stamp = VENV / "-".join(["installed", *extras])
    if not _has_pip():
        _create()
    if stamp.exists() and stamp.read_text(encoding="utf-8") == state:
        return
    print("Installing into .venv. This takes a minute, once.", flush=True)
    pip = ["-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--constraint", str(constraints)]
    if subprocess.call([PYTHON, *pip, *wanted]):
        sys.exit("The libraries could not be installed. The first start needs the internet.")
    stamp.write_text(state, encoding="utf-8")


def hand_over(*arguments: str) -> NoReturn:
    """Run `.venv`'s Python in this process's place, so that Ctrl+C and the exit status are its own."""
    os.environ["PYTHONPATH"] = str(ROOT)
    if os.name != "nt":
        os.execv(PYTHON, [str(PYTHON), *arguments])
    try:
        sys.exit(subprocess.call([PYTHON, *arguments]))
    except KeyboardInterrupt:
        sys.exit(0)


def _has_pip() -> bool:
    return PYTHON.exists() and subprocess.call([PYTHON, "-c", "import pip"], stderr=subprocess.DEVNULL) == 0


def _create() -> None:
    try:
        venv.create(VENV, clear=True, with_pip=True, symlinks=os.name != "nt")
    except OSError as error:
        sys.exit(f"{VENV} cannot be written ({error.strerror}).")
    except subprocess.CalledProcessError:
        sys.exit("This Python cannot make a virtual environment. On Debian and Ubuntu, install python3-venv.")
