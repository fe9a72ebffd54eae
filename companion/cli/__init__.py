"""The command line. Each module here lists its commands in `COMMANDS`."""

import click

from companion.discovery import modules_of


@click.group()
def main() -> None:
    """Scorekeeper, referee and rulebook for Scopa and Scala 40."""


for _module in modules_of(__name__):
    for _command in getattr(_module, "COMMANDS", ()):
        main.add_command(_command)
