"""The `companion` command and its subcommands."""

import click

from companion.cli import data, phone, serve


@click.group(commands=[serve.serve, phone.phone, *data.COMMANDS])
def main() -> None:
    """Scorekeeper, referee and rulebook for card games."""
