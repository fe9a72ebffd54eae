"""The lesson of Scala 40: a short round, played through."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from companion.rules.cards import JOKER, AnyCard, cards
from companion.rules.referee.question import AnyQuestion
from companion.rules.scala40 import questions
from companion.rules.scala40.house import CLASSIC
from companion.web.learn.contract import LessonStep, Pile
from companion.web.referee.dispute import Cards, Dispute
from companion.web.shared.languages import _

YOU, NONNA = 0, 1


@dataclass
class _LessonRound:
    """The cards as the lesson's moves leave them. Each move is also noted as a question for the referee to check."""

    hands: list[list[AnyCard]]
    #: The top card of the discard pile.
    top: Cards
    melds: list[Cards] = field(default_factory=list)
    opened: set[int] = field(default_factory=set)
    #: Since the last picture: the moves, and the cards that came into your hand or onto the table.
    moves: list[Dispute] = field(default_factory=list)
    drawn: Cards = ()
    laid: Cards = ()

    def draw(self, who: int, card: str) -> None:
        self.hands[who] += cards(card)
        self.drawn += cards(card) if who == YOU else ()

    def pick_up(self, who: int) -> None:
        self._ask(questions.PICKUP, who, card=(self.top,), hand=(tuple(self.hands[who]),), melds=tuple(self.melds))
        self.hands[who] += self.top
        self.top = ()

    def lay(self, who: int, *written: str) -> None:
        melds = tuple(map(cards, written))
        if who not in self.opened:
            self._ask(questions.OPENING, who, cards=(sum(melds, ()),))
        for meld in melds:
            self._ask(questions.MELD, who, cards=(meld,))
            self.laid += self._from_hand(who, meld)
            self.melds.append(meld)
        self.opened.add(who)

    def add(self, who: int, card: str, meld: int) -> None:
        self._ask(questions.LAYOFF, who, card=(cards(card),), melds=(self.melds[meld],))
        self.melds[meld] += self._from_hand(who, cards(card))
        self.laid += cards(card)

    def swap(self, who: int, card: str, meld: int) -> None:
        self._ask(questions.SWAP, who, card=(cards(card),), melds=(self.melds[meld],))
        [real] = self._from_hand(who, cards(card))
        self.melds[meld] = tuple(real if each == JOKER else each for each in self.melds[meld])
        self.laid += (real,)
        self.draw(who, "JK")

    def discard(self, who: int, card: str) -> None:
        self.top = self._from_hand(who, cards(card))
        last = () if self.hands[who] else ("last_in_hand",)
        self._ask(questions.DISCARD, who, *last, card=(self.top,), melds=tuple(self.melds))

    def step(self, rule: str, title: str, text: str) -> LessonStep:
        """The step that pictures the cards as they now lie, with the moves made since the last step."""
        piles = [
            Pile(_("Nonna"), face_down=len(self.hands[NONNA])),
            Pile(_("Discard pile"), [self.top]),
            *([Pile(_("On the table"), list(self.melds), self.laid)] if self.melds else []),
            *([Pile(_("Your hand"), [tuple(self.hands[YOU])], self.drawn)] if self.hands[YOU] else []),
        ]
        step = LessonStep(title, text, piles, rule, self.moves)
        self.moves, self.drawn, self.laid = [], (), ()
        return step

    def _from_hand(self, who: int, some: Cards) -> Cards:
        for card in some:
            self.hands[who].remove(card)
        return some

    def _ask(self, question: AnyQuestion, who: int, *switches: str, **zones: tuple[Cards, ...]) -> None:
        on = frozenset((*switches, *(() if who in self.opened else ("unopened",))))
        self.moves.append(Dispute(question, CLASSIC, zones, on & frozenset(question.switches)))


def steps() -> list[LessonStep]:
    return list(_steps())


