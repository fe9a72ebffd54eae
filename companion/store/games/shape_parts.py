"""The types from which the stored shapes of games' and tournaments' changes are built.

Their limits are checked only when an export is read. A stored change is trusted, so no limit can shut one out.
"""

from typing import Annotated

from annotated_types import Interval, MaxLen
from pydantic import AfterValidator, StringConstraints

from companion.rules.problems import Impossible
from companion.store.circles.players import clean_name
from companion.store.database.ids import WELL_FORMED


def _as_typed(name: str) -> str:
    try:
        return name and clean_name(name)
    except Impossible as problem:
        raise ValueError(problem.code) from problem


def _printable(text: str) -> str:
    if not text.isprintable():
        raise ValueError(text)
    return text


Id = Annotated[str, StringConstraints(pattern=f"^{WELL_FORMED.pattern}$")]
Word = Annotated[str, MaxLen(40)]
Count = Annotated[int, Interval(ge=-(10**6), le=10**6)]
#: A player's, a team's or a circle's name, tidied as a typed one is. It may be empty.
Name = Annotated[Word, AfterValidator(_as_typed)]
PRINTABLE = AfterValidator(_printable)
#: House rules, under the names that `docs/house-rules.md` gives them.
RuleValues = Annotated[dict[Word, bool | Count | Word | None], MaxLen(100)]
