"""Two phones fill in the pages' own forms, and send them late, twice or with no reply. A model says what follows."""

from dataclasses import dataclass, replace
from functools import partial

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule, run_state_machine_as_test

from tests.support.clients import Circle, Visitor
from tests.support.forms import form_at, form_in

#: For each seat: a name, the same with other capitals, and somebody else.
NAMES = [
    ("nonna pina", "Nonna Pina", "Zio Gennaro"),
    ("maria grazia", "Maria Grazia", "Maria Teresa"),
    ("anna", "ANNA", "Bruno"),
]
#: Nobody reaches these limits: who goes out is for the tests of the rules.
RULES = {"limit": (700, 800, 900), "reentries": (0, 1, 2)}
SAVED_AFTER_ASKING = "saved after asking"
HTMX = {"HX-Request": "true", "HX-Current-URL": "/changes"}

phones, seats, picks = st.integers(0, 1), st.integers(0, 2), st.integers(0, 20)
points = st.tuples(*[st.integers(0, 9)] * 3)
#: A form that is held back grows stale while the other steps go on.
fates = st.sampled_from(["sent", "sent twice", "reply lost", "held", "held"])


@dataclass(frozen=True)
class Game:
    players: tuple
    rules: dict
    #: In order: a round as (its name, its points), and the passing of the deal as (None, the seat).
    story: tuple = ()
    #: Each penalty as (the id of its page, the seat, the points).
    penalties: tuple = ()
    #: The third player came late. Their usual starting total is 0, and any other is typed.
    late_start: int = 1
    winner: int | None = None
    #: What the change that led here respelled, as (before, after).
    respelled: tuple = ()

    def then(self, **changed):
        return replace(self, **{"respelled": (), **changed})

    @property
    def rounds(self):
        return [each for each in self.story if each[0]]

    @property
    def totals(self):
        fined = [sum(cost for _, who, cost in self.penalties if who == seat) for seat in range(3)]
        fined[2] += self.late_start
        return [fined[seat] + sum(scored[seat] for _, scored in self.rounds) for seat in range(3)]

    @property
    def dealer(self):
        seat = 0
        for is_round, what in self.story:
            seat = (seat + 1) % 3 if is_round else what
        return seat


@dataclass
class Request:
    phone: Visitor
    form: object
    #: Applies it to the model and gives True, or gives False if it must be refused. It may answer a question.
    expect: object
    htmx: bool = False
    done: bool = False


