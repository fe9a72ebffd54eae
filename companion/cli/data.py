"""The commands that work on the database: backup, restore, circles, demo, import, move and rebuild."""

import signal
from collections.abc import Iterator
from contextlib import closing, contextmanager
from hashlib import sha256
from pathlib import Path

import click

from companion.actions.deleted_circles import deleted_circles, erase_circle
from companion.actions.rebuild import rebuild_summaries
from companion.actions.upgrading import upgrade
from companion.cli.network import addresses_for
from companion.cli.options import data_dir_option, plain_failures
from companion.demo import fill_with_demo
from companion.hosting import restore as restoring
from companion.hosting.backup import back_up, check_exists
from companion.hosting.move import move
from companion.rules.problems import Impossible
from companion.settings import Settings
from companion.store.circles.circles import circle_once, create_circle
from companion.store.circles.links import Link, Role, link_for
from companion.store.database.connections import Database
from companion.store.database.ids import new_key, short_hash
from companion.store.database.migrate import migrate
from companion.store.database.tables import CircleRow
from companion.store.records.contents import circles_with_keys, contents
from companion.transfer.archive.importing import ExportImport
from companion.transfer.archive.unpacking import open_archive
from companion.web.shared.addresses import link_path
from companion.web.shared.wording.problems import explain

#: `companion circles` names this many players of a circle, to keep each on one line.
_MOST_NAMES = 8

address_option = click.option(
    "--address",
    metavar="URL",
    envvar="COMPANION_PUBLIC_URL",
    help="Where phones reach the server. Default: COMPANION_PUBLIC_URL, else this computer, port 8040.",
)


@contextmanager
def _tidy_when_stopped() -> Iterator[None]:
    """Treat SIGTERM like Ctrl+C, so that a command stopped by `kill` or systemd leaves nothing half made."""
    before = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, before)


@contextmanager
def _database(data_dir: Path | None, *, create: bool = False) -> Iterator[Database]:
    """Open the database as it is, for the length of a command. `create` makes the data folder if it is missing."""
    with plain_failures(), _tidy_when_stopped():
        settings = Settings.from_environment(data_dir)
        if create:
            settings.prepare_folder()
        with closing(Database(settings.database)) as database:
            yield database


@contextmanager
def _upgraded_database(data_dir: Path | None, *, create: bool = False) -> Iterator[Database]:
    """Open the database and upgrade it to this release's format.

    A missing database is an error unless `create` is set, so that a mistyped folder does not get an empty one.
    """
    with _database(data_dir, create=create) as database:
        if not create:
            check_exists(database)
        upgrade(database)
        yield database


def _url(link: Link, address: str | None) -> str:
    return (address or addresses_for("0.0.0.0", 8040)[0]).rstrip("/") + link_path(link)


@click.command()
@click.argument("to", required=False, type=click.Path(path_type=Path))
@data_dir_option
def backup(to: Path | None, data_dir: Path | None) -> None:
    """Copy the database, even while the server runs.

    TO is a new file or a folder; by default, backups/ beside the database. The copy holds every secret link.
    """
    with _database(data_dir) as database:
        click.echo(back_up(database, to))


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@data_dir_option
def restore(file: Path, data_dir: Path | None) -> None:
    """Bring back a backup, keeping a copy of what it replaces. Stop the server first."""
    with _database(data_dir, create=True) as database:
        kept = restoring.restore(database, file)
    click.echo(f"Restored {file}." + (f" The database that it replaced is in {kept}" if kept else ""))


