"""`companion serve`, which runs the app and tells the user where phones can find it."""

import errno
import socket
import sys
from pathlib import Path

import click
import segno
from babel.lists import format_list
from flask import Flask

from companion.cli.http_server import run_server
from companion.cli.network import addresses_for
from companion.cli.options import data_dir_option, plain_failures
from companion.rules.games import GAMES
from companion.settings import Settings
from companion.store.circles.circles import home_circle
from companion.web import create_app
from companion.web.shared.addresses import link_path


@click.command()
@click.option("--host", default="0.0.0.0", show_default=True, help="The address to listen on.")
@click.option("--port", default=8040, show_default=True, type=click.IntRange(0, 65535))
@data_dir_option
def serve(host: str, port: int, data_dir: Path | None) -> None:
    """Run the app for the phones on this network."""
    with _listen(host, port) as listener:
        with plain_failures():
            settings = Settings.from_environment(data_dir)
            public = settings.public_url
            addresses = [public] if public else addresses_for(host, listener.getsockname()[1])
            app = create_app(settings)
            app.config["PHONE_ADDRESS"] = addresses[0]
            _announce(app, addresses, settings)
        app.extensions["housekeeper"].start()
        run_server(app, listener)


def _listen(host: str, port: int) -> socket.socket:
    """Take the port before anything else is done, so that a second start fails without touching the database."""
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise click.ClickException(
                f"Port {port} is taken. Is the app already running? If not, choose another with --port."
            ) from error
        raise click.ClickException(f"Cannot listen on {host}, port {port}: {error.strerror}.") from error


def _announce(app: Flask, addresses: list[str], settings: Settings) -> None:
    """Print the server's address and, on a terminal, the QR code that opens the home circle."""
    click.echo(f"{format_list([game.title for game in GAMES.values()], locale='en_GB')}, at {addresses[0]}")
    if addresses[1:]:
        click.echo(f"If a phone cannot reach that, try {' or '.join(addresses[1:])}")
    # The link opens every game of the home circle, so it is never written where a log could keep it.
    if sys.stdout.isatty():
        with app.extensions["database"].writing() as session:
            link = addresses[0] + link_path(home_circle(session))
        click.echo(f"Scan this with a phone{'' if settings.public_url else ' on the same Wi-Fi'}:")
        segno.make(link, error="l").terminal(compact=True, border=2)
        click.echo(link)
    else:
        click.echo("The QR code is secret, so it is shown only on a terminal. `companion circles` lists the links.")
    click.echo(f"Games are kept in {'the database' if settings.database_url else settings.data_dir}.")
    click.echo("Keep this computer awake while you play. Ctrl+C stops the app.")
