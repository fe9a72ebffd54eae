"""Seeded evenings in which anything may go wrong, in two copies of a circle. Each must still come to an honest end."""

import os
import re
import secrets
from contextlib import suppress
from html import unescape
from random import Random

import pytest

from companion.actions.change_game import make_change
from companion.rules.problems import Impossible
from companion.rules.sheet.changes import AddRound, Redo, Undo
from companion.rules.sheet.entries import Points
from companion.rules.sheet.play import check_not_over
from companion.rules.tournament import changes
from companion.rules.tournament.draws import has_more
from companion.rules.tournament.play import withdrawal
from companion.store.database.ids import new_id
from companion.store.games.edits import just
from companion.store.problems import Forbidden
from companion.store.tournaments.writing import change_tournament
from tests.support.clients import Circle, Visitor, text_of
from tests.support.forms import form_at, form_in
from tests.tournaments.club import Event, events_in
from tests.transfer.copies import swap
from tests.transfer.games import export, take_in

FORMATS = ["swiss", "danese", "round_robin", "knockout", "groups"]
#: For a hunt: EVENINGS=200 pytest tests/tournaments/test_any_evening.py
EVENINGS = int(os.environ.get("EVENINGS", "2"))
STEPS = 45
DEEDS = {
    "lead_on": 14,
    "card_scores": 8,
    "card_undoes": 2,
    "correct_sheet": 3,
    "paper": 3,
    "forfeit": 2,
    "withdraw": 1,
    "enter": 1,
    "swap_seats": 1,
    "take_back": 2,
    "undo": 1,
}


