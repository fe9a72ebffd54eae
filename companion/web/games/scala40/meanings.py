"""What a sentence asks about Scala 40, and the suits that it takes for granted."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from companion.rules.cards import AnyCard, Card, Joker, Rank, Suit
from companion.rules.problems import Impossible
from companion.rules.referee.question import HAND, Position
from companion.rules.scala40.hand import penalties
from companion.rules.scala40.house import Scala40Rules
from companion.rules.scala40.pack import DEALT
from companion.rules.scala40.questions import BEST, CLOSE, DISCARD, HAND_VALUE, LAYOFF, MELD, OPENING, PICKUP, SWAP
from companion.rules.scala40.referee import Refused
from companion.rules.scala40.referee.meld import SMALLEST
from companion.web.referee.dispute import Cards, Dispute
from companion.web.rulebook.contract import Group, Meant, Said
from companion.web.shared.languages import _

_ASKS_TOGETHER = {
    frozenset({"meld", "lay"}): "lay",
    frozenset({"meld", "worth"}): "meld",
    frozenset({"lay", "worth"}): "meld",
    frozenset({"meld", "open"}): "open",
    frozenset({"lay", "open"}): "open",
    frozenset({"worth", "open"}): "open",
}
#: Conditions that are no switch of the referee's.
_NO_SWITCH = frozenset({"opened", "whole_hand"})


def meant(said: Said, rules: Scala40Rules) -> Meant | None:
    if "go_down" in said.asks:
        return _going_down(said, rules)
    if "closed" in said.conditions:
        return None if said.cards("hand", "held") else meant(_without(said, "closed"), rules)
    if "after" in said.conditions:
        return meant(_without(said, "after"), rules) if _comes_next(said.cards("card"), said.cards("melds")) else None
    ask = next(iter(said.asks)) if len(said.asks) == 1 else _ASKS_TOGETHER.get(said.asks)
    standing = said.conditions & {"opened", "unopened", "just_opened"}
    if len(standing) > 1 or (said.two_players and said.conditions):
        return None
    # "I opened with these, can I lay those?" tells of two turns.
    if said.asks == {"lay", "open"} and "cards" in said.twice:
        return None
    if said.asks == {"discard", "close"} and said.only("card", "melds"):
        ask, said = "discard", replace(said, conditions=said.conditions | {"last_in_hand"})
    if not said.asks and not said.two_players and said.roles.keys() == {"thrown", "melds"}:
        # Only told, and not asked: "she threw the 9 with 6 7 8 on the table".
        ask, said = "discard", _recast(said, "thrown", "card")
    said = _recast(said, "thrown", "top")
    if "joker" in said.roles:
        with_joker = {role: groups for role, groups in said.roles.items() if role != "joker"}
        said = replace(said, roles=with_joker | {"cards": (said.cards("cards", "joker"),)})
    if said.two_players and len(said.roles.get("held", ())) > 1:
        return None
    # Whether "a run that I have" is laid decides a discard or a close.
    if "owned" in said.roles and ask in ("discard", "close", "close_with_all"):
        return None
    said = _recast(said, "owned", "melds")
    match ask:
        case "any" | "meld" | "lay" | "open" | "worth" | "best":
            return _of_one_list(ask, said, rules)
        case "layoff" | "swap" | "discard":
            return _of_a_card(ask, said)
        case "pickup" | "take":
            return _pickup(ask, said, rules)
        case "close":
            return _close(said, rules)
        case "close_with_all":
            # The referee would keep a card back to discard, so only its "no" answers this.
            asked = _close(said, rules)
            return asked if asked and suited(asked) and _reason(asked, rules) else None
    return None


def _going_down(said: Said, rules: Scala40Rules) -> Meant | None:
    """It is opening, unless the player is said to have opened."""
    opened = "opened" in said.conditions
    asked = meant(replace(said, asks=said.asks - {"go_down"} | {"lay" if opened else "open"}), rules)
    if not asked or opened or "unopened" in said.conditions:
        return asked
    return replace(asked, assumed=(_("Assuming that the player has not opened yet."),))


def _without(said: Said, condition: str) -> Said:
    return replace(said, conditions=said.conditions - {condition})


def _comes_next(cards: Group, run: Group) -> bool:
    """The referee tries both ends of a run, so "after" is ruled on only for the rank that follows its last card."""
    card, last = (_rank(cards[0]), _rank(run[-1])) if len(cards) == 1 and run else (None, None)
    return card is not None and last is not None and card == last % len(Rank) + 1


def _recast(said: Said, role: str, as_role: str) -> Said:
    roles = dict(said.roles)
    if groups := roles.pop(role, ()):
        roles[as_role] = (*roles.get(as_role, ()), *groups)
    return replace(said, roles=roles)


def _close(said: Said, rules: Scala40Rules) -> Meant | None:
    hand = ["closing", "hand", "held", "drawn"]
    if said.roles.keys() - {"melds"} == {"cards", "card"}:
        # The referee finds its own way to close, which must not excuse cards that were laid wrongly.
        if len(said.cards("card")) > 1 or not _is_grouped(Meant(OPENING, {"cards": said.roles["cards"]}), rules):
            return None
        hand = ["cards", "card"]
    # In "he closed and I am left with…" the hand is not the one that closed.
    if not said.only(*hand, "melds") or (said.two_players and said.cards("held", "hand")):
        return None
    zones = {HAND: (said.cards(*hand),), "melds": _melds(said.roles.get("melds", ()))}
    return Meant(CLOSE, zones, said.conditions - _NO_SWITCH - {"just_drawn"})


def _of_one_list(ask: str, said: Said, rules: Scala40Rules) -> Meant | None:
    lists = said.roles.keys() - {"drawn"}
    if len(lists) != 1 or not said.only("cards", "hand", "held", "drawn"):
        return None
    [role] = lists
    cards, groups = said.cards(role, "drawn"), said.roles[role]
    pair = said.asks <= {"meld", "lay"} and "meld" in said.asks and said.typed.counts
    if len(cards) < (2 if pair else SMALLEST if ask != "worth" else 1 if role == "hand" else 2):
        return None
    if said.conditions - {"unopened", "whole_hand", "opened", "penalty"} or (
        "whole_hand" in said.conditions and ask != "worth" and ask != "best"
    ):
        return None
    meld, hand = Meant(MELD, {"cards": (cards,)}), Meant(HAND_VALUE, {"cards": (cards,)})
    opening = Meant(OPENING, {"cards": groups if len(groups) > 1 and role == "cards" else (cards,)})
    one_meld = len(groups) == 1 and _reason(meld, rules) is None
    several = not one_meld and len(cards) >= 2 * SMALLEST
    if "penalty" in said.conditions:
        return hand if "worth" in said.asks else None
    if ask == "any":
        ranks = [card for card in cards if not isinstance(card, Joker)]
        if not said.typed.suited:
            # "Three kings" alone is a question for the book, and "is the king 10" is no list of cards.
            if not said.typed.counts or len(set(cards)) == 1:
                return None
            if said.padded:
                return meld if one_meld or len(set(ranks)) == 1 else None
            return meld if one_meld and len(ranks) > 1 else hand
        return opening if several else meld
    if ask == "worth":
        # What coins or a settebello are worth is a question about another game.
        if said.typed.named or said.typed.italian_suits:
            return None
        if role == "hand" or not (one_meld or (several and _is_grouped(opening, rules))):
            return hand
        laid = meld if one_meld else opening
        if _value(laid, rules) != sum(penalties(cards, rules)):
            return replace(laid, or_else=hand)
        return laid if said.typed.suited or len(set(cards)) == 1 else hand
    if ask == "best":
        return Meant(BEST, {HAND: (cards,)})
    if ask == "meld":
        if several and _is_grouped(opening, rules):
            return opening if "worth" in said.asks else None
        return meld
    if ask == "lay" and "unopened" not in said.conditions and not several:
        return meld
    if "opened" in said.conditions:
        return None
    if (role != "cards" or len(cards) >= DEALT) and not _is_grouped(opening, rules):
        return Meant(BEST, {HAND: (cards,)})
    # Cards that make no melds may have been counts: "3 10 e 3 5".
    if any(card in (Rank.TWO, Rank.THREE, Rank.FOUR) for card in cards[:-1]) and not _is_grouped(opening, rules):
        return None
    # "Can I open with four kings and a 5?" is yes of a hand, and no of cards that are all laid.
    if len(groups) == 1 and len(cards) > SMALLEST + 1 and _reason(opening, rules) is Refused.LEFT_OVER:
        fewer = (Meant(OPENING, {"cards": (cards[:at] + cards[at + 1 :],)}) for at in range(len(cards)))
        return None if any(_reason(each, rules) is None for each in fewer) else opening
    return opening


def _is_grouped(opening: Meant, rules: Scala40Rules) -> bool:
    return _reason(opening, rules) in (None, Refused.SHORT_OF_FORTY)


def _value(laid: Meant, rules: Scala40Rules) -> int:
    """What a legal meld, or cards that are all in melds, are worth on the table."""
    value: int = laid.question.judge(Position(suited(laid) or {}), rules).outcome.value
    return value


def _reason(asked: Meant, rules: Scala40Rules) -> object:
    """Why the referee says no, or None if it says yes."""
    try:
        dispute = Dispute(asked.question, rules, suited(asked) or {}, asked.switches)
        ruling = asked.question.judge(dispute.position, rules)
    except Impossible as problem:
        return problem.code
    return None if ruling.legal else ruling.reason


def _of_a_card(ask: str, said: Said) -> Meant | None:
    roles = dict(said.roles)
    if "melds" not in roles and "card" in roles and "held" in roles and ask != "discard":
        roles["melds"] = roles.pop("held")
    for role in ("drawn", "hand", "held"):
        if role in roles and len(said.cards(role)) == 1 and roles.get("card", roles[role]) == roles[role]:
            roles["card"] = roles.pop(role)
    said = replace(said, roles=roles)
    card, melds = said.cards("card"), _melds(roles.get("melds", ()))
    if not said.only("card", "melds"):
        return None
    zones, switches = {"card": (card,), "melds": melds}, said.conditions - _NO_SWITCH
    if "whole_hand" in said.conditions:
        switches |= {"last_in_hand"}
    if ask != "discard":
        return Meant(LAYOFF if ask == "layoff" else SWAP, zones, switches - {"just_drawn"})
    # With no meld named, only a joker or a last card can be ruled on.
    if melds or "last_in_hand" in switches or (switches and all(isinstance(each, Joker) for each in card)):
        return Meant(DISCARD, zones, switches - {"just_opened"})
    return None


def _pickup(ask: str, said: Said, rules: Scala40Rules) -> Meant | None:
    hand, melds = said.cards("hand", "held"), _melds(said.roles.get("melds", ()))
    top = said.cards("top")
    if not said.only("top", "hand", "held", "melds") or len(top) != 1 or (len(hand) < 2 and not melds):
        return None
    # A bare "take" may be another game's capture, or a joker taken from a meld.
    if ask == "take" and (said.typed.italian_suits or not isinstance(top[0], Card)):
        return None
    asked = Meant(PICKUP, {"card": (top,), HAND: (hand,), "melds": melds}, said.conditions - _NO_SWITCH)
    if suited(asked) is None or "whole_hand" in said.conditions or len(hand) >= DEALT:
        return asked
    if not hand or _reason(asked, rules) is Refused.NO_CARD_TO_DISCARD:
        spare = _spare([*top, *hand, *(card for meld in melds for card in meld)])
        note = _("Assuming one more card in hand, to discard.")
        asked = replace(asked, zones={**asked.zones, HAND: ((*hand, spare),)}, assumed=(note,))
    return asked


def _spare(cards: Sequence[AnyCard | Rank]) -> Card:
    """A card that has as little as possible to do with the others."""
    ranks = [rank for rank in map(_rank, cards) if rank]
    suits = [card.suit for card in cards if isinstance(card, Card)]
    far = max(list(Rank)[1:], key=lambda rank: min((abs(rank - each) for each in ranks), default=0))
    return Card(far, min(Suit, key=suits.count))


def _rank(card: AnyCard | Rank) -> Rank | None:
    return None if isinstance(card, Joker) else card.rank if isinstance(card, Card) else card


def _melds(groups: Sequence[Group]) -> tuple[Group, ...]:
    """A list of the table's cards, cut wherever a whole meld is followed by a card that cannot belong to it."""
    melds: list[Group] = []
    for group in groups:
        start = 0
        for at in range(SMALLEST, len(group) - SMALLEST + 1):
            if at - start >= SMALLEST and not _belongs(group[at], group[start:at]):
                melds.append(group[start:at])
                start = at
        melds.append(group[start:])
    return tuple(melds)


