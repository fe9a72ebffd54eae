"""Tying the phone to a circle on a server. `static/phone/sync.js` carries the exchanges, and decides nothing."""

import json
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlsplit

from flask import Response, flash, jsonify, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from sqlmodel import col, delete, update

from companion.rules.problems import Impossible
from companion.store.circles import circle_name
from companion.store.contents import Contents, contents, erase_circle
from companion.store.saved import SavedGame
from companion.store.stored import players_of, saved_games
from companion.store.tables import TieRow
from companion.transfer.sync.holdings import holdings
from companion.transfer.sync.ties import (
    TieProblem,
    Trouble,
    Unsent,
    known_to,
    link_digest,
    read_link,
    settle_other_circle,
    tie_circle,
    ties_of,
    unsent,
)
from companion.web import keyring
from companion.web.access import open_circle
from companion.web.context import database
from companion.web.languages import N_, _, ngettext
from companion.web.phone.pages import circle_labels
from companion.web.routes import API_PREFIX
from companion.web.wording.problems import explain, word_problems

_MOST_LISTED = 5
_NEW = "new"

word_problems(
    {
        TieProblem.NOT_A_LINK: N_(
            "This is not a circle’s link. On the server, open the circle, tap “Show the link” and copy all of it."
        ),
        TieProblem.PLAIN_HTTP: N_(
            "This link starts with http://, and browsers let this app reach only https:// addresses. "
            "For a computer at home, send a copy from here and import it there."
        ),
        TieProblem.TIED_ALREADY: N_(
            "Another circle on this phone is tied to this link already. "
            "To add these games, import a copy of them there."
        ),
    }
)
_TROUBLES = {
    Trouble.LINK_REFUSED: N_(
        "%(server)s no longer accepts this link: it has been replaced, or its circle has been deleted. "
        "Every game is still on this phone, and you can play on. To sync again, paste a new link below."
    ),
    Trouble.LINK_UNKNOWN: N_(
        "%(server)s does not accept this link. It may be an old one, or a game’s link and not the circle’s. "
        "Nothing has been sent. Paste the circle’s link below."
    ),
    Trouble.NOT_UNDERSTOOD: N_("%(server)s did not answer as this app does. Check the link, or update the server."),
    Trouble.REFUSED: N_("Syncing with %(server)s has stopped. %(why)s"),
}


@dataclass(frozen=True)
class Standing:
    tie: TieRow
    unsent: Unsent

    @property
    def server(self) -> str:
        return urlsplit(self.tie.address).netloc

    @property
    def trouble(self) -> str | None:
        words = self.tie.trouble and _TROUBLES.get(Trouble(self.tie.trouble))
        return words and _(words) % {"server": self.server, "why": self.tie.why}

    @property
    def other_circle(self) -> Any:
        """How the circle that a person is asked about introduced itself."""
        return json.loads(self.tie.why) if self.tie.trouble == Trouble.OTHER_CIRCLE else None

    @property
    def own_circle(self) -> tuple[str | None, Contents]:
        with database().reading() as session:
            return circle_name(session, self.tie.circle_id), contents(session, self.tie.circle_id)

    @property
    def digest(self) -> str:
        return link_digest(self.tie)

    @property
    def line(self) -> str:
        games, changes = len(self.unsent.games), self.unsent.changes
        if self.tie.trouble:
            return _("Not syncing with %(server)s", server=self.server)
        if known_to(self.tie) is None:
            return _("%(server)s has not answered yet", server=self.server)
        if games:
            return ngettext("%(num)s game is still to be sent", "%(num)s games are still to be sent", games)
        if awaited := self.unsent.awaited:
            return ngettext("%(num)s game is still to be synced", "%(num)s games are still to be synced", awaited)
        if changes:
            return ngettext("%(num)s change is still to be sent", "%(num)s changes are still to be sent", changes)
        return _("Everything is sent to %(server)s", server=self.server)

    @property
    def flag(self) -> str:
        """For the top of a sheet, when the server is out of reach or has refused."""
        if self.tie.trouble:
            return _("Not syncing")
        return _("Not sent yet") if self.unsent.games else ""

    @property
    def needs_a_link(self) -> bool:
        return self.tie.trouble in (Trouble.LINK_REFUSED, Trouble.LINK_UNKNOWN)

    @property
    def latest(self) -> list[SavedGame]:
        return list(saved_games(database(), self.tie.circle_id, self.unsent.games[:_MOST_LISTED]))


def _ties() -> list[TieRow]:
    with database().reading() as session:
        return ties_of(session, [link.circle_id for link in keyring.circles()])


def _standings() -> list[Standing]:
    return [Standing(tie, unsent(database(), tie)) for tie in _ties()]


