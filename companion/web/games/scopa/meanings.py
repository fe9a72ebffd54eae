"""What a sentence asks about Scopa. Only the Primiera needs suits."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from companion.rules.cards import AnyCard, Card, Joker, Rank, Suit
from companion.rules.problems import Impossible
from companion.rules.scopa.house import ScopaRules
from companion.rules.scopa.questions import CAPTURES, DEAL, PLAY, PRIMIERA, SCOPA
from companion.rules.scopa.referee import FACE_UP, how_it_takes
from companion.rules.scopa.rule_ids import ScopaRuleId
from companion.web.referee.dispute import Cards, Dispute
from companion.web.referee.words import say
from companion.web.rulebook.contract import Group, Meant, Said
from companion.web.rulebook.rulings import BoxRuling, rule_on
from companion.web.rulebook.suits import with_suits, without_suit
from companion.web.shared.games.parts import deck_for
from companion.web.shared.languages import _

# Coins come last, since they score and a table may play without their four.
_PLAIN_FIRST = (Suit.SPADES, Suit.HEARTS, Suit.CLUBS, Suit.DIAMONDS)


def meant(said: Said, rules: ScopaRules) -> Meant | None:
    if any(isinstance(card, Joker) for card in said.cards(*said.roles)):
        return None
    if "primiera" in said.asks:
        piles = said.roles.get("pile") or said.roles.get("held", ())
        plain = said.asks == {"primiera"} and len(said.roles) == 1 and not said.conditions
        # A longer list may be two sides' cards with only a comma between them.
        if len(piles) == 1 and not len(Suit) <= len(piles[0]) <= len(Suit) + 1:
            return None
        return Meant(PRIMIERA, {"piles": piles}) if plain and piles else None
    if "deal" in said.asks:
        table = said.cards("table")
        plain = said.asks == {"deal"} and said.only("table") and said.conditions <= {"must"}
        return Meant(DEAL, {"table": (table,)}) if plain and len(table) == FACE_UP else None
    return _play(said, rules)


def _play(said: Said, rules: ScopaRules) -> Meant | None:
    played = _among(said.cards("hand", "held"), said.cards("played")[:1])
    if (
        len(played) != 1
        or "played" in said.cut_off
        or len(set(said.roles.get("played", ()))) > 1
        or len(said.cards("played")) > len(said.roles.get("played", ()))
    ):
        return None
    if len(said.roles.get("taken", ())) > 1 and not _one_list(said):
        return None
    # A card that is only held need not be played, so "must I take?" is not answered by what it would take.
    if _may_be_others(said) or ("must" in said.conditions and not said.cards("played", "option")):
        return None
    taken = said.cards("taken")
    # The 2 of "I take the 4 and 3, and a 2 is left" is in no hand, and "does it take the 6 too?" names half a capture.
    if said.besides and taken and (said.cards("hand") or (len(taken) == 1 and said.only("played", "taken"))):
        return None
    table = _among(said.cards("table"), taken + said.cards("left", "option"))
    taken = table if "all" in said.asks else taken
    zones, last = {"played": (played,), "table": (table,)}, said.conditions & {"last_card"}
    asks = said.asks - {"bare"} or {"what"}
    if "denied" in said.conditions and asks != {"take"}:
        return None
    if "trail" in asks:
        return Meant(PLAY, zones, last, second_choice="discarded" in said.conditions) if asks == {"trail"} else None
    # "Asso piglia tutto" is a house rule's name, and no capture.
    if {"all", "take"} <= asks:
        return None
    found = Meant(CAPTURES, zones, second_choice=not said.asks)
    if "scopa" in asks:
        found = Meant(SCOPA, zones | {"taken": (taken,)} if taken else zones, last)
    elif asks & {"take", "all"}:
        # The screen that asks "Was that legal?" has no switch for the last card.
        found = Meant(SCOPA if last else PLAY, zones | {"taken": (taken,)}, last)
    elif last:
        found = Meant(SCOPA, zones, last)
    if not _takes_an_option(found, said.roles.get("option", ()), rules):
        return None
    if "whole_table" in said.conditions:
        return found
    if found.question is not SCOPA:
        found = replace(found, rule_on=_capture_alone)
    return found if said.cards("table") else replace(found, assumed=(_("Assuming that nothing else is on the table."),))


def _capture_alone(dispute: Dispute) -> BoxRuling:
    """Whoever asks about a capture seldom names the whole table, so taking all that they name is not called a scopa."""
    assert isinstance(dispute.rules, ScopaRules)
    ruled = rule_on(dispute)
    if ruled.verdict.rule is not ScopaRuleId.SCOPA:
        return ruled
    ruling = SCOPA.judge(dispute.position, dispute.rules)
    _reason, rule = how_it_takes(ruling.facts["played"], ruling.facts["taken"], dispute.rules)
    said = say(replace(ruling, outcome=None), deck_for(dispute.rules))
    return replace(ruled, verdict=replace(ruled.verdict, said=said, rule=rule))


def _takes_an_option(asked: Meant, options: Sequence[Group], rules: ScopaRules) -> bool:
    """To "does a 7 take the 4 or the 3?", a capture of both is no answer."""
    if len(options) < 2:
        return True
    try:
        groups = CAPTURES.judge(Dispute(CAPTURES, rules, suited(asked) or {}).position, rules)
    except Impossible:
        return True
    return all(any(_within(group, option) for option in options) for group in groups)


def _may_be_others(said: Said) -> bool:
    """Whether the table's cards may lie beside the like ones that were taken: "5 takes 5, and a 5 is left"."""
    table, taken = said.cards("table"), said.cards("taken")
    if len(_among(table, taken)) == len(table) + len(taken):
        return False
    sure = all(isinstance(card, Card) for card in table + taken)
    return not sure and (not _within(taken, table) or (said.besides and _within(table, taken)))


def _within(cards: Group, others: Group) -> bool:
    return len(_among(others, cards)) == len(others)


def _one_list(said: Said) -> bool:
    """Whether the taken cards were added up, as in `4 + 3`, and are not two captures."""
    return len(said.typed.groups) >= len(said.roles["taken"])


def _among(cards: Group, named: Group) -> Group:
    """The cards, with those of `named` that are not already among them. Either may give a card's suit."""
    free, found = list(range(len(cards))), list(cards)
    for card in sorted(named, key=lambda each: isinstance(each, Rank)):
        same = [at for at in free if cards[at] == card] or [at for at in free if _may_be(cards[at], card)]
        if not same:
            found.append(card)
            continue
        free.remove(same[0])
        if isinstance(card, Card):
            found[same[0]] = card
    return tuple(found)


def _may_be(one: AnyCard | Rank, other: AnyCard | Rank) -> bool:
    return (isinstance(one, Card) and one.rank is other) or (isinstance(other, Card) and other.rank is one)


def suited(asked: Meant) -> Mapping[str, tuple[Cards, ...]] | None:
    bare = without_suit(asked)
    if bare and asked.question is PRIMIERA:
        return None
    used = [card for groups in asked.zones.values() for group in groups for card in group]
    suits = []
    for rank in bare:
        suits.append(min(_PLAIN_FIRST, key=lambda suit: used.count(Card(rank, suit))))
        used.append(Card(rank, suits[-1]))
    return with_suits(asked, suits)
