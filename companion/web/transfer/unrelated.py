"""Asks before importing an export into a circle that has none of its games, since it may be the wrong file."""

import json
import zlib
from base64 import b64decode, b64encode

from flask import Response, request

from companion.rules.problems import Impossible
from companion.store.circles.circles import circle_name
from companion.store.database.ids import short_hash
from companion.store.records.contents import contents
from companion.transfer.archive.importing import circle_with
from companion.transfer.archive.preview import ExportPreview
from companion.transfer.archive.unpacking import Archive
from companion.transfer.limits import LARGEST_EXPORT
from companion.transfer.problems import ExportProblem
from companion.web.circles.names import held_circles
from companion.web.shared.context import database
from companion.web.shared.rates import admit_import
from companion.web.transfer.progress import show_progress


def question_about(circle_id: str, archive: Archive, file: bytes) -> Response | None:
    """Return the page that says what the file would change, or None if there is nothing to ask.

    The page's form carries the file, so that the server keeps nothing and the person need not choose it again.
    """
    with database().reading() as session:
        name, held = circle_name(session, circle_id), contents(session, circle_id)
        if not (name or held.players or held.games) or circle_with(session, archive, [circle_id]):
            return None
        # An answer holds only while the circle's name and players are the same as when the question was asked.
        asked_about = short_hash(json.dumps([circle_id, name, held.players]))
        if request.form.get("asked_about") == asked_about:
            return None
        others = held_circles(session)
        its_own = others.get(circle_with(session, archive, list(others)) or "")
    return show_progress(
        ExportPreview(database(), circle_id, archive),
        circle_id,
        template="transfer/unrelated.html",
        name=name,
        archive=archive,
        its_own=its_own,
        players=[player.name for player in archive.players.values() if not player.merged_into],
        asked_about=asked_about,
        carried=b64encode(zlib.compress(file)).decode(),
    )


def carried_file() -> bytes:
    """Unpack the file that came back in the question's form."""
    try:
        file = zlib.decompressobj().decompress(b64decode(request.form["carried"]), LARGEST_EXPORT)
    except (ValueError, zlib.error) as error:
        raise Impossible(ExportProblem.NOT_AN_EXPORT, "file") from error
    # The request was admitted by its packed size, but the work goes by the file's own.
    admit_import(len(file))
    return file
