"""Takes the game in a score's link into one of this phone's circles, by the same merge as an import."""

from typing import NamedTuple

from flask import flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from sqlmodel import Session, col, select

from companion.rules.problems import Impossible
from companion.store.circles.links import Role
from companion.store.circles.players import name_key
from companion.store.database.tables import GameRow
from companion.store.games.loading import load_game
from companion.store.log.storage import GAME_LOG
from companion.store.log.versions import adds_something
from companion.store.records.contents import contents
from companion.transfer.archive.importing import ExportImport, circle_with
from companion.transfer.job import Outcome
from companion.transfer.problems import ExportProblem, LinkProblem
from companion.transfer.score_link.fragment import fragment_in
from companion.transfer.score_link.game import LinkedGame, open_link
from companion.web.circles.names import HeldCircle, held_circles
from companion.web.score.blueprint import bp
from companion.web.shared import keyring
from companion.web.shared.context import database
from companion.web.shared.languages import N_, _
from companion.web.shared.rates import NEW_CIRCLES
from companion.web.shared.repeats import own_circle
from companion.web.shared.wording.problems import explain, word_problems
from companion.web.transfer.admission import allow_upload

#: The answer that asks for a new circle, in place of a circle's id.
_APART = "apart"

word_problems(
    {
        LinkProblem.DAMAGED: N_("This link was cut short or damaged on its way. Ask for it again, or scan the code."),
        LinkProblem.NEWER: N_("This link comes from a newer version of the app than the one here."),
        LinkProblem.NOT_A_SCORE: N_("There is no score in this. Paste the whole link that “Show the score” gives."),
    }
)


class CircleOnOffer(NamedTuple):
    """A circle that the game could go into, with its players who have the name of one in the game."""

    id: str
    held: HeldCircle
    namesakes: list[str]


@bp.route("/score/keep", methods=["GET", "POST"])
def keep() -> ResponseReturnValue:
    """The form that takes a link, which its script fills in from the fragment. It then leads to the game's sheet."""
    if request.method != "POST":
        return render_template("score/keep.html")
    allow_upload()
    link = request.form.get("link", "")
    try:
        return _keep(open_link(fragment_in(link)), link)
    except Impossible as problem:
        return render_template("score/keep.html", link=link, problem=_in_words(problem)), 422


def _in_words(problem: Impossible) -> str:
    """Word a refusal. Those of an import speak of a file and its fields, which a link's reader has never seen."""
    if isinstance(problem.code, LinkProblem) or problem.code is ExportProblem.TOO_MANY_VERSIONS:
        return explain(problem)
    return _("The game in this link cannot be kept: it has been altered, or comes from a newer version of the app.")


def _keep(game: LinkedGame, link: str) -> ResponseReturnValue:
    """Import into the one circle that has the game. If there is none or several, ask, unless nothing could clash."""
    with database().reading() as session:
        held = held_circles(session)
        having = [each for each in held if circle_with(session, game.archive, [each])]
        if not having and (shared := _scored_by_link(session, game)):
            flash(_("This phone can already keep this game’s score, so it needs no copy."))
            return redirect(url_for("sheet.show", game_id=shared), 303)
        in_use = having or [each for each in held if held[each].name or contents(session, each).players]
        answer = request.form.get("circle", "")
        if len(having) == 1:
            circle_id = having[0]
        elif answer in in_use or (answer == _APART and not having):
            circle_id = answer
        elif not in_use:
            circle_id = next(iter(held), _APART)
        else:
            offers = [_on_offer(session, each, held[each], game) for each in in_use]
            offers.sort(key=lambda each: -len(each.namesakes))
            names = [player.name for player in game.archive.players.values()]
            return render_template("score/circle.html", link=link, offers=offers, having=having, names=names)
    if circle_id == _APART:
        circle_id = _new_circle(game)
    return _to_the_game(circle_id, game, ExportImport(database(), circle_id, game.archive).finish())


def _scored_by_link(session: Session, game: LinkedGame) -> str | None:
    """Find the original, if this phone holds a key to score it and it has every change that the link holds."""
    series = [link.series_id for link in keyring.links() if link.role is Role.SCORE and not link.suspended]
    query = select(GameRow).where(col(GameRow.series_id).in_(series), GameRow.origin == game.origin)
    rows = session.exec(query.where(col(GameRow.deleted_at).is_(None))).all()
    return next((row.id for row in rows if game.tip in load_game(session, row).change_ids), None)


def _on_offer(session: Session, circle_id: str, held: HeldCircle, game: LinkedGame) -> CircleOnOffer:
    arriving = {name_key(player.name) for player in game.archive.players.values()}
    namesakes = [name for name in contents(session, circle_id).players if name_key(name) in arriving]
    return CircleOnOffer(circle_id, held, namesakes)


def _new_circle(game: LinkedGame) -> str:
    NEW_CIRCLES.spend()
    with database().writing() as session:
        link = own_circle(session, game.origin)
    keyring.keep(link)
    return link.circle_id


def _to_the_game(circle_id: str, game: LinkedGame, outcome: Outcome) -> ResponseReturnValue:
    """Say what the link did, and lead to the sheet, or to the versions of a game that went on differently here."""
    with database().reading() as session:
        query = select(GameRow).where(col(GameRow.circle_id) == circle_id, col(GameRow.origin) == game.origin)
        row = session.exec(query).one()
        [held] = GAME_LOG.read(session, [row.id])
    linked = next(each for each in held.versions if game.tip in each.change_ids)
    is_parted = row.contested or adds_something(linked, held.counted)
    if row.deleted_at:
        flash(_("This game was deleted on this phone, and the link adds nothing to it."))
    elif is_parted or outcome.differing:
        flash(_("The game went on differently on the two phones. Both versions are kept."))
        return redirect(url_for("transfer.versions", game_id=row.id if is_parted else outcome.differing[0]), 303)
    elif row.id in outcome.added:
        flash(_("You have your own copy of the game. From here on, let one phone keep the score."))
    elif linked.change_ids.index(game.tip) + 1 < len(held.counted.change_ids):
        flash(_("This phone is further on than the link, so nothing was added."))
    elif row.id in outcome.unchanged:
        flash(_("This phone had that score already."))
    else:
        flash(_("The game is up to date with the link."))
    return redirect(url_for("sheet.show", game_id=row.id), 303)
