"""The lesson of Scopa: the first deal of a round, played through."""

from collections.abc import Iterator

from companion.rules.cards import cards
from companion.rules.scopa.house import CLASSIC
from companion.rules.scopa.questions import DEAL, PLAY, PRIMIERA
from companion.web.learn.contract import LessonStep, Pile
from companion.web.referee.dispute import Cards, Dispute
from companion.web.shared.languages import _, pgettext


class _LessonDeal:
    """The cards as the lesson's moves leave them, so that no card in a picture can appear from nowhere."""

    def __init__(self, table: str, yours: str, hers: str) -> None:
        self.table, self.yours, self.hers = list(cards(table)), list(cards(yours)), list(cards(hers))

    def picture(self, lit: Cards = ()) -> list[Pile]:
        """The table and both hands. Nonna's cards are face down, except for those in `lit`."""
        return [
            Pile(_("Nonna"), [tuple(card for card in self.hers if card in lit)], lit, len(set(self.hers) - set(lit))),
            Pile(_("On the table"), [tuple(self.table)], lit),
            Pile(_("Your hand"), [tuple(self.yours)], lit),
        ]

    def play(self, card: str, taken: str, rule: str, title: str, text: str) -> LessonStep:
        """Play a card that takes `taken`, and return the step that shows the cards just before the move."""
        [played], captured = cards(card), cards(taken)
        move = Dispute(PLAY, CLASSIC, {"played": ((played,),), "table": (tuple(self.table),), "taken": (captured,)})
        step = LessonStep(title, text, self.picture((played, *captured)), rule, [move])
        (self.yours if played in self.yours else self.hers).remove(played)
        self.table = [each for each in self.table if each not in captured] + ([] if captured else [played])
        return step


def steps() -> list[LessonStep]:
    return list(_steps())


def _steps() -> Iterator[LessonStep]:
    yield LessonStep(
        _("Forty cards"),
        _("There are four suits of ten cards. The ace is worth 1, and the three picture cards 8, 9 and 10."),
        [Pile(_("One suit"), [cards("Ad 2d 3d 4d 5d"), cards("6d 7d Jd Qd Kd")], cards("Jd Qd Kd"))],
        "pack",
    )
    deal = _LessonDeal(table="5h 3c 4s 2h", yours="5d 7d Kh", hers="Kc 2s 6c")
    yield LessonStep(
        _("Three each, four on the table"),
        _("You are playing with Nonna. In turn you each play one card, and try to take cards from the table with it."),
        deal.picture(),
        "deal",
        [Dispute(DEAL, CLASSIC, {"table": (tuple(deal.table),)})],
    )
    yield deal.play(
        "5d",
        "5h",
        "equal-card-first",
        _("A card takes its equal"),
        _("Your 5 takes the 5, and both go in your pile. The 3 and the 2 make 5 too, but the equal card comes first."),
    )
    yield deal.play(
        "Kc",
        "",
        "capturing",
        _("Nothing to take"),
        _("Nonna plays a king, worth 10. No cards on the table add up to 10, so it joins them."),
    )
    yield deal.play(
        "7d",
        "3c 4s",
        "capturing",
        _("A card takes a sum"),
        _(
            "There is no 7 on the table, so your 7 takes cards that add up to it. This 7 is the Settebello: a "
            "point by itself!"
        ),
    )
    yield deal.play(
        "2s",
        "2h",
        "must-capture",
        _("A card that can take, must"),
        _("Nonna may play either of her cards. She picks the 2, so she has to take the 2. Look what she leaves you…"),
    )
    yield deal.play(
        "Kh",
        "Kc",
        "scopa",
        _("Scopa!"),
        _("You sweep the table clean, and that is a point. Put your king face up in your pile, to remember it."),
    )
    yield deal.play(
        "6c",
        "",
        "leftovers",
        _("On to the end of the pack"),
        _(
            "Nonna can only put down her 6. Then you get three more cards each, and so on. At the very end, "
            "whoever took last gets what is left."
        ),
    )
    yield LessonStep(
        _("Count the points"),
        _(
            "Each scopa is a point. Four more go to the most cards, the most cards of the Settebello’s suit, the "
            "Settebello and the Primiera."
        ),
        [
            Pile(_("Most cards"), face_down=7),
            Pile(_("Most of this suit"), [cards("Ad 3d 4d 5d 6d Kd")]),
            Pile("Settebello", [cards("7d")]),
        ],
        "points",
    )
    names, piles = (pgettext("a player", "You"), _("Nonna")), (cards("7d 7h 6s Ac"), cards("6d 6h 7s 7c"))
    yield LessonStep(
        _("The Primiera"),
        _(
            "Add up your best card in each suit: a 7 counts 21, a 6 counts 18 and an ace 16. Then deal again, "
            "until somebody wins with 11 points."
        ),
        [Pile(name, [pile]) for name, pile in zip(names, piles, strict=True)],
        "primiera",
        [Dispute(PRIMIERA, CLASSIC, {"piles": piles}, names=names)],
    )