class Copy:
    """One copy of the tournament, with its organiser's phone and whatever can happen to it."""

    def __init__(self, app, circle, random):
        [self.event] = events_in(circle)
        self.circle, self.random, self.phone = circle, random, Visitor(app, circle.key)
        #: Every result that this copy has shown, as (seating id, result).
        self.shown = []
        #: The results that the organiser has come to by choosing a version, which the other copy may choose again.
        self.chosen = []
        self.rounds_won_in = 0

    @property
    def results(self):
        now = self.event.saved.now
        return {
            match.seating.id: {now.entrants[each].players: place for each, place in match.places.items()}
            for played in now.rounds
            for match in played.tables
            if match.decided
        }

    def any_table(self, latest=False):
        rounds = self.event.saved.now.rounds
        tables = [(played, match) for played in rounds[-1 if latest else 0 :] for match in played.tables]
        return self.random.choice(tables) if tables else (None, None)

    def points_for(self, sides):
        if self.event.saved.now.setup.lowest_wins:
            return self.random.sample([0, *self.random.sample(range(121, 190), len(sides) - 1)], len(sides))
        return self.random.sample([11, *self.random.sample(range(10), len(sides) - 1)], len(sides))

    def on_a_sheet(self, match, change, keys):
        if game_id := self.event.saved.current_game(match):
            game = self.circle.saved(game_id)
            make_change(self.circle.database, game, just(change(game.sheet)), keys=keys)

    def a_round(self, sheet):
        check_not_over(sheet)
        points = self.points_for(sheet.playing) if self.random.random() < 0.8 else range(len(sheet.playing))
        return AddRound(new_id(), sheet.next_number, Points(dict(zip(sheet.playing, points, strict=True))))

    def with_a_card(self, change):
        played, match = self.any_table(latest=self.random.random() < 0.8)
        if match:
            saved, before = self.event.saved, self.results
            is_closed = played.number < len(saved.now.rounds) or saved.played_out
            with suppress(Forbidden, Impossible):
                self.on_a_sheet(match, change, [self.event.key(match.number)])
            assert not is_closed or self.results == before

    def card_scores(self):
        self.with_a_card(self.a_round)

    def card_undoes(self):
        self.with_a_card(lambda _sheet: Undo())

    def correct_sheet(self):
        if match := self.any_table()[1]:
            self.on_a_sheet(match, lambda _sheet: Undo(), None)
            if self.random.random() < 0.7:
                self.on_a_sheet(match, self.a_round, None)

    def paper(self):
        played, match = self.any_table()
        if match and match.is_bare and self.random.random() < 0.3:
            self.event.do(changes.BareResult(match.seating.id, ()))
        elif match:
            self.type_result(f"{self.event.url}/rounds/{played.number}/tables/{match.number}")

    def type_result(self, path):
        """Type a result in which one order holds in every game, for as many games as it takes."""
        if form := form_at(self.phone, path, "Save the result"):
            seats = [name.rpartition("-")[2] for name in form.fields if name.startswith("total-0-")]
            form.fill({name: "" for name in form.fields if name.startswith("total-")})
            totals = dict(zip(seats, map(str, self.points_for(seats)), strict=True))
            for game in range(2):
                if (
                    answer := form.fill({f"total-{game}-{seat}": totals[seat] for seat in seats}).send()
                ).status_code == 303:
                    return
            raise AssertionError(text_of(answer))

    def forfeit(self):
        if match := self.any_table(latest=self.random.random() < 0.7)[1]:
            entrant = self.random.choice([*match.entrants, *match.forfeits, *match.forfeits])
            self.event.do(changes.Forfeit(match.seating.id, entrant, lifted=entrant in match.forfeits))

    def withdraw(self):
        now = self.event.saved.now
        entrant = self.random.randrange(len(now.entrants))
        self.event.do(changes.Return(entrant) if entrant in now.withdrawn else withdrawal(now, entrant))

    def enter(self):
        name, place = f"Ospite {self.random.randrange(1000)}", self.random.randrange(4)
        kind = self.random.choice([changes.Enter, lambda entrant: changes.Substitute(place, entrant)])
        change_tournament(self.circle.database, self.event.saved, lambda enrol, _saved: kind(enrol([name], "")))

    def swap_seats(self):
        if played := self.any_table()[0]:
            seated = [each for match in played.matches for each in match.entrants]
            self.event.do(changes.Swap(played.draw.id, *self.random.sample(seated, 2)))

    def take_back(self):
        for played in self.event.saved.now.rounds[-1:]:
            self.event.do(changes.TakeBack(played.draw.id))

    def undo(self):
        self.event.do(self.random.choice([Undo(), Undo(), Redo()]))

    def offers(self):
        """List what the organiser's main page offers that leads on, the most pressing first, each as a function."""
        page, saved = self.phone.get(self.event.url), self.event.saved
        assert page.status_code == 200
        links = [unescape(each) for each in re.findall(r'href="([^"]+)"', page.text)]
        offers = [self.answer_a_question] if f"{self.event.url}/versions" in links else []
        answers = self.random.sample(["Seat the right", "Seat the right", "keep the score", "Leave the draw"], 4)
        for button in [*answers, "Put these names", *self.random.sample(["Draw round", "third place"], 2)]:
            if form := form_in(self.phone, page, button):
                offers.append(lambda form=form, button=button: self.press(form, button))
        for played in saved.now.rounds:
            for match in (each for each in played.tables if not each.decided):
                if (path := f"{self.event.url}/rounds/{played.number}/tables/{match.number}") in links:
                    offers.append(lambda path=path: self.type_result(path))
        if "This needs at least" in text_of(page):
            offers.append(lambda: self.event.do(changes.Return(min(saved.now.withdrawn))))
        return offers

    def press(self, form, button):
        answer = form.send(button, follow_redirects=True)
        assert answer.status_code == 200
        assert "changed on another phone" not in text_of(answer)

    def answer_a_question(self):
        page = self.phone.get(f"{self.event.url}/versions")
        sheets = re.findall(r'href="(/games/[^"]+/versions[^"]*)"', page.text)
        page = self.phone.get(unescape(sheets[0])) if sheets else page
        buttons = [
            "Keep this",
            "Count this one",
            "The paper counts",
            "sheet counts",
            "Put that draw back",
            "Leave these",
        ]
        buttons += ["Make this version count"] if self.event.saved.needs_a_version else []
        buttons = buttons[2:] if not (sheets or self.event.saved.needs_a_version) else buttons
        button = self.random.choice([each for each in buttons if form_in(self.phone, page, each)])
        before = self.results.items()
        self.press(form_in(self.phone, page, button), button)
        self.chosen += [each for each in self.results.items() if each not in before]

    def lead_on(self):
        for offer in self.offers()[:1]:
            offer()

    def check(self, closed, winners):
        """The winner stands or the page leads on, and it tells of any change to these closed results and winners."""
        saved, page = self.event.saved, self.phone.read(self.event.url)
        assert self.offers() or "The tournament goes to" in page
        assert ("The tournament goes to" in page) == saved.finished
        if winners and saved.winners != winners and len(saved.now.rounds) + has_more(saved.now) <= self.rounds_won_in:
            assert "had gone to" in page or saved.contested
        for played in saved.now.rounds:
            for match in (each for each in played.tables if each.seating.id in closed and each.decided):
                if dict(match.places) != closed[match.seating.id]:
                    listed = self.phone.get(f"{self.event.url}?round={played.number}").text
                    row = listed.partition(f'id="table-{match.number}"')[2].partition("</li>")[0]
                    assert "corrected" in row or "two versions" in row

    def note_shown(self):
        self.shown += [result for result in self.results.items() if result not in self.shown]

    def note_closed(self, closed):
        saved = self.event.saved
        if saved.contested or saved.misseated:
            return
        for played in saved.now.rounds if saved.played_out else saved.now.rounds[:-1]:
            for match in (each for each in played.tables if each.decided):
                closed.setdefault(match.seating.id, dict(match.places))


