"""A round of Scala 40, as its form gives it: who closed, and one line of text for each other hand."""

import re
from dataclasses import replace

from companion.rules.cards import read_card_or_rank, spell
from companion.rules.problems import Impossible
from companion.rules.scala40.house import Scala40Rules
from companion.rules.scala40.score import Hand, Scala40Entry, Uncounted
from companion.rules.sheet import Round
from companion.rules.table import SideId
from companion.web.forms.round import SAT_OUT, RoundForm, sat_out
from companion.web.forms.typed import FormProblem, Typed, is_whole

UNOPENED = "x"
_JOKER_WORDS = re.compile(r"jolly|joker", re.IGNORECASE)
_BETWEEN_CARDS = re.compile(r"[\s,+]+")
#: A number alone is a total. The keypad ends every card with a space, so its lone 7 stays a card.
_ONE_CARD = re.compile(r"([2-9]|10) ")


class Scala40Form(RoundForm[Scala40Rules]):
    template = "round/scala40.html"
    modes = ("hands", "points")

    def read(self) -> Scala40Entry:
        if not self.typed.get("closer"):
            raise Impossible(FormProblem.WHO_CLOSED, "closer")
        return self.so_far()

    def so_far(self) -> Scala40Entry:
        closer = self.side_in("closer", "closer") if self.typed.get("closer") else None
        # A round that waited on a phone may hold the hand of someone who has gone out since: the rules refuse that.
        texts = {name.removeprefix("hand-"): text for name, text in self.typed.items() if name.startswith("hand-")}
        entry = Scala40Entry(closer, {side: _hand(text, side) for side, text in texts.items() if text.strip()})
        if closer is None:
            return entry
        # As on paper, the closer may be given a 0.
        hands = {side: hand for side, hand in entry.hands.items() if side != closer or hand != 0}
        return replace(entry, hands=hands, one_turn="one_turn" in self.typed)

    def fields_for(self, played: Round) -> Typed:
        entry = played.entry
        assert isinstance(entry, Scala40Entry)
        hands = {f"hand-{side}": _text(hand) for side, hand in entry.hands.items()}
        return Typed({"closer": entry.closer or "nobody"} | hands | ({"one_turn": "on"} if entry.one_turn else {}))

    def place_of(self, problem: Impossible) -> str:
        return f"hand-{problem.side}" if problem.field == "hands" and problem.side in self.sides else problem.field


def _hand(text: str, side: SideId) -> Hand:
    if sat_out(text):
        return Uncounted.ABSENT
    if text.strip().lower() == UNOPENED:
        return Uncounted.UNOPENED
    if is_whole(text.strip()) and not _ONE_CARD.fullmatch(text):
        return int(text.strip())
    words = _BETWEEN_CARDS.split(_JOKER_WORDS.sub("JK", text))
    return tuple(read_card_or_rank(word, "hands", side) for word in words if word)


def _text(hand: Hand) -> str:
    if isinstance(hand, Uncounted):
        return SAT_OUT if hand is Uncounted.ABSENT else UNOPENED
    return str(hand) if isinstance(hand, int) else "".join(f"{card} " for card in spell(hand))
