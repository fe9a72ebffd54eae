"""Exactly which runtime and wheels go into the phone. `python -m scripts.phone_pins` renews the wheels' pins."""

import re
import tomllib
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path

from companion.settings import INSTALLED, ROOT

#: 314.0.8 uses wasm-gc on iPhones too, where it has crashed Python. See `static/phone/apple.mjs` before you raise this.
PYODIDE = "314.0.7"
#: The hash of Pyodide's package, as npm writes it.
PYODIDE_HASH = "sha512-0YvXxEhfEdpLfb/XkM2BFAeMROq0iMUX2bzzH9pOttyMcWkwq+HbE5uyuGD82LN7y2q+SNvi/6V5JEsOlD2R1A=="
PYTHON = "3.14"
#: The platforms whose wheels pip may fetch.
#: The second is for a library with no pure wheel, whose optional compiled part is then left out.
PLATFORMS = ("pyemscripten_2026_0_wasm32", "manylinux2014_x86_64")
WHEELS = Path(__file__).with_name("wheels.txt")
#: What only a server or the build itself uses. Every other dependency goes into the phone.
NOT_IN_THE_PHONE = {"ifaddr", "platformdirs", "rcssmin", "rjsmin", "throttled-py", "waitress"}


class CannotBuild(Exception):
    """The site cannot be built. The message tells whoever ran the command what to do."""


@dataclass(frozen=True)
class Wheel:
    """A pinned wheel. As a string it is a line of `wheels.txt`, which pip can read."""

    name: str
    version: str
    sha256: str

    def __str__(self) -> str:
        return f"{self.name}=={self.version} --hash=sha256:{self.sha256}"


def name_in(requirement: str) -> str:
    """The normalised name of the package in a requirement such as `Flask_WTF>=1`."""
    return re.sub(r"[-_.]+", "-", re.split(r"[^\w.-]", requirement)[0]).lower()


def requirements() -> list[str]:
    """The project's requirements, without those that the phone does not need."""
    if INSTALLED:
        listed = [each for each in metadata.requires("card-companion") or () if "extra ==" not in each]
    else:
        listed = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]
    return [each for each in listed if name_in(each) not in NOT_IN_THE_PHONE]


def wheels() -> list[Wheel]:
    """The pinned wheels. Raise `CannotBuild` if a requirement has no pin."""
    pinned = [Wheel(*found) for found in re.findall(r"^(\S+)==(\S+) --hash=sha256:(\w+)", WHEELS.read_text(), re.M)]
    if missing := set(map(name_in, requirements())) - {wheel.name for wheel in pinned}:
        raise CannotBuild(
            f"The phone has no pinned wheel of {', '.join(sorted(missing))}. Run: python -m scripts.phone_pins"
        )
    return pinned
