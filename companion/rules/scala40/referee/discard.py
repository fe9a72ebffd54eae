"""Rule on whether a card may be thrown on the discard pile."""

from collections.abc import Sequence

from companion.rules.cards import AnyCard, Joker, undeclared
from companion.rules.referee.problems import check_held, check_size
from companion.rules.referee.ruling import Ruling
from companion.rules.scala40.house import CLASSIC, Scala40Rules
from companion.rules.scala40.pack import DEALT, check_pack
from companion.rules.scala40.referee.additions import lay_off
from companion.rules.scala40.referee.meld import Meld
from companion.rules.scala40.referee.melding import Cards
from companion.rules.scala40.referee.naming import whichever_suit
from companion.rules.scala40.referee.reasons import Allowed, Refused, refuse
from companion.rules.scala40.rule_ids import Rule


def judge_discard(
    card: AnyCard,
    rules: Scala40Rules = CLASSIC,
    *,
    table: Sequence[Cards] = (),
    opened: bool = True,
    just_drawn: bool = False,
    hand: Cards | None = None,
) -> Ruling[None]:
    """Rule on throwing a card, which may be banned if it is a joker or fits a meld on the table.

    `hand` includes the card thrown. Give it to allow for a closing discard, and for a hand in which every card is
    banned.
    """
    check_pack([*(("table", meld) for meld in table), ("card", [card]) if hand is None else ("hand", hand)])
    if hand is not None:
        check_size(hand, "hand", DEALT + 1)
        check_held(undeclared([card]), undeclared(hand), "hand")
    return whichever_suit(
        lambda melds: _judge(card, hand, melds, rules, opened=opened, just_drawn=just_drawn),
        table,
        hand or [card],
        rules,
    )


def _judge(
    card: AnyCard, hand: Cards | None, melds: Sequence[Meld], rules: Scala40Rules, *, opened: bool, just_drawn: bool
) -> Ruling[None]:
    def extended_by(held: AnyCard) -> Meld | None:
        return next((meld for meld in melds if lay_off(meld, [held], rules).legal), None)

    def barred(held: AnyCard) -> bool:
        return isinstance(held, Joker) or extended_by(held) is not None

    def allow(reason: Allowed, rule: Rule = Rule.DISCARD_BAN) -> Ruling[None]:
        return Ruling(True, reason, rule, {"card": card, "melds": len(melds)})

    if hand is not None and len(hand) == 1:
        return allow(Allowed.CLOSING_DISCARD, Rule.CLOSING)
    if not barred(card):
        frees = any(card in meld.freeing for meld in melds)
        return allow(Allowed.ONLY_FREES_A_JOKER if frees else Allowed.FITS_NO_MELD)
    if rules.discard_ban == "nobody":
        return allow(Allowed.NO_BAN)
    if rules.discard_ban == "unopened" and opened:
        return allow(Allowed.BAN_SPARES_OPENED)
    if just_drawn and rules.drawn_card_exempt:
        return allow(Allowed.JUST_DRAWN)
    if hand is not None and all(map(barred, hand)):
        return allow(Allowed.EVERY_CARD_BARRED)
    if isinstance(card, Joker):
        return refuse(Refused.JOKER_DISCARD, [card])
    return refuse(Refused.PLAYABLE_DISCARD, [card], card=card, meld=extended_by(card))