def meet(here, there):
    """Swap the copies' files. A result that only one copy has seen stays as it is, or the page asks about it."""
    news = [
        result
        for copy, other in ((here, there), (there, here))
        for result in copy.results.items()
        if result not in [*other.shown, *other.results.items(), *copy.chosen]
    ]
    swap(here.circle, there.circle)
    assert here.event.reading == there.event.reading
    assert export(here.circle) == export(there.circle)
    here.note_shown()
    there.note_shown()
    merged, saved, page = here.results.items(), here.event.saved, here.phone.get(here.event.url).text
    misseated = {seating for seating, games in saved.games.items() if any(each.id in saved.misseated for each in games)}
    for seating, _result in (result for result in news if result not in merged):
        is_asked = saved.needs_a_version or seating in {*saved.contested_tables, *saved.left_out}
        assert f"{here.event.url}/versions" in page if is_asked else seating in misseated and 'id="misseated"' in page


@pytest.mark.parametrize("seed", range(EVENINGS))
@pytest.mark.parametrize("kind", FORMATS)
def test_whatever_goes_wrong_the_page_leads_on_and_no_result_changes_unnoticed(app, circle, kind, seed, monkeypatch):
    random, ids = Random(f"{kind} {seed}"), Random(seed)
    # Lots follow from ids, so these are seeded too.
    monkeypatch.setattr(secrets, "token_hex", lambda size: ids.randbytes(size).hex())
    game, size = random.choice([("scopa", 2), ("scopa", 2), ("scala40", 2), ("scala40", 4)])
    Event(circle, random.randint(4, 8), kind, game, table_size=size, best_of=random.choice([1, 1, 3]))
    take_in(away := Circle(app), export(circle))
    copies = [Copy(app, each, random) for each in (circle, away)]
    closed, winners = [{}, {}], [[], []]
    for _ in range(STEPS):
        at = int(random.random() < 0.3)
        with suppress(Impossible):
            [deed] = random.choices(list(DEEDS), DEEDS.values())
            getattr(copies[at], deed)()
        if random.random() < 0.2:
            meet(*copies)
        for each, copy in enumerate(copies):
            copy.note_shown()
            copy.check(closed[each], winners[each])
            copy.note_closed(closed[each])
            saved = copy.event.saved
            if saved.winners and not saved.misseated:
                winners[each], copy.rounds_won_in = saved.winners, len(saved.now.rounds)
            elif len(saved.now.rounds) + has_more(saved.now) > copy.rounds_won_in:
                winners[each] = []
    meet(*copies)
    for _ in range(200):
        if not (offers := copies[0].offers()):
            break
        offers[0]()
    assert copies[0].event.json["winners"]
    meet(*copies)
    assert copies[1].event.json["finished"]