def _belongs(card: AnyCard | Rank, meld: Group) -> bool:
    ranks, rank = [rank for rank in map(_rank, meld) if rank], _rank(card)
    if rank is None or not ranks:
        return True
    if len(ranks) > 1 and len(set(ranks)) == 1:
        return rank is ranks[0]
    suits = {each.suit for each in (*meld, card) if isinstance(each, Card)}
    gap = 1 + len(meld) - 1 - max(at for at, each in enumerate(meld) if _rank(each))
    return len(suits) < 2 and abs(rank - ranks[-1]) in (gap, len(Rank) - gap)


def suited(asked: Meant) -> Mapping[str, tuple[Cards, ...]] | None:
    """Cards of one rank are of different suits, and other cards follow the suit of the nearest."""
    zones: dict[str, tuple[Cards, ...]] = {}
    named = [tuple(card for card in group if isinstance(card, Card)) for group in asked.zones.get("card", ())]
    for zone in sorted(asked.zones, key=lambda each: each == "card"):
        others = [group for groups in zones.values() for group in groups] if zone == "card" else named
        zones[zone] = tuple(_with_suits(group, others) for group in asked.zones[zone])
    hand = [card for group in asked.zones.get(HAND, ()) for card in group]
    # Nobody would guess the suits of a hand's odd cards.
    if sum(isinstance(card, Rank) and hand.count(card) == 1 for card in hand) > SMALLEST + 1:
        return None
    return {zone: zones[zone] for zone in asked.zones}


def _with_suits(group: Group, others: Sequence[Cards]) -> Cards:
    done: list[AnyCard] = []
    for at, card in enumerate(group):
        if not isinstance(card, Rank):
            done.append(card)
            continue
        sets = [other for other in others if list(map(_rank, other)).count(card) > 1]
        beside = sets[0] if sets else [each for other in others for each in other]
        known = [each for each in (*done, *group[at:], *beside) if isinstance(each, Card)]
        if sets or list(map(_rank, group)).count(card) > 1:
            suit = min(Suit, key=lambda each: known.count(Card(card, each)))
        else:
            near = min(
                known, key=lambda each: min(abs(each.rank - card), len(Rank) - abs(each.rank - card)), default=None
            )
            suit = near.suit if near else Suit.HEARTS
        done.append(Card(card, suit))
    return tuple(done)
