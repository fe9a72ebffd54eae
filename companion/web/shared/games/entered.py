"""Holds a round form's fields as they were sent, and reads numbers from them.

The fields are drawn back as they came, so a refusal loses nothing that was typed.
"""

import re
from enum import StrEnum, auto

from werkzeug.datastructures import MultiDict

from companion.rules.problems import Impossible
from companion.web.shared.languages import N_
from companion.web.shared.wording.problems import word_problems

Entered = MultiDict[str, str]
_WHOLE = re.compile(r"[0-9]{1,9}")
#: Keyboards have several dashes. `static/js/round_sums.js` reads sums in the same way, to show them at once.
_SIGN = re.compile(r"\s*([-−–—+])\s*")
#: Points are whole, so 1.200 can only be thousands.
_THOUSANDS = re.compile(r"[1-9][.,][0-9]{3}")


class FormProblem(StrEnum):
    """Why a form's fields cannot be read. A comment names the facts that go with the code."""

    NOT_A_NUMBER = auto()  # text
    TOO_LARGE = auto()  # text
    NOT_A_SUM = auto()  # text
    SUM_UNFINISHED = auto()  # text
    NUMBER_BLANK = auto()
    POINTS_BLANK = auto()
    COUNTS_BLANK = auto()  # point
    SUIT_BLANK = auto()  # suit
    WHOSE_PILE = auto()
    PILE_BLANK = auto()
    WHO_CLOSED = auto()
    TEAMS_DO_NOT_FIT = auto()  # count


word_problems(
    {
        FormProblem.NOT_A_NUMBER: N_("“%(text)s” is not a whole number."),
        FormProblem.TOO_LARGE: N_("%(text)s is far too large a number."),
        FormProblem.NOT_A_SUM: N_("“%(text)s” has two signs in a row. Write a sum like 200+100−35."),
        FormProblem.SUM_UNFINISHED: N_("“%(text)s” ends in a sign. Add a number after it, or delete it."),
        FormProblem.NUMBER_BLANK: N_("This needs a number."),
        FormProblem.POINTS_BLANK: N_("The points of %(name)s are still to type: blank is not zero."),
        FormProblem.COUNTS_BLANK: N_("%(point)s is still to count."),
        FormProblem.SUIT_BLANK: N_("The best card in %(suit)s is still to tap."),
        FormProblem.WHOSE_PILE: N_("Tap whose pile this is."),
        FormProblem.PILE_BLANK: N_("Tap the cards of the pile."),
        FormProblem.WHO_CLOSED: N_("Tap who closed."),
        FormProblem.TEAMS_DO_NOT_FIT: N_("%(count)s players do not make those teams."),
    }
)


def is_digits(text: str) -> bool:
    """Whether the text is made of the digits 0 to 9, however many."""
    return text.isascii() and text.isdecimal()


def is_whole(text: str) -> bool:
    """Whether the text is a whole number of at most nine digits."""
    return _WHOLE.fullmatch(text) is not None


def whole_number(text: str | None, field: str, side: str | None = None) -> int | None:
    """Read a field as a whole number, or None if it is blank. Anything else is refused, beside `field` and `side`."""
    text = (text or "").strip()
    if text and not is_whole(text):
        problem = FormProblem.TOO_LARGE if is_digits(text) else FormProblem.NOT_A_NUMBER
        raise Impossible(problem, field, side=side, text=text)
    return int(text) if text else None


def terms_of(text: str, field: str, side: str | None = None) -> list[int]:
    """Read a number or a sum, such as `200+100−35`, into its terms. A refusal goes beside `field` and `side`."""
    text = text.strip()
    _before, *parts = _SIGN.split(text if _SIGN.match(text) else f"+{text}")
    signs, numbers = parts[::2], parts[1::2]
    if not all(numbers):
        problem = FormProblem.SUM_UNFINISHED if all(numbers[:-1]) else FormProblem.NOT_A_SUM
        raise Impossible(problem, field, side=side, text=text)
    digits = (re.sub("[.,]", "", each) if _THOUSANDS.fullmatch(each) else each for each in numbers)
    return [
        (whole_number(each, field, side) or 0) * (1 if sign == "+" else -1)
        for sign, each in zip(signs, digits, strict=True)
    ]
