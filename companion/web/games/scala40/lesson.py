"""The lesson of Scala 40: a short round against Nonna, in which the learner makes the moves."""

from collections.abc import Callable, Iterator, Sequence

from companion.rules.cards import cards
from companion.rules.referee.question import AnyQuestion
from companion.rules.scala40 import questions
from companion.rules.scala40.hand import penalties
from companion.rules.scala40.house import CLASSIC
from companion.rules.scala40.referee.meld import SMALLEST
from companion.web.learn.contract import LessonStep, Pile, Task
from companion.web.referee.dispute import Cards, Dispute
from companion.web.shared.languages import _


def steps() -> list[LessonStep]:
    return [*_opening(), *_after_opening(), *_ending()]


def _laying(question: AnyQuestion, count: int, beside: Cards = ()) -> Callable[[Cards], Dispute | None]:
    """Ask about the picked cards once there are `count` of them. They are laid with the cards `beside`."""
    return lambda picked: Dispute(question, CLASSIC, {"cards": (beside + picked,)}) if len(picked) == count else None


def _playing(question: AnyQuestion, melds: Sequence[Cards]) -> Callable[[Cards], Dispute]:
    """Ask about the one picked card, with these melds on the table."""
    return lambda picked: Dispute(question, CLASSIC, {"card": (picked,), "melds": tuple(melds)})


def _hand(written: str, picks: int, new: str = "") -> Pile:
    """The learner's hand, which ends with the card that has just come into it."""
    return Pile(_("Your hand"), [cards(f"{written} {new}")], cards(new), picks=picks)


def _opening() -> Iterator[LessonStep]:
    yield LessonStep(
        _("Sets and runs"),
        _(
            "To win, lay all your cards in melds of three or more. Each turn starts with a draw and ends with a "
            "discard."
        ),
        [
            Pile(_("A set: one rank, different suits"), [cards("8h 8s 8d")]),
            Pile(_("A run: one suit, in a row"), [cards("4c 5c 6c 7c")]),
            Pile(_("A joker can be any card"), [cards("Jh JK=Qh Kh")]),
        ],
        "melds",
    )
    yield LessonStep(
        _("Thirteen cards each"),
        _("You are playing with Nonna, with two packs and four jokers. You hold a run already."),
        [_hand("2c 3c 5c 7c 4d 9d 5h 8h Kh 10s Js Qs As", SMALLEST)],
        "deal",
        Task(_("Tap the three cards of your run."), _laying(questions.MELD, SMALLEST)),
    )
    run = cards("10s Js Qs")
    yield LessonStep(
        _("Open with 40"),
        _("Your first melds must make 40. Picture cards count 10, so your run makes 30. Now you draw a 5."),
        [Pile(_("Your run"), [run]), _hand("2c 3c 5c 7c 4d 9d 5h 8h Kh As", SMALLEST, new="5d")],
        "opening",
        Task(_("Tap a second meld, to reach 40."), _laying(questions.OPENING, SMALLEST, beside=run)),
    )


def _after_opening() -> Iterator[LessonStep]:
    melds = [cards("10s Js Qs"), cards("5c 5h 5d"), cards("7h JK=8h 9h"), cards("6s 6d 6c")]
    yield LessonStep(
        _("Add to a meld"),
        _("Nonna has opened too, and you draw a king. Once you have opened, you may add to any meld, even to hers."),
        [Pile(_("On the table"), melds), _hand("2c 3c 4d 9d 8h Kh As", 1, new="Ks")],
        "laying-off",
        Task(_("Tap the card that extends a meld."), _playing(questions.LAYOFF, melds)),
    )
    melds = [cards("10s Js Qs Ks"), *melds[1:]]
    yield LessonStep(
        _("Take the joker"),
        _("Put the real card in the joker’s place, and the joker is yours."),
        [Pile(_("On the table"), melds), _hand("2c 3c 4d 9d 8h Kh As", 1)],
        "swapping-a-joker",
        Task(_("Tap the card that frees the joker."), _playing(questions.SWAP, melds)),
    )
    melds = [*melds[:2], cards("7h 8h 9h"), melds[3]]
    yield LessonStep(
        _("Lay what you like"),
        _("You have opened, so the 40 no longer matters. Any meld will do."),
        [Pile(_("On the table"), melds), _hand("2c 3c 4d 9d Kh As", SMALLEST, new="JK")],
        "melds",
        # The verdict on a meld says how far it is from 40, which would contradict the step.
        Task(
            _("Tap three cards that make a meld."),
            _laying(questions.MELD, SMALLEST),
            praise=_("The joker stands for the club that you lack."),
        ),
    )
    melds = [*melds, cards("2c 3c JK=4c")]
    yield LessonStep(
        _("End with a discard"),
        _("You may not throw a joker, or a card that would extend a meld."),
        [Pile(_("On the table"), melds), _hand("As 4d 9d Kh", 1)],
        "discard-ban",
        Task(_("Tap a card to throw."), _playing(questions.DISCARD, melds)),
    )


def _ending() -> Iterator[LessonStep]:
    top = cards("Jh")
    yield LessonStep(
        _("You close!"),
        _("Some turns later, Nonna throws a jack. Having opened, you may take it if you use it at once."),
        [Pile(_("Discard pile"), [top], top), _hand("Jd Qd Jc", SMALLEST - 1)],
        "closing",
        Task(
            _("Tap the two cards that go with it."),
            _laying(questions.MELD, SMALLEST - 1, beside=top),
            praise=_("You lay the jacks and throw your last card. The round is yours!"),
        ),
    )
    left = cards("JK Ah Kd 3s")
    costs = dict(zip(left, penalties(left, CLASSIC), strict=True))
    yield LessonStep(
        _("Nonna pays"),
        _(
            "You score nothing, and she scores the %(value)s left in her hand. Points are bad: whoever reaches "
            "%(limit)s is out. Most Italian guides say %(traditional)s.",
            value=sum(costs.values()),
            limit=CLASSIC.limit,
            traditional=CLASSIC.presets()["traditional"].limit,
        ),
        [Pile(_("Nonna"), [left], value=lambda card: costs[card])],
        "hand-value",
    )
