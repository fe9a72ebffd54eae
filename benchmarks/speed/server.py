"""Runs the app in a process of its own under the server of `companion serve`, with a bare Flask app at /bare."""

import os
import socket
import sqlite3
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from threading import local

from flask import Flask
from sqlmodel import Session, create_engine

from companion.cli.http_server import run_server
from companion.settings import Settings
from companion.store.database.tables import GameRow
from companion.web import create_app


def bare_app(settings: Settings) -> Flask:
    """Build the baseline: routes that read one row and do nothing else."""
    app, engine, thread = Flask("bare"), create_engine(settings.database), local()

    @app.get("/bare/sqlmodel/<game_id>")
    def by_sqlmodel(game_id: str) -> str:
        with Session(engine) as session:
            return session.get_one(GameRow, game_id).stamp

    @app.get("/bare/sqlite3/<game_id>")
    def by_sqlite3(game_id: str) -> str:
        if not hasattr(thread, "connection"):
            thread.connection = sqlite3.connect(settings.sqlite.database)
        return thread.connection.execute("SELECT stamp FROM games WHERE id = ?", [game_id]).fetchone()[0]

    return app


@dataclass(frozen=True)
class Served:
    port: int
    pid: int

    def peak_megabytes(self) -> float:
        """Read the process's peak resident memory, which only Linux reports in this way."""
        status = Path(f"/proc/{self.pid}/status").read_text()
        return int(status.split("VmHWM:")[1].split()[0]) * 1024 / 10**6

    def cpu_seconds(self) -> float:
        """Read the processor time that the process has used so far."""
        user, system = Path(f"/proc/{self.pid}/stat").read_text().rpartition(")")[2].split()[11:13]
        return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


@contextmanager
def serving(folder: Path, rates: bool = True) -> Iterator[Served]:
    """Serve the data in `folder` on a free port of loopback until the block ends."""
    with subprocess.Popen([sys.executable, "-m", __name__, folder, str(rates)], stdout=subprocess.PIPE) as process:
        try:
            yield Served(int(process.stdout.readline()), process.pid)
        finally:
            process.kill()


if __name__ == "__main__":
    settings = Settings(Path(sys.argv[1]), rate_limit=sys.argv[2] == "True")
    app, bare, listener = create_app(settings), bare_app(settings), socket.create_server(("127.0.0.1", 0))
    print(listener.getsockname()[1], flush=True)
    run_server(lambda env, start: (bare if env["PATH_INFO"].startswith("/bare/") else app)(env, start), listener)
