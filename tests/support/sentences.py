"""Sentences for the rulebook's box, and what it makes of them."""

from pathlib import Path

from companion.rulebook.at_table import BookAtTable
from companion.web.referee.contract import referees
from companion.web.rulebook.box import answer_box

FOLDER = Path(__file__).parent.parent / "rulebook" / "sentences"
BATCHES = sorted((path.stem for path in FOLDER.glob("*.txt")), key=int)


def batch(name):
    lines = (FOLDER / f"{name}.txt").read_text("utf-8").splitlines()
    rows = (line.split(" | ") for line in lines if not line.startswith("#"))
    return [(language, text, None if right == "-" else right) for language, text, right in rows]


def is_hard(name):
    """Whether a batch was written to be unusual or to mislead, and so may get fewer verdicts."""
    return "\n# Hard" in (FOLDER / f"{name}.txt").read_text("utf-8")


def boxed(app, text, language="en", book=None, chosen=0):
    """Single letters are read as on a page in `language`, but the answer is worded in English."""
    with app.test_request_context("/rules"):
        return answer_box(text, {game: BookAtTable.classic(game, language) for game in referees()}, book, chosen)


def headline(app, text, language="en", book=None):
    rulings = boxed(app, text, language, book).rulings
    return rulings[0].verdict.headline if rulings else None
