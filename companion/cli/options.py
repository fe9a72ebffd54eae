"""What the commands share: the `--data-dir` option, and plain messages in place of tracebacks."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click
from sqlalchemy.exc import ArgumentError, DBAPIError

from companion.settings import UnusableSetting
from companion.store.database.backup import UnusableDatabase

data_dir_option = click.option(
    "--data-dir",
    type=click.Path(path_type=Path),
    help="Where games are kept. Default: COMPANION_DATA_DIR, else instance/ in a checkout, else your data folder.",
)


@contextmanager
def plain_failures() -> Iterator[None]:
    """Turn a bad setting or an unusable database into a one-line error and an exit status of 1."""
    try:
        yield
    except (UnusableSetting, UnusableDatabase) as error:
        raise click.ClickException(str(error)) from error
    except DBAPIError as error:
        raise click.ClickException(f"The database cannot be used: {error.orig}") from error
    except ArgumentError as error:
        raise click.ClickException("COMPANION_DATABASE_URL is not a database address that can be used.") from error
    except ModuleNotFoundError as error:
        if error.name != "psycopg":
            raise
        raise click.ClickException('PostgreSQL needs its driver. In a clone, run: pip install ".[postgres]"') from error
