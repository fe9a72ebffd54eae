"""Pins the phone's wheels to the versions in `constraints.txt`, with their hashes.

Run it with the Python in `.venv`, after adding a dependency or renewing the versions: `python -m scripts.phone_pins`.
"""

import re
from importlib import metadata
from pathlib import Path
from tempfile import TemporaryDirectory

from packaging.requirements import Requirement

from companion.phone.build import pins, sources
from companion.settings import ROOT

_PHONE = {
    "sys_platform": "emscripten",
    "platform_system": "Emscripten",
    "platform_machine": "wasm32",
    "os_name": "posix",
    "python_version": pins.PYTHON,
    "python_full_version": f"{pins.PYTHON}.0",
    "extra": "",
}


def needed() -> dict[str, str]:
    """Return the pinned version of each of the phone's dependencies, direct and indirect."""
    versions = dict(re.findall(r"^([\w.-]+)==(\S+)", (ROOT / "constraints.txt").read_text("utf-8"), re.M))
    found: dict[str, str] = {}
    waiting = pins.requirements()
    while waiting:
        each = Requirement(waiting.pop())
        name = pins.name_in(each.name)
        if name not in found and (not each.marker or each.marker.evaluate(_PHONE)):
            found[name] = versions[name]
            waiting += metadata.requires(name) or ()
    return dict(sorted(found.items()))


def pin(name: str, version: str) -> str:
    """Return a wheel's line for `wheels.txt`, downloading the wheel for its hash unless it is pinned already."""
    if kept := re.search(rf"^{name}=={re.escape(version)} .*", pins.WHEELS.read_text(), re.M):
        return kept[0]
    with TemporaryDirectory() as folder:
        try:
            sources.pip_download(Path(folder), pins.PLATFORMS[:1], f"{name}=={version}")
        except pins.CannotBuild:
            sources.pip_download(Path(folder), pins.PLATFORMS, f"{name}=={version}")
        return str(pins.Wheel(name, version, sources.sha256_of(next(Path(folder).iterdir()))))


if __name__ == "__main__":
    lines = [pin(name, version) for name, version in needed().items()]
    pins.WHEELS.write_text("\n".join(["# Written by: python -m scripts.phone_pins", *lines, ""]), newline="\n")
