"""A change that is added to a folded tournament gives what folding all its changes gives."""

from contextlib import suppress
from fractions import Fraction
from random import Random

import pytest

from companion.rules.games import GAMES
from companion.rules.problems import Impossible
from companion.rules.sheet.changes import Redo, Undo
from companion.rules.tournament import changes
from companion.rules.tournament.match import result_of
from companion.rules.tournament.play import next_draw, play, start, withdrawal
from companion.rules.tournament.setup import Entrant, Format, Setup
from companion.rules.tournament.tournament import fold

SCOPA = GAMES["scopa"]


def any_change(now, random, step):
    entrant, newcomer = random.randrange(len(now.entrants)), Entrant((f"late{step}",), "")
    possible = [
        changes.Deduct(entrant, Fraction(1), "Late"),
        changes.Pardon(random.randrange(3)),
        changes.Enter(newcomer),
        changes.Substitute(entrant, newcomer),
        changes.Return(entrant),
        withdrawal(now, entrant),
        random.choice([Undo(), Redo()]),
    ]
    for played in now.rounds:
        for match in played.tables:
            possible += [
                changes.BareResult(match.seating.id, random.choice([(), *[(result_of([11, 4], False),)] * 3])),
                changes.Forfeit(match.seating.id, random.choice(match.entrants), lifted=random.random() < 0.4),
            ]
        possible.append(changes.Swap(played.draw.id, entrant, 0))
    return next_draw(now, f"draw{step}", step) if random.random() < 0.3 else random.choice(possible)


@pytest.mark.parametrize("seed", range(5))
def test_whatever_is_done(seed):
    random, entrants = Random(seed), tuple(Entrant((f"p{number}",), "") for number in range(5))
    now = start(changes.Open(Setup("Coppa", SCOPA, SCOPA.rules(), Format.DANESE), entrants, 1))
    for step in range(200):
        with suppress(Impossible):
            now = play(now, any_change(now, random, step))
        # One table's result comes from its sheet, so that a paper result has something to stand in for.
        if now.rounds and now.rounds[0].tables and not now.results:
            now = fold(now.changes, {now.rounds[0].tables[0].seating.id: [result_of([2, 11], False)]})
        assert now == fold(now.changes, now.results)
    assert len(now.changes) > 80
