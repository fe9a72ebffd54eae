"""Joins many files into one pack, which `static/phone/python.mjs` lays out in the phone without copying."""

import json
from pathlib import Path

from companion.phone.build.contents import Files


def pack(files: Files) -> bytes:
    """The index's length in four bytes, the index as JSON pairs of path and size, and then each file's bytes."""
    index = json.dumps([[name, len(data)] for name, data in files.items()], separators=(",", ":")).encode()
    return b"".join([len(index).to_bytes(4, "little"), index, *files.values()])


def write_files(folder: Path, files: Files) -> None:
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)


def read_files(folder: Path) -> Files:
    return {
        file.relative_to(folder).as_posix(): file.read_bytes() for file in sorted(folder.rglob("*")) if file.is_file()
    }
