"""Importing an export, into a circle that the phone holds or as a new one."""

from flask import render_template, request
from flask.typing import ResponseReturnValue

from companion.rules.problems import Impossible
from companion.store.circles import create_circle
from companion.store.transfer.archive import Archive, open_archive
from companion.store.transfer.circles import delete_circle
from companion.store.transfer.importing import ExportImport, circle_with
from companion.web import keyring
from companion.web.context import database
from companion.web.pages.transfer.progress import show_progress
from companion.web.rates import NEW_CIRCLES
from companion.web.wording.problems import explain


def into_circle(circle_id: str) -> ResponseReturnValue:
    if request.method != "POST":
        return _form(circle_id)
    try:
        return show_progress(ExportImport(database(), circle_id, _upload()), circle_id)
    except Impossible as problem:
        return _form(circle_id, problem)


def elsewhere() -> ResponseReturnValue:
    if request.method != "POST":
        return _form(None)
    try:
        archive = _upload()
        # Sending the form again must not leave the phone with two circles of the same games.
        with database().reading() as session:
            known = circle_with(session, archive, [link.circle_id for link in keyring.circles()])
        return show_progress(ExportImport(database(), known, archive), known) if known else _as_new_circle(archive)
    except Impossible as problem:
        return _form(None, problem)


def _as_new_circle(archive: Archive) -> ResponseReturnValue:
    NEW_CIRCLES.spend()
    with database().writing() as session:
        link = create_circle(session)
    job = ExportImport(database(), link.circle_id, archive)
    page = show_progress(job, link.circle_id, if_refused=lambda: delete_circle(database(), link.circle_id))
    keyring.keep(link)
    return page


def _upload() -> Archive:
    file = request.files.get("file")
    return open_archive(file.read() if file else b"")


def _form(circle_id: str | None, problem: Impossible | None = None) -> ResponseReturnValue:
    page = render_template("transfer/import.html", circle_id=circle_id, problem=problem and explain(problem))
    return page, 422 if problem else 200
