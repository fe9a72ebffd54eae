"""Where each game's chapters, word lists and grammar are."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from companion.rules.games import GAMES


def folder_of(game: str) -> Path:
    return Path(__file__).parent / game


@cache
def games_with_a_book() -> tuple[str, ...]:
    return tuple(game for game in GAMES if (folder_of(game) / "chapters").is_dir())


def read_toml(path: Path) -> dict[str, Any]:
    return tomllib.loads(path.read_text("utf-8"))
