"""The lesson of Scopa: a few moves of a round against Nonna, which the learner makes, and then the count."""

from functools import partial

from companion.rules.cards import Card, Rank, cards
from companion.rules.referee.question import AnyQuestion
from companion.rules.scopa.house import CLASSIC
from companion.rules.scopa.pack import COINS, captures_as
from companion.rules.scopa.primiera import PRIME
from companion.rules.scopa.questions import CAPTURES, PLAY, PRIMIERA, SCOPA
from companion.web.learn.contract import LessonStep, Pile, Task
from companion.web.referee.dispute import Cards, Dispute
from companion.web.shared.games.parts import deck_for
from companion.web.shared.languages import _, pgettext


def steps() -> list[LessonStep]:
    return [_pack(), _equal(), _sum(), _equal_first(), _sweep(), _points(), _primiera()]


def _worth(some: Cards) -> int:
    return sum(captures_as(card, CLASSIC) for card in some if isinstance(card, Card))


def _capture(question: AnyQuestion, table: Cards, picked: Cards) -> Dispute | None:
    """The move in which the picked card of the hand takes the picked cards of the table.

    There is none while more of the table could be picked without passing what the card is worth.
    """
    played, taken = tuple(card for card in picked if card not in table), tuple(card for card in picked if card in table)
    if not played or _worth(taken) < min(_worth(played), _worth(table)):
        return None
    return Dispute(question, CLASSIC, {"played": (played,), "table": (table,), "taken": (taken,)})


def _taking_with(played: Cards, table: Cards, prompt: str) -> tuple[list[Pile], Task]:
    """The picture and the task of a step in which the card is given, and the learner picks what it takes."""
    piles = [Pile(_("You play"), [played], played), Pile(_("On the table"), [table], picks=len(table))]
    return piles, Task(prompt, lambda picked: _capture(PLAY, table, played + picked))


def _pack() -> LessonStep:
    suit, value = [cards("Ad 2d 3d 4d 5d"), cards("6d 7d Jd Qd Kd")], partial(captures_as, rules=CLASSIC)
    if deck_for(CLASSIC).italian:
        text = _("There are four suits of ten cards. The ace is worth 1, and the three picture cards 8, 9 and 10.")
        return LessonStep(_("Forty cards"), text, [Pile(_("One suit"), suit, value=value)], "pack")
    return LessonStep(
        _("Take out the 8s, 9s, 10s and jokers"),
        _("That leaves forty cards. J counts 8, Q 9, K 10 and the ace 1. Diamonds stand for the Italian coins."),
        [
            Pile(_("Take out, in every suit"), [cards("8d 9s 10h JK")], taken_out=True),
            Pile(_("Keep"), suit, value=value),
        ],
        "pack",
    )


def _equal() -> LessonStep:
    table = cards("5h 3c Jh 6s")
    return LessonStep(
        _("A card takes its equal"),
        _(
            "Four cards start on the table. You and Nonna get three at a time. "
            "In turn you play one, and it takes a card of its own value."
        ),
        [Pile(_("On the table"), [table]), Pile(_("Your hand"), [cards("7d 5d Kh")], picks=1)],
        "capturing",
        Task(
            _("Which of your cards can take? Tap it."),
            lambda played: Dispute(CAPTURES, CLASSIC, {"played": (played,), "table": (table,)}),
        ),
    )


def _sum() -> LessonStep:
    piles, task = _taking_with(cards("7d"), cards("3c Jh 6s 4s"), _("Tap the cards that add up to 7."))
    text = _("Nonna’s 4 took nothing, so it stays on the table. Your 7 has no equal there, but it can take a sum.")
    return LessonStep(_("A card takes a sum"), text, piles, "capturing", task)


def _equal_first() -> LessonStep:
    piles, task = _taking_with(cards("6d"), cards("4c 2s 6h Qs"), _("Tap what your 6 must take."))
    text = _("A card that can take, must. If it has both an equal and a sum, it takes the equal.")
    return LessonStep(_("The equal comes first"), text, piles, "equal-card-first", task)


def _sweep() -> LessonStep:
    table = cards("Js 2h")
    return LessonStep(
        _("Scopa!"),
        _("Take every card on the table, and you score a point: a scopa, which means a broom."),
        [Pile(_("On the table"), [table], picks=len(table)), Pile(_("Your hand"), [cards("2d Kc 4h")], picks=1)],
        "scopa",
        Task(_("Tap your card, and all that it takes."), partial(_capture, SCOPA, table)),
    )


def _points() -> LessonStep:
    deck = deck_for(CLASSIC)
    return LessonStep(
        _("Count the points"),
        _(
            "When the pack runs out, each of these is a point. Four people play in pairs, called Noi and "
            "Loro: us and them."
        ),
        [
            Pile(_("Carte: most cards"), face_down=7),
            Pile(_("Denari: most %(suit)s", suit=deck.suit(COINS)), [cards("Ad 3d Kd")]),
            Pile(_("Settebello: the %(card)s", card=deck.name(Card(Rank.SEVEN, COINS))), [cards("7d")]),
            Pile(_("Primiera: best four"), [cards("6d 7h 7s Ac")]),
        ],
        "points",
    )


def _primiera() -> LessonStep:
    hers, yours, choice = cards("6d 7h 7s 2c"), cards("7d 6s Ac"), cards("Kh Ah 6h 5h")
    names = pgettext("Primiera to", "you"), _("Nonna")

    def prime(card: Card) -> int:
        return PRIME[card.rank]

    return LessonStep(
        _("The Primiera"),
        _(
            "Add up your best card in each suit: a 7 counts 21, a 6 counts 18 and an ace 16. Then deal again, "
            "until somebody wins with 11 points."
        ),
        [
            Pile(_("Nonna"), [hers], value=prime),
            Pile(_("Your best so far"), [yours], value=prime),
            Pile(_("Your last suit"), [choice], picks=1),
        ],
        "primiera",
        Task(
            _("Tap the best of these, to beat Nonna."),
            lambda best: Dispute(PRIMIERA, CLASSIC, {"piles": (yours + best, hers)}, names=names),
            # The gist of this verdict is the number of the pile that wins.
            lambda verdict: verdict.gist == "0",
        ),
    )
