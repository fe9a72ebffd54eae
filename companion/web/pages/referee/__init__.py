"""The referee's screens. Each is a function of its address, so it needs no link to a game and stores nothing."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any
from urllib.parse import urlencode

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from companion.rules.house import HouseRules
from companion.rules.problems import Impossible
from companion.rules.referee.book import Rule
from companion.rules.referee.problems import RefereeProblem
from companion.store.saved import SavedGame
from companion.web.access import opened_from
from companion.web.languages import _
from companion.web.pages.referee import board, pack
from companion.web.pages.referee.address import RULES, address, fields, read, written
from companion.web.pages.referee.answer import answer, cannot_be
from companion.web.pages.referee.dispute import Dispute, Spot
from companion.web.pages.referee.questions import SWITCHES, TOPICS
from companion.web.pages.referee.seal import seal, unseal
from companion.web.pages.referee.taps import tapped
from companion.web.pages.referee.verdict import Verdict
from companion.web.preferences import language
from companion.web.rulebook.book import find_rule
from companion.web.wording import house
from companion.web.wording.cards import deck_for
from companion.web.wording.problems import explain
from companion.web.wording.referee import game_of
from companion.web.wording.referee.elsewhere import WHERE

blueprint = Blueprint("referee", __name__)

#: The tap that asks for a verdict on a hand.
GIVE_VERDICT = "verdict"
#: The script sends no more at once.
MOST_TAPS = 30


@blueprint.get("/referee")
def start() -> ResponseReturnValue:
    saved = opened_from()
    game = saved.sheet.game.name if saved else request.args.get("game", "")
    if game not in TOPICS:
        return render_template("referee/start.html")
    if "hidden" in request.args:
        return _sealed(game, saved)
    dispute, problems = read(game, request.args, saved.sheet.rules if saved else None)
    if saved:
        dispute = replace(dispute, names=tuple(saved.side_names.values()))
    taps, refused = request.args.getlist("tap")[:MOST_TAPS], ""
    for tap in taps:
        try:
            dispute = dispute if tap == GIVE_VERDICT else tapped(dispute, tap)
        except Impossible as problem:
            refused = explain(problem, deck=deck_for(dispute.rules))
    verdict, status = _verdict(dispute, problems)
    if GIVE_VERDICT in taps and dispute.is_private and verdict and status == 200:
        return redirect(_sent(dispute, saved.id if saved else None), 303)
    if dispute.is_private and status == 200:
        verdict = None
    page = _page(dispute, verdict, saved, refused=refused, keys=pack.keys(dispute), boxes=board.boxes(dispute, verdict))
    return render_template("referee/ask.html", **page), status


def _sealed(game: str, saved: SavedGame | None) -> ResponseReturnValue:
    """A verdict on a hand, fit to be turned round or sent."""
    dispute, problems = read(game, request.args)
    hand = unseal(request.args["hidden"], urlencode(fields(dispute, without="hand")))
    if hand is None:
        problems.append(Impossible(RefereeProblem.HAND_UNREADABLE))
    dispute = dispute.put(Spot("hand"), hand or ())
    verdict, status = _verdict(dispute, problems)
    came_from = request.referrer or ""
    page = _page(dispute, verdict, saved, boxes=board.boxes(dispute, verdict, sealed=True))
    page["sent"] = address([*fields(dispute, without="hand"), ("hidden", request.args["hidden"])])
    page["afresh"] = address(fields(dispute, without="hand"), page["sheet"])
    page["can_go_back"] = came_from.startswith(f"{request.base_url}?") and "hidden=" not in came_from
    return render_template("referee/sealed.html", **page), status


def _verdict(dispute: Dispute, problems: list[Impossible]) -> tuple[Verdict | None, int]:
    try:
        if not problems:
            return answer(dispute), 200
    except Impossible as problem:
        problems = [problem]
    return cannot_be(problems[0], dispute), 422


def _sent(dispute: Dispute, sheet: str | None = None) -> str:
    if not dispute.is_private:
        return address(fields(dispute), sheet)
    public = fields(dispute, without="hand")
    return address([*public, ("hidden", seal(dispute.cards("hand"), urlencode(public)))], sheet)


def _page(dispute: Dispute, verdict: Verdict | None, saved: SavedGame | None, **more: Any) -> dict[str, Any]:
    sheet, state = saved.id if saved else None, fields(dispute, editing=True)
    return {
        "dispute": dispute,
        "verdict": verdict,
        "deck": deck_for(dispute.rules),
        "sheet": sheet,
        "state": [*state, *([("sheet", sheet)] if sheet else [])],
        "sent": _sent(dispute) if verdict else None,
        "house_rules": [field for field in state if field[0] in WHERE],
        "switches": SWITCHES,
        "rules_in_short": house.rules_in_short(dispute.rules) if saved else _ruled_by(dispute.rules),
        "change_rules": address(state, endpoint="referee.house_rules"),
        **more,
    }


def _ruled_by(rules: HouseRules) -> str:
    """An address carries only the rules that rulings read, so those alone name its preset."""
    for name, preset in rules.presets().items():
        if not house.differences(rules, preset).keys() & WHERE.keys():
            return _(house.PRESETS[name].title)
    return house.rules_in_short(rules)


@blueprint.get("/referee/rules")
def house_rules() -> ResponseReturnValue:
    """Without a game to take them from, the rules are chosen here and travel in the address."""
    game = request.args.get("game", "")
    if game not in TOPICS:
        return redirect(url_for(".start"))
    dispute, _problems = read(game, request.args)
    presets = RULES[game].presets()
    return render_template(
        "referee/rules.html",
        rules=dispute.rules,
        back=address(fields(dispute, editing=True)),
        state=[field for field in fields(dispute, editing=True) if field[0] not in WHERE],
        presets={name: address(fields(replace(dispute, rules=each), editing=True)) for name, each in presets.items()},
        options=[option for option in dispute.rules.options() if option.name in WHERE],
        house=house,
        written=written,
    )


blueprint.add_app_template_global(TOPICS.get, "topics_of")


@blueprint.app_template_global()
def rule_cited(rule: Rule, sheet: str | None = None, house_rules: Sequence[tuple[str, str]] = ()) -> tuple[str, str]:
    """The rule's address in the rulebook, and its number and title."""
    game = game_of(rule)
    found = find_rule(game, rule.value)
    query = urlencode([("sheet", sheet)] if sheet else house_rules)
    path = f"/rules/{game}{query and '?'}{query}#{rule}"
    return path, _("Rule %(number)s: %(title)s", number=found.number, title=found.title.say(language()))
