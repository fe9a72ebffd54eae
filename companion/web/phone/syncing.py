"""The phone's half of syncing. `static/phone/sync.js` carries these requests to the server, and decides nothing."""

from http import HTTPStatus

from flask import Response, current_app, jsonify, request, url_for
from pydantic import BaseModel, ValidationError
from sqlmodel import col, update

from companion.rules.problems import Impossible
from companion.store.database.tables import TieRow
from companion.transfer.sync.exchange import Offer, Reply, fetching, now_known, sending, take
from companion.transfer.sync.holdings import Item, holdings, subject_of
from companion.transfer.sync.steps import (
    NO_REASON,
    Direction,
    SyncProgress,
    SyncStep,
    blamed,
    directions_due,
    items_due,
    sent_first,
)
from companion.transfer.sync.ties import Introduced, Trouble, known_to, link_digest
from companion.web.api.operation import API_PREFIX
from companion.web.phone.blueprint import bp
from companion.web.phone.pages import sync_stamp
from companion.web.phone.standing import held_ties, server_of, standings
from companion.web.shared.context import database
from companion.web.shared.languages import _, ngettext
from companion.web.shared.wording.problems import explain

#: A server's message is shown on the page, so it is cut to this many characters.
_LONGEST_REASON = 400


class _Error(BaseModel):
    code: str = ""
    message: str
    field: str | None = None


class _ErrorBody(BaseModel):
    """The body of an error from the server's API."""

    error: _Error


def start_afresh() -> None:
    """Forget what was refused, so that all of it is tried again at once."""
    current_app.extensions.pop("sync_progress", None)


def _progress(tie: TieRow) -> SyncProgress:
    """What syncing has tried and been refused for this tie. It is not stored, so a launch tries everything again."""
    by_link: dict[str, SyncProgress] = current_app.extensions.setdefault("sync_progress", {})
    return by_link.setdefault(link_digest(tie), SyncProgress())


@bp.post("/phone/tie/status")
def status() -> Response:
    """Tell the script how each tie stands, and the addresses of the steps that are due."""
    if "again" in request.args:
        start_afresh()
    ties = {
        each.tie.circle_id: {
            "line": each.line,
            "flag": each.flag,
            "stopped": bool(each.tie.trouble),
            "steps": [
                url_for("phone.offer", link=link_digest(each.tie), direction=direction)
                for direction in directions_due(database(), each.tie, _progress(each.tie))
            ],
        }
        for each in standings()
    }
    return jsonify(ties=ties, stamp=sync_stamp())


def _tie_by(link: str) -> TieRow | None:
    """The tie whose link has this digest, or None if it was ended or given another link during the step."""
    return next((tie for tie in held_ties() if link_digest(tie) == link), None)


@bp.post("/phone/tie/<link>/<any(send, fetch):direction>")
def offer(link: str, direction: str) -> Response:
    """Tell the script what request to make of the server, and where to bring the server's answer."""
    if (tie := _tie_by(link)) is None:
        return jsonify(None)
    way = Direction(direction)
    known, step = known_to(tie), _progress(tie).steps[way]
    items = items_due(database(), tie, way, _progress(tie))
    if known is None:
        offered = Offer()
    elif way is Direction.SEND:
        offered = sending(database(), tie.circle_id, known, sent_first(database(), tie, items))
    else:
        offered = fetching(known, items)
    step.file = offered.file
    reply = url_for("phone.replied", link=link, direction=direction)
    return jsonify(url=f"{tie.address}{API_PREFIX}/sync", key=tie.key, body=offered.model_dump_json(), reply=reply)


