"""A game on the rules alone, with no store. A side's id is its first player's name, and a seat's is its player's."""

from companion.rules.games import GAMES
from companion.rules.sheet.changes import AddRound, CorrectRound, DeleteRound, Join, SetRules, Start
from companion.rules.sheet.entries import read_entry
from companion.rules.sheet.play import play, start
from companion.rules.table import Seat, Side


def side(names):
    """Seat a side from names such as "Anna+Carla"."""
    return Side(names.split("+")[0], tuple(Seat(name, name) for name in names.split("+")))


class Game:
    """Keeps a sheet, and plays one change on the sheet with each call. Calls can be chained."""

    def __init__(self, game, *sides, **rules):
        seated, kind = tuple(map(side, sides)), GAMES[game]
        self.sheet = start(Start(kind, seated, kind.rules.read(rules), seated[0].id))

    def do(self, change):
        self.sheet = play(self.sheet, change)
        return self

    def round(self, *points, **entry):
        added = self._entry(points, entry, self.sheet.playing)
        return self.do(AddRound(f"round-{self.sheet.version}", self.sheet.next_number, added))

    def correct(self, number, *points, **entry):
        old = self.sheet.rounds[number - 1]
        return self.do(CorrectRound(old.id, number, self._entry(points, entry, old.playing)))

    def delete(self, number):
        return self.do(DeleteRound(self.sheet.rounds[number - 1].id, number))

    def join(self, name, **how):
        return self.do(Join(side(name), **how))

    def rules(self, **values):
        return self.do(SetRules(self.sheet.rules.but(**values)))

    @property
    def totals(self):
        return [self.sheet.totals[each] for each in self.sheet.side_ids]

    @property
    def dealer(self):
        return self.sheet.dealer.player

    def _entry(self, points, entry, playing):
        return read_entry(self.sheet.game, entry or {"points": points}, self.sheet.side_ids, playing)
