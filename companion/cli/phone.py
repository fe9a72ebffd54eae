"""`companion phone`, which builds the app that runs in a phone with no server."""

from pathlib import Path

import click

from companion.phone.build.pins import CannotBuild
from companion.phone.build.site import build_site


@click.command()
@click.argument("dir", type=click.Path(file_okay=False, path_type=Path))
def phone(**given: Path) -> None:
    """Write the whole app as a static site, which a phone keeps and runs offline."""
    folder = given["dir"]
    try:
        size = build_site(folder, say=click.echo)
    except CannotBuild as error:
        raise click.ClickException(str(error)) from error
    except OSError as error:
        raise click.ClickException(f"{error.filename or folder} cannot be written ({error.strerror}).") from error
    click.echo(f"The site is in {folder}. Put it on any HTTPS file host: a first visit fetches {size / 1e6:.1f} MB.")