class TwoPhones(RuleBasedStateMachine):
    def __init__(self, app):
        super().__init__()
        self.circle = Circle(app)
        self.id = self.circle.start("scala40", *(names[0] for names in NAMES[:2]), limit=700)
        self.circle.change(self.id, "POST", "join", name=NAMES[2][0], total=Game.late_start)
        self.url, sides = f"/games/{self.id}", self.circle.saved(self.id).sheet.sides
        self.sides, self.seats = [side.id for side in sides], [side.seats[0].id for side in sides]
        self.phones = [Visitor(app, self.circle.key), Visitor(app, self.circle.key_to("score", self.id))]
        self.done = [Game(tuple(names[0] for names in NAMES), {"limit": 700, "reentries": 0})]
        self.undone, self.version, self.rule_changes, self.requests = [], 2, 0, []
        self.spelling = {names[0]: names[0] for names in NAMES}

    @property
    def game(self):
        return self.done[-1]

    def name(self, seat):
        return self.spelling[self.game.players[seat]]

    def change(self, **changed):
        self.done.append(self.game.then(**changed))
        self.undone.clear()
        self.rule_changes += "rules" in changed
        self.version += 1
        return True

    def offer(self, phone, form, expect, fate, htmx=False):
        request = Request(self.phones[phone], form, expect, htmx)
        self.requests.append(request)
        for _ in range({"held": 0, "sent twice": 2}.get(fate, 1)):
            self.send(request, lost=fate == "reply lost")

    def send(self, request, lost=False):
        if lost:
            request.form.send_and_lose_the_reply()
            request.done = request.done or request.expect(None)
            return
        answer = request.form.send(headers=HTMX if request.htmx else {})
        told = answer.status_code == 409 or (
            answer.status_code == 303 and "notice flash" in request.phone.get(answer.location).text
        )
        if request.done:
            assert (answer.status_code, told) == (303, False)
            return
        outcome = request.expect(answer)
        request.done = bool(outcome)
        if isinstance(outcome, bool):
            assert told != outcome, answer.status

    def open(self, phone, path, button):
        return form_at(self.phones[phone], self.url + path, button)

    def typed(self, scored):
        return {"mode": "points"} | {f"points-{side}": str(each) for side, each in zip(self.sides, scored, strict=True)}

    @precondition(lambda self: self.requests)
    @rule(pick=picks, lost=st.booleans())
    def send_an_earlier_form(self, pick, lost):
        self.send(self.requests[-1 - pick % len(self.requests)], lost)

    @precondition(lambda self: any(not each.done for each in self.requests))
    @rule(pick=picks)
    def send_a_form_that_is_waiting(self, pick):
        waiting = [each for each in self.requests if not each.done]
        self.send(waiting[-1 - pick % len(waiting)])

    @precondition(lambda self: self.game.winner is None)
    @rule(phone=phones, scored=points, fate=fates)
    def enter_a_round(self, phone, scored, fate):
        earlier = len(self.game.rounds)

        def expect(answer):
            if self.game.winner is not None:
                return False
            if len(self.game.rounds) != earlier:
                if answer is None:
                    return False
                # It came too late, and is offered back with what was entered.
                assert answer.status_code == 409
                assert form_in(self.phones[phone], answer, "as round").send("as round").status_code == 303
                self.change(story=(*self.game.story, (object(), scored)))
                return SAVED_AFTER_ASKING
            return self.change(story=(*self.game.story, (object(), scored)))

        self.offer(phone, self.open(phone, "", "Save round").fill(self.typed(scored)), expect, fate)

    @precondition(lambda self: self.game.rounds)
    @rule(phone=phones, pick=picks, scored=st.none() | points, fate=fates)
    def correct_or_delete_a_round(self, phone, pick, scored, fate):
        place, version = pick % len(self.game.rounds), self.version
        name, path = self.game.rounds[place][0], f"/rounds/{self.circle.sheet(self.id)['rounds'][place]['id']}"

        def expect(_answer):
            story = [(name, scored) if each[0] is name else each for each in self.game.story]
            return version == self.version and self.change(story=tuple(each for each in story if each[1] is not None))

        if scored is None:
            self.offer(phone, self.open(phone, path, "Delete this round"), expect, fate)
        else:
            form = self.open(phone, f"{path}/correct", "Save correction").fill(self.typed(scored))
            self.offer(phone, form, expect, fate)

    @precondition(lambda self: self.game.winner is None)
    @rule(phone=phones, seat=seats, cost=st.integers(1, 5), fate=fates)
    def give_a_penalty(self, phone, seat, cost, fate):
        def expect(_answer):
            given = self.circle.sheet(self.id)["undo_target"], seat, cost
            return self.game.winner is None and self.change(penalties=(*self.game.penalties, given))

        form = self.open(phone, "/penalty", "Give the penalty")
        self.offer(phone, form.fill({"side": self.sides[seat], "points": str(cost), "reason": "Talk"}), expect, fate)

    @precondition(lambda self: self.game.penalties)
    @rule(phone=phones, pick=picks, fate=fates)
    def remove_a_penalty(self, phone, pick, fate):
        name, version = self.game.penalties[pick % len(self.game.penalties)][0], self.version

        def expect(_answer):
            others = tuple(each for each in self.game.penalties if each[0] != name)
            return version == self.version and self.change(penalties=others)

        self.offer(phone, self.open(phone, f"/penalties/{name}", "Remove this penalty"), expect, fate)

    @precondition(lambda self: self.game.penalties)
    @rule(phone=phones, pick=picks, seat=seats, fate=fates)
    def correct_a_penalty(self, phone, pick, seat, fate):
        drawn = self.game.penalties[pick % len(self.game.penalties)]
        mine = drawn[0], seat, drawn[2] % 5 + 1

        def now():
            return next((each for each in self.game.penalties if each[0] == drawn[0]), None)

        def make():
            return self.change(penalties=tuple(mine if each == drawn else each for each in self.game.penalties))

        fields = {"side": self.sides[seat], "points": str(mine[2])}
        self.correct(phone, f"/penalties/{drawn[0]}", fields, (seat, drawn[1]), mine, now, make, fate)

    @rule(phone=phones, fate=fates)
    def correct_the_starting_total(self, phone, fate):
        mine, path = self.game.late_start % 3 + 1, f"/latecomers/{self.sides[2]}"
        make = partial(self.change, late_start=mine)
        self.correct(phone, path, {"total": str(mine)}, [2], mine, lambda: self.game.late_start, make, fate)

    @precondition(lambda self: self.game.late_start)
    @rule(phone=phones, fate=fates)
    def remove_the_starting_total(self, phone, fate):
        form, version = self.open(phone, f"/latecomers/{self.sides[2]}", "Use the usual total"), self.version
        self.offer(phone, form, lambda _answer: version == self.version and self.change(late_start=0), fate)

    def correct(self, phone, path, fields, seats, mine, now, make, fate):
        """Offer the answer to "Save this correction?". It stands only while the totals of `seats` are as it said."""

        def as_warned():
            return [(self.name(each), self.game.totals[each]) for each in seats]

        def expect(answer):
            if now() == mine:
                return None
            if now() != drawn:
                return False
            if as_warned() != warned:
                assert answer is None or "Save this correction?" in answer.text
                return None
            return make()

        asked = self.open(phone, f"{path}/correct", "See what changes").fill(fields).send()
        form, drawn, warned = form_in(self.phones[phone], asked, "Save correction"), now(), as_warned()
        self.offer(phone, form.fill(form.buttons[0][1]), expect, fate)

    @precondition(lambda self: self.game.winner is None)
    @rule(phone=phones, fate=fates, is_removed=st.booleans())
    def amend_a_penalty_on_both_phones(self, phone, fate, is_removed):
        self.give_a_penalty(phone, 0, 1, "sent")
        self.correct_a_penalty(phone, -1, 1, "held")
        waiting = self.requests[-1]
        self.remove_a_penalty(1 - phone, -1, fate) if is_removed else self.correct_a_penalty(1 - phone, -1, 2, fate)
        self.send(waiting)

    @precondition(lambda self: len(self.done) > 1)
    @rule(phone=phones, fate=fates, htmx=st.booleans())
    def undo(self, phone, fate, htmx):
        target = self.game

        def expect(_answer):
            if self.game is not target:
                return False
            self.undone.append(self.done.pop())
            self.spelling |= {before.lower(): before for before, _ in target.respelled}
            self.version += 1
            return True

        self.offer(phone, self.open(phone, "/changes", "Undo"), expect, fate, htmx)

    @precondition(lambda self: self.undone)
    @rule(phone=phones, fate=fates, htmx=st.booleans())
    def redo(self, phone, fate, htmx):
        target = self.undone[-1]

        def expect(_answer):
            if not self.undone or self.undone[-1] is not target:
                return False
            self.done.append(self.undone.pop())
            self.spelling |= {after.lower(): after for _, after in target.respelled}
            self.version += 1
            return True

        self.offer(phone, self.open(phone, "/changes", "Redo"), expect, fate, htmx)

    # Chance alone seldom gets to the next three in a short run.

    @precondition(lambda self: len(self.done) > 2)
    @rule(phone=phones)
    def undo_further_while_the_other_phone_redoes(self, phone):
        self.undo(phone, "sent", htmx=False)
        self.redo(1 - phone, "held", htmx=False)
        waiting = self.requests[-1]
        self.undo(phone, "sent", htmx=False)
        self.send(waiting)

    # A game takes only so many changes of its rules.
    @precondition(lambda self: self.rule_changes < 20)
    @rule(phone=phones, insist=st.booleans())
    def change_the_limit_on_both_phones(self, phone, insist):
        drawn = RULES["limit"].index(self.game.rules["limit"])
        self.change_a_house_rule(phone, "limit", drawn - 1, insist, "held")
        waiting = self.requests[-1]
        self.change_a_house_rule(1 - phone, "limit", drawn - 2, insist, "sent")
        self.send(waiting)

    @precondition(lambda self: self.game.rounds)
    @rule(phone=phones, seat=seats, pick=seats)
    def correct_a_name_and_delete_the_last_round(self, phone, seat, pick):
        self.correct_a_name(phone, seat, pick, insist=False, fate="sent")
        self.correct_or_delete_a_round(phone, -1, None, "sent")

    def merged(self, phone, answer, drawn, mine, now, insist, make):
        """One field of a form. The outcome is None where the form itself is not what changed the game."""
        if mine in (drawn, now):
            assert answer is None or answer.status_code == 303
            return None
        if now == drawn:
            return make()
        if answer is not None:
            assert answer.status_code == 409
            button = "Use what I chose" if insist else "Keep what is saved"
            assert form_in(self.phones[phone], answer, button).send(button).status_code == 303
            if insist:
                make()
        return None

    @rule(phone=phones, name=st.sampled_from(list(RULES)), pick=seats, insist=st.booleans(), fate=fates)
    def change_a_house_rule(self, phone, name, pick, insist, fate):
        drawn, mine = self.game.rules[name], RULES[name][pick]

        def make():
            return self.change(rules=self.game.rules | {name: mine})

        def expect(answer):
            return self.merged(phone, answer, drawn, mine, self.game.rules[name], insist, make)

        self.offer(phone, self.open(phone, "/rules", "Save").fill({f"rules.{name}": str(mine)}), expect, fate)

    @rule(phone=phones, seat=seats, pick=seats, insist=st.booleans(), fate=fates)
    def correct_a_name(self, phone, seat, pick, insist, fate):
        drawn, mine = self.name(seat), NAMES[seat][pick]

        def make():
            before, player = self.name(seat), mine.lower()
            if before.lower() == player:
                self.spelling[player] = mine
                return self.change(respelled=((before, mine),))
            self.spelling.setdefault(player, mine)
            return self.change(players=(*self.game.players[:seat], player, *self.game.players[seat + 1 :]))

        def expect(answer):
            return self.merged(phone, answer, drawn, mine, self.name(seat), insist, make)

        self.offer(phone, self.open(phone, "/seats", "Save").fill({f"name-{self.seats[seat]}": mine}), expect, fate)

    @precondition(lambda self: self.game.winner is None)
    @rule(phone=phones, seat=seats, insist=st.booleans(), fate=fates)
    def pass_the_deal(self, phone, seat, insist, fate):
        drawn = self.game.dealer

        def make():
            return self.change(story=(*self.game.story, (None, seat)))

        def expect(answer):
            return self.merged(phone, answer, drawn, seat, self.game.dealer, insist, make)

        self.offer(phone, self.open(phone, "/seats", "Save").fill({"dealer": self.seats[seat]}), expect, fate)

    @precondition(lambda self: self.game.winner is None and len(self.game.rounds) > 1)
    @rule(phone=phones, seat=seats, fate=fates)
    def end(self, phone, seat, fate):
        player = self.game.players[seat]

        def expect(_answer):
            return self.game.winner is None and self.game.players[seat] == player and self.change(winner=seat)

        self.offer(phone, self.open(phone, "/end", "End the game").fill({"winner": self.sides[seat]}), expect, fate)

    @invariant()
    def the_sheet_is_the_model(self):
        sheet, game = self.circle.sheet(self.id), self.game
        assert [tuple(each["points"]) for each in sheet["rounds"]] == [scored for _, scored in game.rounds]
        assert [(each["side"], each["points"]) for each in sheet["penalties"]] == [each[1:] for each in game.penalties]
        assert sheet["totals"] == game.totals
        assert sheet["sides"] == [[self.name(seat)] for seat in range(3)]
        assert {name: sheet["rules"][name] for name in RULES} == game.rules
        assert sheet["winners"] == ([] if game.winner is None else [game.winner])
        assert (sheet["dealer"], sheet["version"]) == (self.name(game.dealer), self.version)


@pytest.mark.settings(rate_limit=False)
def test_nothing_entered_is_lost_or_doubled_and_nothing_changes_unasked(app):
    runs = settings(max_examples=settings().max_examples // 4, stateful_step_count=40)
    run_state_machine_as_test(lambda: TwoPhones(app), settings=runs)
