"""Turns the answer to each question of Scopa into a verdict. `referee.py` gives each function to its screen."""

from collections.abc import Sequence
from dataclasses import replace

from companion.rules.cards import AnyCard, Card, Rank, Suit
from companion.rules.referee.ruling import Ruling
from companion.rules.scopa.house import ScopaRules
from companion.rules.scopa.pack import pack
from companion.rules.scopa.primiera import Primiera
from companion.rules.scopa.questions import PLAY, PRIMIERA
from companion.rules.scopa.referee import Capture, Group, ScopaAllowed, Sweep
from companion.rules.scopa.rule_ids import ScopaRuleId
from companion.web.games.scopa.ruling_words import arithmetic, not_the_sum, still_on_the_table
from companion.web.referee.contract import Unfinished
from companion.web.referee.dispute import Dispute, Spot
from companion.web.referee.phrases import all_of, capitalised, number, plural, the
from companion.web.referee.verdict import HandClaim, Verdict, WorkingLine, added_up
from companion.web.referee.words import verdict_from
from companion.web.shared.games.parts import deck_for
from companion.web.shared.languages import _, ngettext
from companion.web.shared.wording.cards import listed

#: A large table can allow hundreds of captures, and no more than this many are drawn.
_MOST_DRAWN = 12


def captures(groups: Sequence[Group], dispute: Dispute, rules: ScopaRules) -> Verdict:
    """The verdict on "What can it take?", which draws each possible capture."""
    played, deck = dispute.position.card("played"), deck_for(dispute.rules)
    # The ruling on the first capture supplies the reason and the rule.
    ruling = PLAY.judge(replace(dispute.position, zones={**dispute.position.zones, "taken": groups[:1]}), rules)
    verdict = replace(verdict_from(ruling, "", "", deck), gist=frozenset(groups))
    if not groups:
        return replace(verdict, tone="plain", headline=_("Takes nothing"), in_short=_("takes nothing"))
    with_played = (played,) if ruling.reason is ScopaAllowed.TAKES_FIFTEEN else ()
    sums = ruling.reason in (ScopaAllowed.TAKES_SUM, ScopaAllowed.TAKES_FIFTEEN)
    rows = tuple(
        WorkingLine("", group, arithmetic(with_played + group, deck) if sums else "") for group in groups[:_MOST_DRAWN]
    )
    if len(groups) == 1:
        count = len(groups[0])
        headline = ngettext("Takes one card", "Takes %(number)s cards", count, number=number(count))
        return replace(
            verdict, headline=headline, rows=rows, in_short=_("takes %(cards)s", cards=all_of(groups[0], deck))
        )
    said = capitalised(_("%(card)s takes one of these, as the player likes.", card=the(played, deck)))
    if "passed_over" in ruling.facts:
        said += " " + not_the_sum(ruling, deck)
    if len(groups) > len(rows):
        said += " " + _("The first %(count)s are shown.", count=len(rows))
    short = _("%(number)s choices", number=number(len(groups)))
    return replace(verdict, headline=capitalised(short), said=said, rows=rows, in_short=short)


def play(ruling: Ruling[Capture], dispute: Dispute, _rules: ScopaRules) -> Verdict:
    """The verdict on "Was that legal?", for a capture or for a card that is left on the table."""
    headlines = (
        (_("Legal capture"), _("Illegal capture")) if dispute.cards("taken") else (_("Legal trail"), _("Illegal trail"))
    )
    return verdict_from(ruling, *headlines, deck_for(dispute.rules), uses=ruling.culprits)


def scopa(ruling: Ruling[Capture], dispute: Dispute, _rules: ScopaRules) -> Verdict:
    """The verdict on "Was it a scopa?", which names any cards that are still on the table."""
    deck = deck_for(dispute.rules)
    capture = ruling.outcome
    if capture and capture.scopa:
        return replace(verdict_from(ruling, _("Scopa!"), "", deck), in_short=_("a scopa"))
    verdict = replace(
        verdict_from(ruling, _("No scopa"), _("No scopa"), deck), tone="no", gist=False, in_short=_("no scopa")
    )
    if capture and capture.taken and capture.sweep is Sweep.TABLE_NOT_CLEARED:
        said = f"{verdict.sentences} {still_on_the_table(capture.left, deck)}"
        return replace(verdict, said=said, culprits=capture.left, rule=ScopaRuleId.SCOPA)
    return verdict


def deal(ruling: Ruling[None], dispute: Dispute, _rules: ScopaRules) -> Verdict:
    return verdict_from(ruling, _("The deal stands"), _("Deal again"), deck_for(dispute.rules))


def play_retold(dispute: Dispute, _claim: HandClaim) -> Verdict:
    """The verdict on a play whose hand is face down. The hand matters only where a matching card must be played."""
    assert isinstance(dispute.rules, ScopaRules)
    verdict = play(PLAY.judge(dispute.position, dispute.rules), dispute, dispute.rules)
    return replace(verdict, on_trust=dispute.rules.must_play_match and not verdict.refusal)