def _steps() -> Iterator[LessonStep]:
    examples = cards("8h 8s 8d"), cards("4c 5c 6c 7c"), cards("Jh JK=Qh Kh")
    yield LessonStep(
        _("Sets and runs"),
        _(
            "To win, get rid of your cards by laying melds of three or more. A set is one rank in different "
            "suits. A run is one suit in a row."
        ),
        [
            Pile(label, [meld])
            for label, meld in zip((_("A set"), _("A run"), _("A joker can be any card")), examples, strict=True)
        ],
        "melds",
    )
    yours, hers = cards("10s Js Qs 5h 5c 2c 3c 8h 9d 4d Qd 7s Kh"), cards("7h JK 9h 6s 6d 6c 9h Jd Ah Kd 8d 3s 4h")
    play = _LessonRound([list(yours), list(hers)], cards("Ac"))
    yield play.step(
        "deal",
        _("Thirteen cards each"),
        _("You are playing with Nonna, with two packs and four jokers. You hold a run already: can you find it?"),
    )

    play.draw(YOU, "9c")
    play.discard(YOU, "Kh")
    yield play.step(
        "turn",
        _("Draw one, throw one"),
        _(
            "Every turn starts with a draw and ends with a discard. Your 10, jack and queen must wait: they make "
            "30, and your first melds need 40."
        ),
    )

    play.draw(NONNA, "2d")
    play.discard(NONNA, "2d")
    play.draw(YOU, "5d")
    play.lay(YOU, "10s Js Qs", "5h 5c 5d")
    play.discard(YOU, "7s")
    # The opening is what this step is about, so the referee is quoted on that.
    play.moves.append(play.moves.pop(0))
    yield play.step(
        "opening",
        _("Open with 40"),
        _(
            "Next turn you draw a third 5, and open! Cards count their number, picture cards 10, and an ace 11, "
            "or 1 before a 2."
        ),
    )

    play.draw(NONNA, "7c")
    play.lay(NONNA, "7h JK 9h", "6s 6d 6c")
    play.discard(NONNA, "Jd")
    yield play.step(
        "jokers",
        _("Nonna opens too"),
        _("Her joker stands for the 8 of hearts, and counts 8. Do you see which card you hold?"),
    )

    play.draw(YOU, "Ks")
    play.add(YOU, "Ks", 0)
    yield play.step(
        "laying-off",
        _("Add to a meld"),
        _("You draw a king. Once you have opened, you may add cards to any meld on the table, even to Nonna’s."),
    )

    play.swap(YOU, "8h", 2)
    yield play.step(
        "swapping-a-joker", _("Take the joker"), _("Put the real card in the joker’s place, and the joker is yours.")
    )

    play.lay(YOU, "2c 3c JK")
    play.discard(YOU, "Qd")
    play.draw(NONNA, "2h")
    play.discard(NONNA, "9h")
    step = play.step(
        "melds",
        _("Lay what you like"),
        _(
            "You have opened, so the 40 no longer matters. You lay a small run with the joker and discard. Then "
            "Nonna throws a 9…"
        ),
    )
    # A verdict on a meld says how far it is from 40, which would contradict the step.
    yield replace(step, quotes_the_referee=False)

    play.pick_up(YOU)
    play.lay(YOU, "9d 9c 9h")
    play.discard(YOU, "4d")
    yield play.step(
        "closing",
        _("You close!"),
        _(
            "Having opened, you may take the top discard if you use it at once. You lay three 9s and throw your "
            "last card."
        ),
    )

    left = (tuple(play.hands[NONNA]),)
    yield LessonStep(
        _("Nonna pays"),
        _(
            "You score nothing, and she scores the cards left in her hand. Points are bad: whoever reaches "
            "%(limit)s is out.",
            limit=CLASSIC.limit,
        ),
        [Pile(_("Nonna"), left)],
        "hand-value",
        [Dispute(questions.HAND_VALUE, CLASSIC, {"cards": left})],
    )
