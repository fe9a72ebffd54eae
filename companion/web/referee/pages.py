"""The referee's pages. Each is drawn from its address alone, so it needs no link to a game and stores nothing."""

from dataclasses import replace
from typing import Any

from flask import redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from companion.rules.house import HouseRules
from companion.rules.problems import Impossible
from companion.rules.referee.question import HAND
from companion.store.games.loading import SavedGame
from companion.web.referee import board, pack, sent, sent_by_1_0
from companion.web.referee.address import address, fields, read, written
from companion.web.referee.answer import answer, cannot_be
from companion.web.referee.blueprint import bp
from companion.web.referee.contract import chosen_by_cards, referee_of, referees, screen_of
from companion.web.referee.dispute import Dispute, Spot
from companion.web.referee.links import Links, opened_from_a_refereed_game
from companion.web.referee.phrases import all_of
from companion.web.referee.taps import MOST_TAPS, left_out, tapped
from companion.web.referee.told import changes
from companion.web.referee.verdict import Verdict
from companion.web.shared.games import house
from companion.web.shared.games.parts import deck_for
from companion.web.shared.languages import _
from companion.web.shared.wording.names import side_names
from companion.web.shared.wording.problems import explain

#: The tap that asks for a verdict on a hand, or on cards that may be only half tapped.
GIVE_VERDICT = "verdict"


@bp.get("/referee")
def start() -> ResponseReturnValue:
    """Apply the query's taps to the dispute in the query, and show the result, or the question box if it is empty."""
    saved = opened_from_a_refereed_game()
    named = saved.sheet.game.name if saved else request.args.get("game", "")
    game = named if named in referees() else next(iter(referees()))
    if sent.is_sent(request.args) or sent_by_1_0.is_sent(request.args):
        return _sealed(game, saved)
    dispute, problems = read(game, request.args, saved.sheet.rules if saved else None)
    if saved:
        dispute = replace(dispute, names=tuple(side_names(saved).values()))
    taps, refused = request.args.getlist("tap")[:MOST_TAPS], ""
    before = dispute
    for tap in taps:
        try:
            dispute = replace(dispute, chosen=None) if tap == GIVE_VERDICT else tapped(dispute, tap)
        except Impossible as problem:
            refused = explain(problem, deck=deck_for(dispute.rules))
    verdict, status = _verdict(dispute, problems)
    if GIVE_VERDICT in taps and dispute.is_private and verdict and status == 200:
        return redirect(address(sent.sent_fields(chosen_by_cards(dispute), verdict), saved.id if saved else None), 303)
    unfinished = screen_of(dispute).unfinished(dispute) if status == 200 else None
    # An address with no place for the next tap holds all its cards: it was sent, or its verdict was asked for.
    is_all = bool(verdict and unfinished and not dispute.chosen)
    if status == 200 and (dispute.is_private or (unfinished and not is_all)):
        verdict = None
    page = _page(dispute, verdict, saved, refused=refused, keys=pack.keys(dispute), boxes=board.boxes(dispute, verdict))
    page["state"] = [field for field in page["state"] if not (is_all and field[0] == "at")]
    page["sent"] = address(fields(dispute)) if verdict and not dispute.is_private else None
    page["names_on_trust"] = not saved and any(dispute.names)
    page["unfinished"], page["game_named"] = unfinished, game == named
    page["asked"] = chosen_by_cards(dispute) if status == 200 else dispute
    page["switches_on_show"] = board.switches_on_show(dispute, page["asked"], verdict)
    page["afresh"] = address([("game", game), *page["links"].fields])
    page["camera_at"] = address(page["state"], endpoint="camera.for_referee")
    page["changes"] = changes(before, dispute) if taps else None
    page["left_out"] = all_of(left_out(dispute), page["deck"])
    return render_template("referee/ask.html", **page), status


def _sealed(game: str, saved: SavedGame | None) -> ResponseReturnValue:
    """Show a verdict on a hand so that it can be turned round or sent, with the unused cards face down."""
    asked, problems = read(game, request.args)
    dispute, link = asked.put(Spot(HAND), ()), None
    try:
        if problems:
            raise problems[0]
        given = sent_by_1_0.up_to_date(dispute, request.args)
        dispute = sent.with_shown_cards(dispute, given)
        verdict = sent.retold(dispute, given)
        link = address(sent.sent_fields(dispute, replace(verdict, uses=dispute.cards(HAND))))
    except Impossible as problem:
        verdict = cannot_be(problem, dispute)
    page = _page(dispute, verdict, saved, boxes=board.boxes(dispute, verdict, sealed=True), sent=link)
    page["afresh"] = address(fields(dispute, without=HAND), page["sheet"])
    # This page has no hand to rule on again, so it asks without one. Its script adds the hand if it knows it.
    page["links"] = replace(page["links"], again=fields(dispute, without=HAND))
    return render_template("referee/sealed.html", **page), 200 if link else 422


def _verdict(dispute: Dispute, problems: list[Impossible]) -> tuple[Verdict | None, int]:
    """The verdict so far and the page's status, which is 422 if the address or its cards are impossible."""
    try:
        if not problems:
            return answer(dispute), 200
    except Impossible as problem:
        problems = [problem]
    return cannot_be(problems[0], dispute), 422


def _page(dispute: Dispute, verdict: Verdict | None, saved: SavedGame | None, **more: Any) -> dict[str, Any]:
    """The template's variables that the open and the sealed page share."""
    sheet, state = saved.id if saved else None, fields(dispute, editing=True)
    return {
        "dispute": dispute,
        "verdict": verdict,
        "deck": deck_for(dispute.rules),
        "sheet": sheet,
        "state": [*state, *([("sheet", sheet)] if sheet else [])],
        "links": Links(dispute.rules, sheet, url_for(".start"), state),
        "switches": referee_of(dispute).switches,
        "rules_in_short": house.rules_in_short(dispute.rules) if saved else _ruled_by(dispute.rules),
        "change_rules": address(state, endpoint="referee.house_rules"),
        **more,
    }


def _ruled_by(rules: HouseRules) -> str:
    """Name the house rules in short. An address has only the rules that rulings read, so those pick the preset."""
    for name, preset in rules.presets().items():
        if not house.differences(rules, preset).keys() & rules.refereed().keys():
            return _(house.preset_words(rules, name).title)
    return house.rules_in_short(rules)


@bp.get("/referee/rules")
def house_rules() -> ResponseReturnValue:
    """Show the form for choosing house rules, which then travel in the address, when there is no game to give them."""
    game = request.args.get("game", "")
    if game not in referees():
        return redirect(url_for(".start"))
    dispute, _problems = read(game, request.args)
    presets = dispute.rules.presets()
    return render_template(
        "referee/rules.html",
        rules=dispute.rules,
        back=address(fields(dispute, editing=True)),
        state=[field for field in fields(dispute, editing=True) if field[0] not in dispute.rules.refereed()],
        presets={name: address(fields(replace(dispute, rules=each), editing=True)) for name, each in presets.items()},
        options=dispute.rules.refereed().values(),
        house=house,
        written=written,
    )
