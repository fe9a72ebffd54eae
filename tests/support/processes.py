"""`companion serve` and PostgreSQL as real processes, on loopback and in folders of their own."""

import os
import re
import shutil
import socket
import subprocess
import sys
from contextlib import closing, contextmanager
from functools import cached_property
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

import requests
from sqlalchemy import NullPool, create_engine

from companion.settings import ROOT
from companion.store.database.connections import Database
from companion.store.database.migrate import migrate


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def environment(**settings):
    """Return this process's environment with the given settings as its only `COMPANION_*` variables."""
    others = {name: value for name, value in os.environ.items() if not name.startswith("COMPANION_")}
    return others | {f"COMPANION_{name.upper()}": str(value) for name, value in settings.items() if value}


class Server:
    """Starts `companion serve` at once. `with` waits until the server answers, and kills the server afterwards."""

    def __init__(self, folder, port=0, **settings):
        self.port = port or free_port()
        self.address = f"http://127.0.0.1:{self.port}"
        command = [sys.executable, "-m", "companion", "serve", "--host", "127.0.0.1", "--port", str(self.port)]
        self.process = subprocess.Popen(
            command,
            cwd=ROOT,
            env=environment(data_dir=folder, **settings),
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        self.output = ""

    def __enter__(self):
        while "Ctrl+C" not in self.output:
            line = self.process.stdout.readline()
            assert line, self.output
            self.output += line
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.output += self.process.communicate()[0]

    def call(self, key, method, path, body=None):
        with requests.Session() as session:
            session.trust_env = False
            headers = {"Authorization": f"Bearer {key}"}
            return session.request(method, f"{self.address}/api/v1/{path}", json=body, headers=headers, timeout=60)


class Postgres:
    """Starts and stops a PostgreSQL server whose files are in `folder`, and makes its databases."""

    def __init__(self, folder, user):
        self.folder, self.user, self.port, self._numbers = folder, user, free_port(), count()

    def run(self, program, *arguments):
        # Debian keeps the server's programs off the PATH.
        debian = sorted(Path("/usr/lib/postgresql").glob("*/bin"), key=lambda each: int(re.sub(r"\D", "", str(each))))
        found = shutil.which(program, path=os.pathsep.join([*map(str, debian[-1:]), os.environ["PATH"]]))
        assert found, "The hosting tests need PostgreSQL."
        subprocess.run([found, *arguments], user=self.user, cwd=self.folder, check=True, stdout=subprocess.DEVNULL)

    def start(self):
        options = f"-h 127.0.0.1 -p {self.port} -k '' -c fsync=off"
        self.run("pg_ctl", "-D", "data", "-l", "log", "-o", options, "-w", "start")

    def stop(self):
        self.run("pg_ctl", "-D", "data", "-m", "immediate", "-w", "stop")

    def new_database(self, *, migrated=False):
        """Return the address of a new database, which is empty or has the app's tables."""
        name = f"test{next(self._numbers)}"
        template = self._migrated if migrated else "template1"
        with create_engine(self._address("postgres", "postgresql+psycopg"), poolclass=NullPool).connect() as connection:
            connection.execution_options(isolation_level="AUTOCOMMIT")
            connection.exec_driver_sql(f"CREATE DATABASE {name} TEMPLATE {template}")
        return self._address(name)

    @cached_property
    def _migrated(self):
        with closing(Database(self.new_database())) as database:
            migrate(database)
            return database.engine.url.database

    def _address(self, name, scheme="postgresql"):
        return f"{scheme}://companion@127.0.0.1:{self.port}/{name}"


@contextmanager
def running_postgres():
    """Yield a new, running `Postgres`, and delete its files afterwards."""
    with TemporaryDirectory() as folder:
        # PostgreSQL refuses to run as root.
        server = Postgres(folder, "postgres" if os.geteuid() == 0 else None)
        if server.user:
            shutil.chown(folder, server.user)
        server.run("initdb", "-D", "data", "-U", "companion", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync")
        server.start()
        try:
            yield server
        finally:
            server.stop()
