"""A sentence or two for each ruling of Scala 40."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from companion.rules.cards import Card, Rank, Suit, undeclared
from companion.rules.referee.ruling import Ruling
from companion.rules.scala40.referee import TO_OPEN, Allowed, Kind, Meld, MoveType, Refused
from companion.rules.scala40.referee.meld import faces
from companion.web.referee.phrases import all_of, capitalised, number, plural, span, the
from companion.web.referee.verdict import added_up
from companion.web.shared.languages import N_, _, ngettext
from companion.web.shared.wording.cards import FRENCH, Deck, is_suitless

AnyRuling = Ruling[Any]


def meld_name(meld: Meld) -> str:
    """Name a meld: "the set of kings", "the run of hearts from 5 to 7"."""
    if meld.kind is Kind.SET:
        return _("the set of %(ranks)s", ranks=plural(meld.rank))
    if all(map(is_suitless, faces(meld.cards))):
        return _("the run %(span)s", **_ends(meld))
    return _("the run of %(suit)s %(span)s", **_ends(meld))


def _ends(run: Meld) -> dict[str, str]:
    """The placeholders `suit` and `span` for a run."""
    low, *_middle, high = faces(run.cards)
    return {"suit": FRENCH.suit(low.suit), "span": span(low.rank, high.rank)}


def short_of_forty(value: int) -> str:
    """The headline for melds that do not open: "38, two short"."""
    missing = TO_OPEN - value
    return ngettext("%(value)s, one short", "%(value)s, %(number)s short", missing, value=value, number=number(missing))


def _meld(ruling: AnyRuling) -> str:
    meld: Meld = _outcome(ruling)
    count, missing = number(len(meld.cards)), TO_OPEN - meld.value
    if meld.kind is Kind.RUN:
        what = _("%(count)s %(suit)s in a row, %(span)s.", count=count, **_ends(meld))
    else:
        what = _("%(count)s %(ranks)s, each of another suit.", count=count, ranks=plural(meld.rank))
    if ruling.facts.get("must_name"):
        what += " " + _("At this table the joker must name its suit.")
    if ruling.facts.get("without_jokers"):
        return what + " " + _("It counts %(value)s towards the 40.", value=meld.value_without_jokers)
    if missing <= 0:
        return what + " " + _("Worth %(value)s: enough to open.", value=meld.value)
    worth = ngettext(
        "Worth %(value)s: one short of the 40 to open.",
        "Worth %(value)s: %(number)s short of the 40 to open.",
        missing,
        value=meld.value,
        number=number(missing),
    )
    return f"{what} {worth}"


def _arithmetic(ruling: AnyRuling) -> str:
    opening = _outcome(ruling)
    melds = opening.melds
    if opening.value < sum(meld.value for meld in melds):
        return _("%(value)s without the jokers", value=opening.value)
    values = melds[0].values if len(melds) == 1 else [meld.value for meld in melds]
    return added_up(values)


def _opens(ruling: AnyRuling) -> str:
    return _("%(sum)s, and 40 is enough to open.", sum=_arithmetic(ruling))


def _short(ruling: AnyRuling) -> str:
    missing = TO_OPEN - ruling.facts["value"]
    return ngettext(
        "%(sum)s: one short of the 40 to open.",
        "%(sum)s: %(number)s short of the 40 to open.",
        missing,
        sum=_arithmetic(ruling),
        number=number(missing),
    )


def _lays_off(ruling: AnyRuling) -> str:
    if shares := ruling.facts.get("shares"):
        return " ".join(capitalised(_extends(share)) for share in shares if share)
    after = _outcome(ruling)
    return _extends(ruling) + (" " + _("It now goes %(span)s.", **_ends(after)) if after.kind is Kind.RUN else "")


def _extends(ruling: AnyRuling) -> str:
    cards = ruling.facts["cards"]
    return ngettext(
        "%(cards)s extends %(meld)s.",
        "%(cards)s extend %(meld)s.",
        len(cards),
        cards=all_of(cards),
        meld=meld_name(ruling.facts["before"]),
    )


def _swaps(ruling: AnyRuling) -> str:
    said = _("The joker stands for %(card)s, so the two may be exchanged.", card=the(ruling.facts["card"]))
    then = _("It must be played in this turn.") if ruling.facts["must_play"] else _("It may be kept in hand.")
    return f"{said} {then}"


def _picks_up(ruling: AnyRuling) -> str:
    card = ruling.facts["card"]
    move = next(move for move in _outcome(ruling).moves if card in undeclared(move.cards))
    ways = {
        MoveType.MELD: N_("%(card)s goes down at once in a new meld, and a card is left to discard."),
        MoveType.LAYOFF: N_("%(card)s goes at once onto a meld on the table, and a card is left to discard."),
        MoveType.SWAP: N_("%(card)s frees a joker at once, and a card is left to discard."),
    }
    return _(ways[move.type], card=the(card))


def _fits_no_meld(ruling: AnyRuling) -> str:
    if ruling.facts["melds"]:
        return _("%(card)s extends none of these melds, so it may be thrown.", card=the(ruling.facts["card"]))
    return _("%(card)s may be thrown, as long as it extends no meld on the table.", card=the(ruling.facts["card"]))


def _closes(ruling: AnyRuling) -> str:
    plan = _outcome(ruling)
    if not plan.moves:
        return _("%(card)s is the last card: discarding it closes the round.", card=the(plan.discard))
    if ruling.facts["opens"]:
        return _("The hand opens and goes down in one turn, leaving %(card)s to discard.", card=the(plan.discard))
    return _("Every card goes down except %(card)s, the closing discard.", card=the(plan.discard))


def _joker_limit(ruling: AnyRuling) -> str:
    most = ruling.facts["most"]
    return ngettext(
        "%(number)s jokers: at this table a meld may hold only one.",
        "%(number)s jokers: at this table a meld may hold only %(most)s.",
        most,
        number=number(ruling.facts["count"]),
        most=number(most),
    )


def _wrong_rank(ruling: AnyRuling) -> str:
    return ngettext(
        "%(culprits)s does not belong with the %(ranks)s: a set is all of one rank.",
        "%(culprits)s do not belong with the %(ranks)s: a set is all of one rank.",
        len(ruling.culprits),
        **_facts(ruling),
    )


def _wrong_suit(ruling: AnyRuling) -> str:
    return ngettext(
        "%(culprits)s does not belong with the %(suit)s: a run is all of one suit.",
        "%(culprits)s do not belong with the %(suit)s: a run is all of one suit.",
        len(ruling.culprits),
        **_facts(ruling),
    )


def _gap(ruling: AnyRuling) -> str:
    missing, jokers = ruling.facts["missing"], ruling.facts["jokers"]
    said = ngettext("%(cards)s is missing", "%(cards)s are missing", len(missing), cards=all_of(missing))
    if not jokers:
        return _("%(missing)s: a run has no gaps.", missing=said)
    return ngettext(
        "%(missing)s: one joker cannot fill them all.",
        "%(missing)s: %(number)s jokers cannot fill them all.",
        jokers,
        missing=said,
        number=number(jokers),
    )


def _left_over(ruling: AnyRuling) -> str:
    return ngettext(
        "%(culprits)s is left over at best: every card laid must be in a meld.",
        "%(culprits)s are left over at best: every card laid must be in a meld.",
        len(ruling.culprits),
        **_facts(ruling),
    )


def _not_the_jokers_card(ruling: AnyRuling) -> str:
    wanted = all_of(ruling.facts["wanted"], either=True)
    return _("It takes %(wanted)s to free a joker here, not %(card)s.", wanted=wanted, card=the(ruling.facts["card"]))


def _cannot_open(ruling: AnyRuling) -> str:
    value = ruling.facts["value"]
    if value or ruling.facts.get("without_jokers"):
        return _("Closing still needs an opening of 40, and the best melds here make %(value)s.", value=value)
    return _("Closing still needs an opening of 40, and this hand can lay no meld.")


def _stuck(ruling: AnyRuling) -> str:
    return stay_in_hand(all_of(ruling.culprits), ruling.facts["table_barred"])


def stay_in_hand(cards: str, table_barred: bool) -> str:
    """Say which cards keep a hand from closing. `table_barred` adds that laying off is not allowed in this turn."""
    said = _("At best %(culprits)s stay in hand, and closing leaves just one card.", culprits=cards)
    return said + " " + _("Here nobody may lay off in the turn of opening.") if table_barred else said


#: For each reason, a text whose placeholders `_facts` supplies, or a function that words the ruling.
SENTENCES: Mapping[str, str | Callable[[AnyRuling], str]] = {
    Allowed.SET: _meld,
    Allowed.RUN: _meld,
    Allowed.OPENS: _opens,
    Allowed.MELDS: N_("Every card is in a meld, and a player who has opened needs no 40."),
    Allowed.LAYS_OFF: _lays_off,
    Allowed.SWAPS: _swaps,
    Allowed.PICKS_UP: _picks_up,
    Allowed.PICKS_UP_TO_OPEN: N_("%(card)s goes down at once in an opening of %(value)s."),
    Allowed.FITS_NO_MELD: _fits_no_meld,
    Allowed.ONLY_FREES_A_JOKER: N_("%(card)s would only free a joker. It extends no meld, so it may be thrown."),
    Allowed.NO_BAN: N_("At this table any card may be thrown, even %(card)s."),
    Allowed.BAN_SPARES_OPENED: N_("At this table a player who has opened may throw any card, even %(card)s."),
    Allowed.JUST_DRAWN: N_("The card just drawn from the stock may always be thrown, even %(card)s."),
    Allowed.CLOSING_DISCARD: N_("%(card)s is the last card, and nothing bars the closing discard."),
    Allowed.EVERY_CARD_BARRED: N_("Every card in the hand is barred, so any may be thrown, even %(card)s."),
    Allowed.CLOSES: _closes,
    Refused.TOO_FEW_CARDS: N_("Only %(culprits)s: a meld needs at least three cards."),
    Refused.ONLY_JOKERS: N_("Nothing but jokers: a meld needs at least one real card."),
    Refused.JOKER_LIMIT: _joker_limit,
    Refused.SUIT_TWICE: N_("%(count)s %(ranks)s of %(suit)s: a set needs different suits."),
    Refused.SET_TOO_BIG: N_("%(count)s %(ranks)s: a set has at most four cards, one of each suit."),
    Refused.WRONG_RANK: _wrong_rank,
    Refused.WRONG_SUIT: _wrong_suit,
    Refused.RANK_TWICE: N_("%(count)s %(ranks)s of %(suit)s: a run holds each card once."),
    Refused.GAP: _gap,
    Refused.ACE_WRAPS: N_("King, ace, 2 is no run: the ace is high or low, never both."),
    Refused.RUN_TOO_LONG: N_("%(count)s cards: at this table a run has at most %(most)s."),
    Refused.TWO_REAL_ACES: N_("Two real aces: in a run from ace to ace, one of them must be a joker."),
    Refused.MIXTURE: N_("%(culprits)s are neither all of one rank nor all of one suit."),
    Refused.SHORT_OF_FORTY: _short,
    Refused.LEFT_OVER: _left_over,
    Refused.NO_CARD_TO_DISCARD: N_("That takes all %(count)s cards of the hand, and one must be left to discard."),
    Refused.NOT_OPENED: N_("Until a player has opened with 40, they may not play %(culprits)s on any meld."),
    Refused.JUST_OPENED: N_("At this table nobody may play %(culprits)s on a meld in the very turn of opening."),
    Refused.JOKER_KEEPS_ITS_PLACE: N_(
        "The joker already stands for %(card)s, and never shifts. The card may be swapped for it instead."
    ),
    Refused.NO_JOKER: N_("There is no joker to take in %(meld)s."),
    Refused.JOKER_FOR_JOKER: N_("One joker cannot free another: it takes the real card."),
    Refused.NOT_THE_JOKERS_CARD: _not_the_jokers_card,
    Refused.STOCK_ONLY: N_("Until a player has opened, they draw from the stock and may not take %(card)s."),
    Refused.NO_USE_FOR_DISCARD: N_(
        "%(card)s would have to go down in this turn, but makes no new meld and fits none that is given."
    ),
    Refused.DISCARD_NOT_IN_OPENING: N_("%(card)s would have to be in the opening, but makes no meld with this hand."),
    Refused.DISCARD_DOES_NOT_OPEN: N_("With %(card)s the best opening makes %(value)s, and it takes 40."),
    Refused.FREED_JOKER_UNPLAYED: N_(
        "That works only by freeing a joker and not playing it. At this table it must go down in the same turn."
    ),
    Refused.JOKER_DISCARD: N_("A joker may not be thrown, except to close or when every card in hand is barred."),
    Refused.PLAYABLE_DISCARD: N_("%(card)s extends %(meld)s, so it may not be thrown."),
    Refused.FIRST_TURN: N_("Nobody may close on their first turn, whatever they hold."),
    Refused.CANNOT_OPEN: _cannot_open,
    Refused.CARDS_STUCK: _stuck,
    Refused.OPENING_SPOILS_CLOSE: N_(
        "These cards would close after an opening, but no way of laying 40 first lets all the rest go down."
    ),
}


def _outcome(ruling: AnyRuling) -> Any:
    """The outcome of a ruling that is known to have one, typed so that no check for None is needed."""
    return ruling.outcome


def _facts(ruling: AnyRuling) -> dict[str, object]:
    """The ruling's facts in words, as the placeholders of `SENTENCES`."""
    said: dict[str, object] = {"culprits": all_of(ruling.culprits)}
    for name, fact in ruling.facts.items():
        match fact:
            case Card():
                said |= {name: the(fact), "ranks": plural(fact.rank), "suit": FRENCH.suit(fact.suit)}
            case Rank():
                said["ranks"] = plural(fact)
            case Suit():
                said[name] = FRENCH.suit(fact)
            case Meld():
                said[name] = meld_name(fact)
            case int():
                said[name] = number(fact) if name == "count" else fact
            case _ if name == "card":
                said[name] = the(fact)
    return said


def say(ruling: AnyRuling, _deck: Deck) -> str:
    """Word the reason for a ruling. Scala 40 is always played with French suits."""
    sentence = SENTENCES[ruling.reason]
    said = [sentence(ruling) if callable(sentence) else _(sentence) % _facts(ruling)]
    if ruling.facts.get("without_jokers"):
        said.append(no_jokers_in_the_forty())
    if supposing := ruling.facts.get("supposing"):
        said.append(_supposing(supposing))
    return " ".join(said)


def no_jokers_in_the_forty() -> str:
    return _("At this table only what would be a meld without its jokers counts towards the 40.")


def _supposing(named: Sequence[Card]) -> str:
    return ngettext(
        "That is if the joker on the table is %(cards)s. With another suit the way differs, but not the answer.",
        "That is if the jokers on the table are %(cards)s. With other suits the way differs, but not the answer.",
        len(named),
        cards=all_of(named),
    )
