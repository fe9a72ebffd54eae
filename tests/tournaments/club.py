"""A stored tournament, run through the API."""

from itertools import count
from time import time

from companion.rules.tournament.changes import BareResult, SetClock
from companion.rules.tournament.match import finished_among, result_of
from companion.store.tournaments.links import follow_link, table_link
from companion.store.tournaments.loading import load_tournament, tournament_row, tournaments_in
from companion.store.tournaments.writing import change_tournament, just

NAMES = ["Anna", "Bruno", "Carla", "Dario", "Elena", "Fabio", "Gina", "Ivo"]
_tokens = count()


class Event:
    def __init__(self, circle, entrants=4, kind="swiss", game="scopa", *, known=None, **fields):
        """`known` is the id of one that has been opened already."""
        self.circle, self.id = circle, known
        if not known:
            names = [[name] for name in NAMES[:entrants]] if isinstance(entrants, int) else entrants
            body = {"name": "Coppa", "game": game, "entrants": names, "format": kind, **fields}
            answer = circle.call("POST", "tournaments", body)
            assert answer.status_code == 201, answer.json
            self.id = answer.json["id"]
        self.url = f"/circles/{circle.id}/tournaments/{self.id}"

    @property
    def json(self):
        return self.circle.call("GET", f"tournaments/{self.id}").json

    @property
    def tables(self):
        return self.json["rounds"][-1]["tables"]

    @property
    def points(self):
        return {line["entrant"]: line["points"] for line in self.json["standings"]}

    @property
    def saved(self):
        with self.circle.database.reading() as session:
            return load_tournament(session, tournament_row(session, self.id))

    def offer(self, number=None, token=None):
        body = {"number": number or len(self.json["rounds"]) + 1, "token": token or f"draw-{next(_tokens)}"}
        return self.circle.call("POST", f"tournaments/{self.id}/rounds", body)

    def draw(self):
        answer = self.offer()
        assert answer.status_code == 201, answer.json
        return self

    def finish(self, table, winner=None):
        """Its latest game, in one round. Unless told otherwise, the entrants finish in the order of the list."""
        order = sorted(table["entrants"], key=lambda each: (each != winner, each))
        places = [order.index(each) for each in table["entrants"]]
        lowest_wins = self.saved.now.setup.lowest_wins
        points = [place and 200 + 10 * place if lowest_wins else 5 if place else 21 for place in places]
        assert self.circle.play(table["games"][-1], points=points)["finished"]

    def finish_round(self):
        while waiting := [table for table in self.tables if not table["finished"]]:
            for table in waiting:
                self.finish(table)
        return self

    def do(self, change):
        saved = self.saved
        change_tournament(self.circle.database, saved, just(change))
        return self

    def start_clock(self, minutes_ago=0):
        return self.do(SetClock(self.saved.now.rounds[-1].draw.id, time() - 60 * minutes_ago))

    def key(self, table=None):
        """Of a table's link or, without one, of the link to follow."""
        saved = self.saved
        with self.circle.database.writing() as session:
            return (table_link(session, saved, table) if table else follow_link(session, saved)).key

    @property
    def reading(self):
        """All that a person could see, without the ids that are one server's own."""
        saved, told = self.saved, self.json
        for table in (table for played in told["rounds"] for table in played["tables"]):
            assert table["games"] or table["finished"]
            sheets = map(self.circle.sheet, table["games"])
            table["games"] = [(sheet["totals"], sheet["dealer"], sheet["out"]) for sheet in sheets]
        return told | {"id": None, "misseated": len(saved.misseated)}

    def on_paper(self, number, *totals, played=0):
        """Type a table's result, in the latest round unless another is `played`."""
        now = self.saved.now
        seating = now.rounds[played - 1].table(number).seating.id
        seen = finished_among(now.results.get(seating, ()))
        return self.do(BareResult(seating, (result_of(totals, now.setup.lowest_wins),), seen))


def events_in(circle):
    with circle.database.reading() as session:
        return [Event(circle, known=row.id) for row in tournaments_in(session, [circle.id])]
