"""The pages that import an export file, into a circle that the phone holds or as a new circle."""

from flask import render_template, request
from flask.typing import ResponseReturnValue

from companion.actions.deleted_circles import erase_circle
from companion.rules.problems import Impossible
from companion.store.circles.circles import unused_home
from companion.transfer.archive.importing import ExportImport, circle_with
from companion.transfer.archive.unpacking import Archive, open_archive
from companion.transfer.limits import LARGEST_SHEET
from companion.transfer.spreadsheet.cells import as_cells, is_spreadsheet
from companion.web.shared import keyring
from companion.web.shared.context import database
from companion.web.shared.languages import _
from companion.web.shared.rates import NEW_CIRCLES
from companion.web.shared.repeats import own_circle
from companion.web.shared.wording.problems import explain
from companion.web.transfer.blueprint import bp
from companion.web.transfer.paper import Typed, sheet_page
from companion.web.transfer.progress import show_progress
from companion.web.transfer.unrelated import carried_file, question_about


@bp.route("/circles/<circle_id>/data/import", methods=["GET", "POST"])
def into_circle(circle_id: str) -> ResponseReturnValue:
    """The form that imports an export into this circle."""
    if request.method != "POST":
        return _form(circle_id)
    try:
        file = _upload()
        return _into(circle_id, open_archive(file), file)
    except Impossible as problem:
        return _as_sheet(circle_id) or _form(circle_id, problem)


@bp.route("/import", methods=["GET", "POST"])
def elsewhere() -> ResponseReturnValue:
    """The form that imports an export when no circle is named.

    Unless `apart` asks for a new circle, the file goes into the phone's circle that has its games, or else into the
    server's own unused circle. Failing both, it becomes a new circle.
    """
    if request.method != "POST":
        return _form(None)
    try:
        archive = open_archive(file := _upload())
        if "apart" in request.values:
            return _as_new_circle(archive)
        with database().reading() as session:
            held = [link.circle_id for link in keyring.circles()]
            # A new server's QR code opens its own unused circle, so that is where the imported games belong.
            known = circle_with(session, archive, held) or unused_home(session, held)
        return _into(known, archive, file) if known else _as_new_circle(archive)
    except Impossible as problem:
        return _as_sheet(None) or _form(None, problem)


def _into(circle_id: str, archive: Archive, file: bytes) -> ResponseReturnValue:
    """Import into an existing circle, asking first if the file seems unrelated to it."""
    question = question_about(circle_id, archive, file)
    return question or show_progress(ExportImport(database(), circle_id, archive), circle_id)


def _as_new_circle(archive: Archive) -> ResponseReturnValue:
    """Create a circle and import into it. If the file is refused, the circle is erased again."""
    NEW_CIRCLES.spend()
    with database().writing() as session:
        link = own_circle(session, [game.text for game in archive.games[:1]])
    job = ExportImport(database(), link.circle_id, archive)
    page = show_progress(job, link.circle_id, if_refused=lambda: erase_circle(database(), link.circle_id), is_new=True)
    keyring.keep(link)
    return page


def _as_sheet(circle_id: str | None) -> ResponseReturnValue | None:
    """If the upload is a spreadsheet and not an export, show the paper sheet's page with the cells in its box."""
    if not (file := request.files.get("file")):
        return None
    file.seek(0)
    if not is_spreadsheet(data := file.read(LARGEST_SHEET + 1)):
        return None
    if circle_id is None and len(held := keyring.circles()) == 1:
        circle_id = held[0].circle_id
    elif circle_id is None:
        NEW_CIRCLES.spend()
        with database().writing() as session:
            link = own_circle(session, "sheet")
        keyring.keep(link)
        circle_id = link.circle_id
    notice = _("That file is a spreadsheet, so it comes in here. Choose its game, and see the preview.")
    return sheet_page(circle_id, Typed(as_cells(data)), notice=notice)


def _upload() -> bytes:
    """Return the file that was uploaded, or that came back in the form of `question_about`."""
    if "carried" in request.form:
        return carried_file()
    file = request.files.get("file")
    return file.read() if file else b""


def _form(circle_id: str | None, problem: Impossible | None = None) -> ResponseReturnValue:
    page = render_template("transfer/import.html", circle_id=circle_id, problem=problem and explain(problem))
    return page, 422 if problem else 200
