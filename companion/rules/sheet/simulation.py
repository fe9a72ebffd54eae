"""Simulate whole games for the demo and the benchmarks. The same seed gives the same games."""

from collections.abc import Sequence
from random import Random

from companion.rules.house import HouseRules
from companion.rules.sheet.changes import AddRound, Reenter, Start
from companion.rules.sheet.game import AnyGame, Skills
from companion.rules.sheet.play import play, start
from companion.rules.sheet.sheet import Sheet
from companion.rules.table import Seat, Side, order_of_play


def simulate(random: Random, game: AnyGame, table: Sequence[Sequence[str]], rules: HouseRules, skills: Skills) -> Sheet:
    """Play a game to its end, taking every re-entry on offer. `table` holds each side's player ids."""
    sides = tuple(Side(_id(random), tuple(Seat(_id(random), player) for player in side)) for side in table)
    sheet = start(Start(game, sides, rules, random.choice(order_of_play(sides)).id))
    while not sheet.finished:
        round_id, playing = _id(random), [side for side in sheet.sides if side.id in sheet.playing]
        entry = game.simulate_round(random, playing, sheet.leader, rules, skills)
        sheet = play(sheet, AddRound(round_id, sheet.next_number, entry))
        for side in sheet.may_reenter:
            sheet = play(sheet, Reenter(side))
    return sheet


def _id(random: Random) -> str:
    return random.randbytes(8).hex()
