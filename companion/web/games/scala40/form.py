"""A round of Scala 40, as its form gives it: who closed, and one line of text for each other hand."""

import re
from contextlib import suppress
from dataclasses import replace

from companion.camera.place import Groups, Place
from companion.rules.cards import JOKER, Card, Rank, read_card_or_rank, spell
from companion.rules.problems import Impossible
from companion.rules.scala40.hand import HandCard, HandProblem, check_hand, hand_value, penalties
from companion.rules.scala40.house import Scala40Rules
from companion.rules.scala40.pack import Seen
from companion.rules.scala40.score import Hand, Scala40Entry, Uncounted
from companion.rules.sheet.sheet import Round
from companion.rules.table import SideId
from companion.web.shared.games.entered import Entered, FormProblem, is_digits, whole_number
from companion.web.shared.games.round_form import SAT_OUT, PriceList, RoundForm, sat_out

UNOPENED = "x"
#: In pairs, it goes before the side's id in the name of the second hand.
PARTNER = "partner-"
_JOKER_WORDS = re.compile(r"jolly|joker", re.IGNORECASE)
_BETWEEN_CARDS = re.compile(r"[\s,+]+")
#: A number alone is a total. The keypad ends every card with a space, so its lone 7 stays a card.
_ONE_CARD = re.compile(r"([2-9]|10) ")


class Scala40Form(RoundForm[Scala40Rules]):
    template = "games/scala40/round.html"
    unfinished = (HandProblem.HAND_BLANK, HandProblem.PARTNER_BLANK)
    modes = ("hands", "points")

    @property
    def spares_partner(self) -> bool:
        """Whether the closer's partner has no hand to count."""
        return self.rules.closers_partner == "free"

    def read(self) -> Scala40Entry:
        if not self.entered.get("closer"):
            raise Impossible(FormProblem.WHO_CLOSED, "closer")
        return self._hands()

    def so_far(self) -> Scala40Entry | None:
        return self._hands() if self.mode == "hands" else None

    def _hands(self) -> Scala40Entry:
        closer = self.side_in("closer", "closer") if self.entered.get("closer") else None
        # A round that waited on a phone may hold the hand of someone who has gone out since: the rules refuse that.
        texts = {name.removeprefix("hand-"): text for name, text in self.entered.items() if name.startswith("hand-")}
        given = {seat: text for seat, text in texts.items() if text.strip()}
        seconds = {seat.removeprefix(PARTNER): given.pop(seat) for seat in list(given) if seat.startswith(PARTNER)}
        entry = Scala40Entry(
            closer,
            {side: _hand(text, "hands", side) for side, text in given.items()},
            partners={side: _hand(text, "partners", side) for side, text in seconds.items()},
        )
        if closer is None:
            return entry
        # As on paper, the closer may be given a 0.
        hands = {side: hand for side, hand in entry.hands.items() if side != closer or hand != 0}
        return replace(entry, hands=hands, one_turn="one_turn" in self.entered)

    def fields_for(self, played: Round) -> Entered:
        entry = played.entry
        assert isinstance(entry, Scala40Entry)
        hands = {f"hand-{side}": _text(hand) for side, hand in entry.hands.items() if side in self.sides}
        hands |= {f"hand-{PARTNER}{side}": _text(hand) for side, hand in entry.partners.items()}
        return Entered({"closer": entry.closer or "nobody"} | hands | ({"one_turn": "on"} if entry.one_turn else {}))

    def price_lists(self) -> dict[str, PriceList]:
        cards: tuple[HandCard, ...] = (*Rank, JOKER)
        alone = {_text((card,)): penalties((card,), self.rules)[0] for card in cards}
        if self.rules.unopened_penalty is not None:
            alone[UNOPENED] = self.rules.unopened_penalty
        each = {str(card): penalties((card, card), self.rules)[0] for card in cards}
        return super().price_lists() | {"hands": PriceList("hand-", alone, each, ["one_turn"], [f"hand-{PARTNER}"])}

    def open_place(self) -> Place | None:
        seat = self.entered.get("screen", "")
        if seat.removeprefix(PARTNER) not in self.sides:
            return None
        hands = {name: _cards_in(text) for name, text in self.entered.items() if name.startswith("hand-")}
        held = hands.pop(f"hand-{seat}", ())

        def check(groups: Groups) -> None:
            seen = Seen()
            for other in hands.values():
                # A fault among the other hands is shown beside them, and must not hold up this one.
                with suppress(Impossible):
                    seen.add(other, "hands")
            check_hand(groups[0], seen, "hands")

        def fields(groups: Groups) -> dict[str, list[str]]:
            # The keys show no suits, so a suit that was misread could not be put right there.
            return {f"hand-{seat}": [_text(tuple(card.rank if isinstance(card, Card) else card for card in groups[0]))]}

        return Place(
            held=[held],
            keys=(*Rank, JOKER),
            check=check,
            fields=fields,
            worth=lambda cards: hand_value(cards, self.rules),
            suits_count=False,
        )

    def place_of(self, problem: Impossible) -> str:
        prefix = {"hands": "hand-", "partners": f"hand-{PARTNER}"}.get(problem.field)
        return f"{prefix}{problem.side}" if prefix and problem.side in self.sides else problem.field


def _hand(text: str, field: str, side: SideId) -> Hand:
    if sat_out(text):
        return Uncounted.ABSENT
    if text.strip().lower() == UNOPENED:
        return Uncounted.UNOPENED
    if is_digits(text.strip()) and not _ONE_CARD.fullmatch(text):
        return whole_number(text, field, side) or 0
    words = _BETWEEN_CARDS.split(_JOKER_WORDS.sub("JK", text))
    return tuple(read_card_or_rank(word, field, side) for word in words if word)


def _cards_in(text: str) -> tuple[HandCard, ...]:
    """The cards in a hand's field. A total, or a text that cannot be read, has none."""
    with suppress(Impossible):
        if isinstance(hand := _hand(text, "hands", ""), tuple):
            return hand
    return ()


def _text(hand: Hand) -> str:
    if isinstance(hand, Uncounted):
        return SAT_OUT if hand is Uncounted.ABSENT else UNOPENED
    return str(hand) if isinstance(hand, int) else "".join(f"{card} " for card in spell(hand))
