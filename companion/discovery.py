"""Pages, API routes and commands are found by where they live, so adding one touches no list."""

from importlib import import_module
from pkgutil import iter_modules
from types import ModuleType


def modules_of(package: str) -> list[ModuleType]:
    return [import_module(f"{package}.{found.name}") for found in iter_modules(import_module(package).__path__)]
