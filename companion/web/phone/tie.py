"""The page that ties the phone to a circle on a server: giving a link, agreeing to what it opens, and untying."""

from dataclasses import dataclass

from flask import flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from sqlmodel import col, delete

from companion.actions.deleted_circles import erase_circle
from companion.rules.problems import Impossible
from companion.store.circles.circles import circle_name, create_circle, name_circle
from companion.store.circles.links import Role, link_for
from companion.store.database.tables import TieRow
from companion.store.records.contents import Contents, contents
from companion.transfer.sync.choices import choices_for, games_only_here, namesakes
from companion.transfer.sync.holdings import holdings
from companion.transfer.sync.ties import (
    Introduced,
    TieProblem,
    agree,
    circle_with_link,
    drop_new_link,
    introduced,
    known_to,
    link_digest,
    read_link,
    try_link,
)
from companion.web.phone.blueprint import bp
from companion.web.phone.pages import circle_labels
from companion.web.phone.standing import held_ties, standings
from companion.web.phone.syncing import start_afresh
from companion.web.shared import keyring
from companion.web.shared.access import open_circle
from companion.web.shared.context import database
from companion.web.shared.languages import N_, _
from companion.web.shared.wording.problems import explain, word_problems

#: The choice of a circle of its own for the server's games.
_APART = "apart"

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


@dataclass(frozen=True)
class OwnCircle:
    """One of the phone's circles that could be joined with the server's."""

    id: str
    name: str
    contents: Contents
    #: Whether this circle has a link already, which the new link would replace.
    is_tied: bool
    #: How many of its games the server's circle does not have.
    only_here: int
    #: The names that both circles have. Each would become one player.
    namesakes: list[str]


@dataclass(frozen=True)
class TieQuestion:
    """Whether to sync with the circle that a new link opens, and with which of the phone's circles."""

    theirs: Introduced
    ours: list[OwnCircle]
    #: Whether `ours` already share games with the server's circle, so that keeping them apart is not offered.
    are_copies: bool

    @property
    def answers(self) -> list[str]:
        return [each.id for each in self.ours] + ([] if self.are_copies else [_APART])


@bp.route("/phone/tie", methods=["GET", "POST"])
def tie() -> ResponseReturnValue:
    """Show how each tie stands, and take a new link."""
    problem = None
    if request.method == "POST":
        try:
            _try_link(*read_link(request.form.get("link", "")), request.form.get("circle"))
            return _back()
        except Impossible as refusal:
            problem = explain(refusal)
    with database().reading() as session:
        names = circle_labels(session)
    page = render_template(
        "phone/tie.html",
        standings=standings(),
        names=names,
        problem=problem,
        question_for=_question,
        link_digest=link_digest,
        apart=_APART,
    )
    return page, 422 if problem else 200


def _try_link(address: str, key: str, circle_id: str | None) -> None:
    """Store a new link, so that the next sync asks the server which circle the link opens.

    `circle_id` names a tied circle whose link is being replaced. Otherwise the link is stored with an untied circle,
    which is made if the phone has none.
    """
    asked_for = circle_id and open_circle(circle_id).circle_id
    tied = {each.circle_id for each in held_ties()}
    untied = next((link.circle_id for link in keyring.circles() if link.circle_id not in tied), None)
    with database().writing() as session:
        has_it = circle_with_link(session, address, key)
        if has_it and asked_for and asked_for != has_it:
            # Each would fetch the other's games, and the phone would show them all twice.
            raise Impossible(TieProblem.TIED_ALREADY, "link")
        if not (waits_on := has_it or asked_for or untied):
            keyring.keep(made := create_circle(session))
            waits_on = made.circle_id
        try_link(session, waits_on, address, key)
    start_afresh()


def _question(tried: TieRow) -> TieQuestion | None:
    """What to ask about a new link, or None until the server has said which circle the link opens."""
    if (theirs := introduced(tried)) is None:
        return None
    choices = choices_for(database(), tried, theirs, [link.circle_id for link in keyring.circles()])
    tied = {each.circle_id for each in held_ties() if each.known is not None}
    ours = []
    for each in choices.circles:
        only_here = games_only_here(database(), each, theirs)
        with database().reading() as session:
            name, held = circle_name(session, each), contents(session, each)
            ours.append(OwnCircle(each, name, held, each in tied, only_here, namesakes(session, each, theirs)))
    return TieQuestion(theirs, ours, choices.are_copies)


@bp.post("/phone/tie/<link>/answer")
def answer(link: str) -> ResponseReturnValue:
    """Agree to a new link or drop it. An answer from a page that is out of date does nothing."""
    tried = next((each for each in held_ties() if link_digest(each) == link and known_to(each) is None), None)
    if tried is None:
        return _back()
    chosen, question = request.form.get("circle"), _question(tried)
    if not chosen:
        with database().writing() as session:
            drop_new_link(session, tried.circle_id)
    elif question and chosen in question.answers:
        with database().writing() as session:
            own = create_circle(session) if chosen == _APART else link_for(session, chosen, Role.CIRCLE)
            # The later name would win the merge, and a phone that joins must not rename everybody else's circle.
            if question.theirs.name and circle_name(session, own.circle_id):
                name_circle(session, own.circle_id, question.theirs.name)
            agree(session, tried, question.theirs, own.circle_id)
        # A new game starts in the first circle. Whoever keeps their own games apart means it to stay their own.
        stays_first = [open_circle(question.ours[0].id)] if chosen == _APART and question.ours else []
        keyring.keep(*stays_first, own)
    _erase_if_unused(tried.circle_id)
    start_afresh()
    return _back()


@bp.post("/phone/tie/<circle_id>/end")
def untie(circle_id: str) -> ResponseReturnValue:
    """Stop syncing a circle. Its games stay on the phone and on the server."""
    if any(each.circle_id == circle_id for each in held_ties()):
        with database().writing() as session:
            session.exec(delete(TieRow).where(col(TieRow.circle_id) == circle_id))
        _erase_if_unused(circle_id)
        flash(_("Untied. The games stay on this phone, and nothing has changed on the server."))
    return _back()


def _erase_if_unused(circle_id: str) -> None:
    """Erase a circle that is empty and untied. New games would otherwise start there, apart from the others."""
    if not holdings(database(), circle_id) and all(each.circle_id != circle_id for each in held_ties()):
        erase_circle(database(), circle_id)


def _back() -> ResponseReturnValue:
    return redirect(url_for("phone.tie"), 303)