@bp.post("/phone/tie/<link>/<any(send, fetch):direction>/reply")
def replied(link: str, direction: str) -> Response:
    """Act on the server's answer, and tell the script whether the server was reached and whether anything changed."""
    if (tie := _tie_by(link)) is None:
        return jsonify(reached=True, changed=True)
    step, answered = _progress(tie).steps[Direction(direction)], request.args.get("status", 0, int)
    held, set_aside = holdings(database(), tie.circle_id), len(step.set_aside)
    step.refusal = None
    if answered == 200:
        news = _take_reply(tie, step)
    elif answered == 401:
        step.rest()
        news = {"trouble": Trouble.LINK_UNKNOWN if known_to(tie) is None else Trouble.LINK_REFUSED, "why": ""}
    else:
        error = _error_in_body()
        will_pass = answered == 429 or (answered >= 500 and answered != HTTPStatus.INSUFFICIENT_STORAGE)
        if will_pass and not error:
            # A proxy has answered, because the app behind it is down.
            return jsonify(reached=False)
        if will_pass and held == known_to(tie):
            # Nothing is held back, and a busy server says nothing about how the two stand.
            return jsonify(reached=True, changed=False)
        _note_refusal(tie, step, error, will_pass=will_pass)
        news = _troubles(tie, known_to(tie))
    news = {name: value for name, value in news.items() if value != getattr(tie, name)}
    if news:
        with database().writing() as session:
            session.exec(update(TieRow).where(col(TieRow.circle_id) == tie.circle_id).values(news))
    has_changed = bool(news) or len(step.set_aside) > set_aside or holdings(database(), tie.circle_id) != held
    return jsonify(reached=True, changed=has_changed)


def _take_reply(tie: TieRow, step: SyncStep) -> dict[str, str | None]:
    """Merge a reply, or keep it to ask a person about if the link is new. Return the tie's new values."""
    known = known_to(tie)
    try:
        reply = Reply.model_validate_json(request.get_data())
    except ValidationError:
        step.refuse(NO_REASON)
        return _troubles(tie, known)
    if known is None:
        if reply.circle is None:
            step.refuse(NO_REASON)
            return _troubles(tie, known)
        step.rest()
        theirs = Introduced(**reply.circle.model_dump(), items=sorted(now_known(frozenset(), reply)))
        return {"trouble": Trouble.ASKING, "why": theirs.model_dump_json()}
    known = _progress(tie).heard = now_known(known, reply)
    try:
        take(database(), tie.circle_id, reply)
    except Impossible as problem:
        why = _("This phone cannot take what %(server)s sent: %(why)s", server=server_of(tie), why=explain(problem))
        step.refuse(why, blamed(reply.file, problem.code.value, problem.field))
    return {"known": " ".join(sorted(known)), **_troubles(tie, known)}


def _error_in_body() -> _Error | None:
    try:
        return _ErrorBody.model_validate_json(request.get_data()).error
    except ValidationError:
        return None


def _note_refusal(tie: TieRow, step: SyncStep, error: _Error | None, *, will_pass: bool) -> None:
    """Record why the server refused a step. `will_pass` means that the server is only busy."""
    if error is None:
        step.refuse(NO_REASON)
        return
    why = _("%(server)s says: %(why)s", server=server_of(tie), why=error.message[:_LONGEST_REASON])
    if will_pass:
        step.put_off(why)
    else:
        step.refuse(why, blamed(step.file, error.code, error.field or ""))


def _troubles(tie: TieRow, known: frozenset[Item] | None) -> dict[str, str | None]:
    """The tie's `trouble` and `why`, from the refusals of both directions that still hold something back."""
    steps, held = _progress(tie).steps, holdings(database(), tie.circle_id)
    if known is not None and held <= known:
        steps[Direction.SEND] = SyncStep()
    refusals = [step.refusal for step in steps.values() if step.refusal is not None]
    differing = set(map(subject_of, held ^ (known or frozenset())))
    set_aside = {subject: why for step in steps.values() for subject, why in step.set_aside.items()}
    reasons = [why for subject, why in set_aside.items() if subject in differing]
    told = list(dict.fromkeys(filter(None, refusals)))
    if reasons:
        left_out = ngettext(
            "%(num)s game or change is left out, and the rest goes on syncing.",
            "%(num)s games or changes are left out, and the rest goes on syncing.",
            len(reasons),
        )
        told += [left_out, reasons[0]]
    if told:
        return {"trouble": Trouble.REFUSED, "why": " ".join(told)}
    return {"trouble": Trouble.NOT_UNDERSTOOD if refusals else None, "why": ""}
