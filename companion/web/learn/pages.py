"""The pages that teach a game. Each is drawn from its address alone, so nothing is stored and Back is always safe."""

import re
import secrets
from typing import Any

from flask import abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from companion.rulebook.book import find_rule
from companion.rules.cards import spell
from companion.rules.games import GAMES
from companion.web.learn.attempt import Attempt, after_taps, told
from companion.web.learn.blueprint import bp
from companion.web.learn.contract import steps_of
from companion.web.learn.practice import QUESTIONS, exercise, marked
from companion.web.referee.contract import referees
from companion.web.referee.links import Links
from companion.web.referee.taps import MOST_TAPS
from companion.web.shared.addresses import local
from companion.web.shared.games.parts import deck_for
from companion.web.shared.preferences import language

#: How many sets of exercises there are, which keeps a seed short in the address.
_SEEDS = 1_000_000


@bp.get("/learn")
def start() -> ResponseReturnValue:
    return render_template("learn/start.html")


@bp.get("/learn/<game>")
def lesson(game: str) -> ResponseReturnValue:
    """Show the step of a game's lesson that `?step=` gives, counting from 1.

    `picked` has the cards that the learner has picked in this step, and each `tap` is one more tap on a card.
    """
    page = _page(game)
    steps = steps_of(game)
    number = _number("step", 1, len(steps))
    step = steps[number - 1]
    rule = find_rule(game, step.rule)
    earlier, taps = request.args.get("picked", "").split(".")[:MOST_TAPS], request.args.getlist("tap")[:MOST_TAPS]
    before = after_taps(step, Attempt(), earlier)
    attempt = after_taps(step, before, taps)
    return render_template(
        "learn/lesson.html",
        **page,
        step=step,
        number=number,
        count=len(steps),
        attempt=attempt,
        state=[("step", number), ("picked", ".".join(spell(attempt.picked)))],
        told=told(before, attempt, page["deck"]) if taps else "",
        rule=rule,
        rule_title=rule.title.say(language()),
    )


@bp.get("/learn/<game>/practice")
def practice(game: str) -> ResponseReturnValue:
    """Show an exercise, its marking once it is answered, or the score after the last one.

    In the query, `seed` picks the set of exercises, `answers` has one digit for each exercise answered, and `question`
    is the number of the exercise to show.
    """
    page = _page(game)
    if "seed" not in request.args:
        return redirect(url_for(".practice", game=game, seed=secrets.randbelow(_SEEDS)), 303)
    seed, answers = _number("seed", 0, _SEEDS), request.args.get("answers", "")
    if not re.fullmatch(f"[0-9]{{0,{QUESTIONS}}}", answers):
        abort(404)
    number = _number("question", 1, len(answers) + 1)
    page |= {"seed": seed, "answers": answers, "number": number, "count": QUESTIONS}
    if number > QUESTIONS:
        dealt = [exercise(game, seed, index) for index in range(QUESTIONS)]
        marks = [(each.question, marked(each)[0] == int(given)) for each, given in zip(dealt, answers, strict=True)]
        return render_template("learn/score.html", **page, marks=marks, score=sum(right for _, right in marks))
    asked = exercise(game, seed, number - 1)
    if number > len(answers):
        return render_template("learn/practice.html", **page, exercise=asked, verdict=None)
    chosen, (right, verdict) = int(answers[number - 1]), marked(asked)
    if chosen >= len(asked.choices):
        abort(404)
    page["links"] = Links(asked.dispute.rules, back=local(request.full_path))
    return render_template("learn/practice.html", **page, exercise=asked, verdict=verdict, chosen=chosen, right=right)


def _page(game: str) -> dict[str, Any]:
    """The template's variables that every page shares, or a 404 for a game that is not taught."""
    if game not in referees():
        abort(404)
    return {"game": game, "deck": deck_for(GAMES[game].rules())}


def _number(name: str, least: int, most: int) -> int:
    """Read a whole number from the query. It defaults to `least`, and one out of range is a 404."""
    text = request.args.get(name, str(least))
    if not re.fullmatch("[0-9]{1,9}", text) or not least <= int(text) <= most:
        abort(404)
    return int(text)
