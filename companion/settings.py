"""Reads the app's settings from the `COMPANION_*` environment variables. docs/hosting.md lists them."""

import os
import re
import tempfile
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from sqlalchemy import URL

from companion.secret_file import secret_in

_PACKAGE = Path(__file__).resolve().parent
#: A wheel holds `templates/` and `static/` inside the package; a checkout has them beside it.
INSTALLED = (_PACKAGE / "templates").is_dir()
ROOT = _PACKAGE if INSTALLED else _PACKAGE.parent
MEGABYTE = 10**6


class UnusableSetting(Exception):
    """A setting has a value that cannot be used. The message is for whoever runs the server."""


@dataclass(frozen=True)
class Settings:
    data_dir: Path
    database_url: str | None = None
    secret_key: str | None = None
    #: What links and QR codes begin with, where that is not the address that a request came to.
    public_url: str | None = None
    #: How many reverse proxies stand in front. Their forwarded headers are trusted, and nobody else's.
    proxies: int = 0
    rate_limit: bool = True
    #: The most that one circle may hold.
    circle_megabytes: int = 500
    #: The size at which the database counts as nearly full, for a server that cannot see the database's disk.
    database_megabytes: int | None = None

    @classmethod
    def from_environment(cls, data_dir: Path | None = None, environ: Mapping[str, str] = os.environ) -> "Settings":
        """Read and check the settings. A `data_dir` given here overrides `COMPANION_DATA_DIR`."""

        def checked(name: str, pattern: str, wanted: str) -> str:
            value = environ.get(name, "").strip()
            if value and not re.fullmatch(pattern, value):
                raise UnusableSetting(f"{name} is {value!r}, but must be {wanted}.")
            return value

        def megabytes(name: str) -> int:
            return int(checked(name, "[1-9][0-9]{0,8}", "a whole number of megabytes") or 0)

        address = checked("COMPANION_PUBLIC_URL", r"https?://[^/?#@\s]+/?", "like https://cards.example.org, no path")
        return cls(
            data_dir=Path(data_dir or environ.get("COMPANION_DATA_DIR") or _default_folder()).expanduser().resolve(),
            database_url=environ.get("COMPANION_DATABASE_URL") or None,
            secret_key=environ.get("COMPANION_SECRET_KEY") or None,
            public_url=address.rstrip("/") or None,
            proxies=int(checked("COMPANION_PROXIES", "[0-9]", "the number of proxies in front, usually 1") or 0),
            rate_limit=checked("COMPANION_RATE_LIMIT", "on|off", "on or off") != "off",
            circle_megabytes=megabytes("COMPANION_CIRCLE_MEGABYTES") or cls.circle_megabytes,
            database_megabytes=megabytes("COMPANION_DATABASE_MEGABYTES") or None,
        )

    @property
    def sqlite(self) -> URL:
        """The address of the SQLite file in the data folder, even if another database is in use."""
        return URL.create("sqlite", database=str(self.data_dir / "companion.db"))

    @property
    def database(self) -> str | URL:
        """The address of the database in use."""
        return self.database_url or self.sqlite

    def prepare_folder(self) -> None:
        """Make the data folder if it is missing, and raise `UnusableSetting` if it cannot be written."""
        try:
            self.data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=self.data_dir).close()
        except OSError as error:
            raise UnusableSetting(
                f"The data folder {self.data_dir} cannot be written ({error.strerror}). Choose another with --data-dir."
            ) from error

    def secret(self) -> str:
        """Return the key that signs forms: `COMPANION_SECRET_KEY`, or else one made at the first start."""
        return self.secret_key or secret_in(self.data_dir / "secret_key")


def _default_folder() -> Path:
    if not INSTALLED:
        return ROOT / "instance"
    # The phone imports this module too, and its build leaves platformdirs out.
    from platformdirs import user_data_path

    return user_data_path("card-companion", appauthor=False)