def show() -> ResponseReturnValue:
    problem, unchosen = None, False
    if request.method == "POST":
        try:
            address, key = read_link(request.form.get("link", ""))
            if chosen := request.form.get("circle"):
                circle_id = None if chosen == _NEW else open_circle(chosen).circle_id
                with database().writing() as session:
                    link = tie_circle(session, circle_id, address, key)
                keyring.keep(link)
                return redirect(url_for("phone.tie"), 303)
            problem, unchosen = _("Choose what happens to the games on this phone."), True
        except Impossible as refusal:
            problem = explain(refusal)
    standings = _standings()
    tied = {each.tie.circle_id for each in standings}
    with database().reading() as session:
        names = circle_labels(session)
        untied = [each for each in names if each not in tied and contents(session, each).games]
    page = render_template(
        "phone/tie.html", standings=standings, names=names, untied=untied, problem=problem, unchosen=unchosen, new=_NEW
    )
    return page, 422 if problem else 200


def other_circle(circle_id: str) -> ResponseReturnValue:
    opened = open_circle(circle_id).circle_id
    with database().writing() as session:
        settle_other_circle(session, opened, request.form.get("about", ""), join="join" in request.form)
    return redirect(url_for("phone.tie"), 303)


def untie(circle_id: str) -> ResponseReturnValue:
    if any(tie.circle_id == circle_id for tie in _ties()):
        with database().writing() as session:
            session.exec(delete(TieRow).where(col(TieRow.circle_id) == circle_id))
            is_unused = not players_of(session, circle_id)
        # Made for a link that led nowhere, it would stand in front of the circle that has the games.
        if is_unused and not holdings(database(), circle_id):
            erase_circle(database(), circle_id)
        flash(_("Untied. The games stay on this phone, and those that were sent stay on the server."))
    return redirect(url_for("phone.tie"), 303)


def offers() -> Response:
    """What to send, and where. A tie in trouble waits until a person asks to try again."""
    standings, requests = _standings(), []
    for tie in (each.tie for each in standings if not each.tie.trouble or "again" in request.args):
        from companion.transfer.sync.exchange import offer

        requests.append(
            {
                "circle": tie.circle_id,
                "url": f"{tie.address}{API_PREFIX}/sync",
                "key": tie.key,
                "body": offer(database(), tie.circle_id, known_to(tie)).model_dump_json(),
                "reply": url_for("phone.replied", circle_id=tie.circle_id, link=link_digest(tie)),
            }
        )
    ties = {
        each.tie.circle_id: {"line": each.line, "flag": each.flag, "stopped": bool(each.tie.trouble)}
        for each in standings
    }
    return jsonify(requests=requests, ties=ties)


def replied(circle_id: str) -> Response:
    """Takes the server's answer as it came, and says whether anything has changed, so that another may follow."""
    from pydantic import ValidationError

    from companion.transfer.sync.exchange import Reply, take

    status = request.args.get("status", 0, int)
    # The tie may have been ended or replaced while the request was on its way.
    sent_to = circle_id, request.args.get("link")
    tie = next((each for each in _ties() if (each.circle_id, link_digest(each)) == sent_to), None)
    if tie is None or status == 429 or status >= 500:
        return jsonify(more=False, failed=tie is not None)
    known, held = known_to(tie), holdings(database(), circle_id)
    now_known, trouble, why, id_there = known, None, "", tie.id_there
    if status != 200:
        error = body.get("error") if isinstance(body := request.get_json(force=True, silent=True), dict) else None
        why = str(error.get("message", ""))[:400] if isinstance(error, dict) and status in (413, 422) else ""
        shut_out = Trouble.LINK_UNKNOWN if known is None else Trouble.LINK_REFUSED
        trouble = shut_out if status == 401 else Trouble.REFUSED if why else Trouble.NOT_UNDERSTOOD
    else:
        try:
            reply = Reply.model_validate_json(request.get_data())
            if tie.former_link and not reply.circle:
                trouble = Trouble.NOT_UNDERSTOOD
            elif tie.former_link and reply.circle and reply.circle.id != tie.id_there:
                trouble, why = Trouble.OTHER_CIRCLE, reply.circle.model_dump_json()
            else:
                now_known = take(database(), circle_id, known, reply)
                id_there = reply.circle.id if reply.circle else id_there
        except ValidationError:
            trouble = Trouble.NOT_UNDERSTOOD
        except Impossible as problem:
            trouble, why = Trouble.REFUSED, explain(problem)
    if (now_known, trouble, why) != (known, tie.trouble, tie.why):
        noting = update(TieRow).values(trouble=trouble and trouble.value, why=why)
        if now_known is not None:
            noting = noting.values(known=" ".join(sorted(now_known)), id_there=id_there, former_link=None)
        with database().writing() as session:
            session.exec(noting.where(col(TieRow.circle_id) == circle_id))
    has_changed = (now_known, holdings(database(), circle_id), trouble) != (known, held, tie.trouble)
    return jsonify(more=has_changed, failed=False)