@click.command()
@address_option
@data_dir_option
def circles(address: str | None, data_dir: Path | None) -> None:
    """List the circles with their secret links. A deleted circle's link offers to bring it back."""
    with _upgraded_database(data_dir) as database, database.reading() as session:
        found = [
            (Link(key, circle.id, Role.CIRCLE), circle.name, "home circle" if circle.home else "")
            for circle, key in circles_with_keys(session)
        ]
        found += [
            (each.link, each.name, f"deleted, kept until {each.kept_until:%Y-%m-%d}")
            for each in deleted_circles(session)
        ]
        for link, name, standing in found:
            held = contents(session, link.circle_id)
            names = ", ".join(held.players[:_MOST_NAMES]) + (", ..." if held.players[_MOST_NAMES:] else "")
            facts = [
                *([standing] if standing else []),
                f"{held.games} game{'' if held.games == 1 else 's'}",
                *([f"{held.simulated} simulated"] if held.simulated else []),
                *([f"last played {held.last_played:%Y-%m-%d}"] if held.last_played else []),
            ]
            called = f"{name}: " if name else ""
            click.echo(f"{called}{names or 'No players yet'} ({', '.join(facts)})")
            click.echo(f"  {_url(link, address)}")
    if not found:
        click.echo("There are no circles yet. A phone's first game makes one.")


@click.command()
@click.option("--games", default=120, show_default=True, type=click.IntRange(1, 1_000_000))
@click.option("--seed", default=0, help="Another seed gives other games.")
@address_option
@data_dir_option
def demo(games: int, seed: int, address: str | None, data_dir: Path | None) -> None:
    """Make a circle of simulated games to look around in."""
    with _upgraded_database(data_dir, create=True) as database:
        with database.writing() as session:
            link = create_circle(session)
        with click.progressbar(length=games, label="Simulating games", show_pos=True) as bar:
            fill_with_demo(database, link.circle_id, games, seed, bar.update)
    click.echo(f"With `companion serve` running, open {_url(link, address)}")


@click.command("import")
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@address_option
@data_dir_option
def import_file(file: Path, address: str | None, data_dir: Path | None) -> None:
    """Make a circle from an export, however large the file. The same file again goes into the same circle."""
    with _upgraded_database(data_dir, create=True) as database:
        data = file.read_bytes()
        circle_id = sha256(data).hexdigest()[:16]
        with database.writing() as session:
            # A deleted circle stays as it is, in case it is brought back, and the file gets the next id in line.
            while (earlier := session.get(CircleRow, circle_id)) and earlier.deleted_at:
                circle_id = short_hash(circle_id)
            is_new = earlier is None
            link = circle_once(session, circle_id, new_key()) if is_new else link_for(session, circle_id, Role.CIRCLE)
        try:
            job = ExportImport(database, link.circle_id, open_archive(data, trusted=True))
            with click.progressbar(length=2 * job.total, label="Checking and storing games") as bar:
                for step in job.run():
                    bar.update(step.done + job.total * (step.stage == "storing") - bar.pos)
        except BaseException as error:
            # The link was never shown, so a half-imported circle could not be opened: remove it.
            if is_new:
                erase_circle(database, link.circle_id)
            if isinstance(error, Impossible):
                raise click.ClickException(f"{explain(error)} Nothing was imported.") from error
            raise
    click.echo(f"Games imported: {job.total}. With `companion serve` running, open {_url(link, address)}")


@click.command("move")
@data_dir_option
def move_to_postgres(data_dir: Path | None) -> None:
    """Copy the SQLite database into the empty one at COMPANION_DATABASE_URL. Stop the server first."""
    with _database(data_dir) as target, closing(Database(Settings.from_environment(data_dir).sqlite)) as source:
        if target.is_sqlite:
            raise click.ClickException("Set COMPANION_DATABASE_URL to the PostgreSQL database to move to.")
        check_exists(source)
        migrate(source)
        click.echo(f"Games moved: {move(source, target)}. Start the server with the same COMPANION_DATABASE_URL.")


@click.command()
@data_dir_option
def rebuild(data_dir: Path | None) -> None:
    """Work out the history and statistics again from the games."""
    with _upgraded_database(data_dir) as database:
        click.echo(f"Games rebuilt: {rebuild_summaries(database)}.")


COMMANDS = [backup, restore, circles, demo, import_file, move_to_postgres, rebuild]