def primiera(result: Primiera, dispute: Dispute, rules: ScopaRules) -> Verdict:
    """The verdict on "Who has the Primiera?", with each side's working, or a request for the cards still needed."""
    piles = dict(zip(result.values, dispute.position.groups("piles"), strict=True))
    tapped = (dispute.side_name(index) for index, pile in enumerate(dispute.zones["piles"]) if pile)
    names = dict(zip(piles, tapped, strict=True))
    if rules.primiera == "off":
        return Verdict("plain", _("Not played"), _("This table does not score the Primiera."), ScopaRuleId.PRIMIERA)
    rows = tuple(_working(names[side], side, piles[side], result) for side in piles)
    if rank := _still_to_count(result, rules):
        return Verdict("plain", _("Not settled yet"), _tap_every(rank), ScopaRuleId.PRIMIERA, rows=rows)
    if len(piles) == 1 and not result.counts:
        return Verdict(
            "plain", _("Now the others"), _("Pick the next side and tap its cards."), ScopaRuleId.PRIMIERA, rows=rows
        )
    # Cards that were tapped to count sevens need not hold a side's best in each suit.
    comparable = bool(result.counts) or not _by_sevens(dispute) or all(map(_has_every_suit, piles.values()))
    if result.winner is None:
        short = _("nobody has it")
        nobody = all(value is None for value in result.values.values())
        said = _("No side has all four suits.") if nobody else _("A tie for first place scores for nobody.")
        return Verdict(
            "plain", capitalised(short), said, ScopaRuleId.PRIMIERA, None, short if comparable else "", rows=rows
        )
    short = _("goes to %(name)s", name=names[result.winner]) if comparable else ""
    headline, said = _("Primiera to %(name)s", name=names[result.winner]), _why_won(result, result.winner)
    return Verdict("yes", headline, said, ScopaRuleId.PRIMIERA, result.winner, short, rows=rows)


def primiera_unfinished(dispute: Dispute) -> Unfinished | None:
    """What to ask for next while the sides' cards are not enough to settle the Primiera."""
    assert isinstance(dispute.rules, ScopaRules)
    piles = dispute.groups("piles")
    if dispute.rules.primiera == "off":
        return None
    if _by_sevens(dispute):
        rank = _still_to_count(PRIMIERA.judge(dispute.position, dispute.rules), dispute.rules) if piles else Rank.SEVEN
        return Unfinished(_tap_every(rank)) if rank else None
    sides = max(len(dispute.names), len(dispute.zones.get("piles", ())), 2)
    short = [index for index in range(sides) if not _has_every_suit(dispute.at(Spot("piles", index)))]
    if not short:
        return None
    active = dispute.active[1].group
    name = dispute.side_name(active if active in short else short[0])
    prompt = (
        _("%(name)s: tap the best card in each suit.", name=name)
        if active in short
        else _("Now pick %(name)s.", name=name)
    )
    return Unfinished(prompt, may_be_all=len(piles) > 1)


def _by_sevens(dispute: Dispute) -> bool:
    return isinstance(dispute.rules, ScopaRules) and dispute.rules.primiera == "sevens"


def _has_every_suit(pile: Sequence[AnyCard]) -> bool:
    return {card.suit for card in pile if isinstance(card, Card)} == set(Suit)


def _tap_every(rank: Rank) -> str:
    return _("Tap every side’s %(ranks)s.", ranks=plural(rank))


def _still_to_count(result: Primiera, rules: ScopaRules) -> Rank | None:
    """For a Primiera by sevens, the first rank whose untapped cards could still give the point to another side."""
    level = list(result.values)
    for rank, held in (result.counts or {}).items():
        untapped = sum(card.rank is rank for card in pack(rules)) - sum(held.values())
        most, second, *_rest = (*sorted((held[side] for side in level), reverse=True), 0)
        if untapped and most <= second + untapped:
            return rank
        level = [side for side in level if held[side] == most]
    return None


def _working(name: str, side: str, pile: Sequence[Card], result: Primiera) -> WorkingLine:
    """One side's best cards and their sum or, for a Primiera by sevens, its cards of the ranks that were counted."""
    if result.best is None:
        return WorkingLine(name, tuple(card for rank in result.counts or () for card in pile if card.rank is rank))
    best = tuple(result.best[side].values())
    if result.values[side] is None:
        return WorkingLine(name, best, _("lacks a suit"))
    return WorkingLine(name, best, added_up([result.worth[card.rank] for card in best]))


def _why_won(result: Primiera, winner: str) -> str:
    if result.counts:
        *level, deciding = result.counts
        if level:
            tied = listed(plural(rank) for rank in level)
            return _("Level on %(tied)s, so the most %(ranks)s decide.", tied=tied, ranks=plural(deciding))
        return _("The most sevens decide.")
    others = [str(value) for side, value in result.values.items() if side != winner and value is not None]
    if not others:
        return _("No other side has all four suits.")
    return _(
        "%(value)s against %(others)s, by the best card in each suit.",
        value=result.values[winner],
        others=listed(others),
    )
