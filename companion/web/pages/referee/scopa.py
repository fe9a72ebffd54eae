"""The verdict for each question of Scopa."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from companion.rules.cards import Card
from companion.rules.referee import scopa
from companion.rules.referee.book import ScopaRule as Rule
from companion.rules.referee.ruling import Ruling
from companion.rules.referee.scopa import Capture, Sweep
from companion.rules.scopa.house import ScopaRules
from companion.rules.scopa.primiera import PRIME, Primiera, primiera
from companion.web.languages import _, ngettext
from companion.web.pages.referee.dispute import Dispute, Spot
from companion.web.pages.referee.verdict import Row, Verdict
from companion.web.wording.cards import deck_for, listed
from companion.web.wording.referee.phrases import all_of, capitalised, number, plural, the
from companion.web.wording.referee.scopa import arithmetic, still_on_the_table

_MOST_DRAWN = 12


def _real(cards: Sequence[object]) -> tuple[Card, ...]:
    return tuple(card for card in cards if isinstance(card, Card))


def _captures(dispute: Dispute, rules: ScopaRules) -> Verdict:
    [played], table, deck = _real(dispute.cards("played")), _real(dispute.cards("table")), deck_for(dispute.rules)
    groups = scopa.captures(played, table, rules)
    ruling = scopa.judge_play(played, table, groups[0] if groups else (), rules)
    verdict = replace(Verdict.of(ruling, "", "", deck), gist=frozenset(groups))
    if not groups:
        return replace(verdict, tone="plain", headline=_("Takes nothing"), in_short=_("takes nothing"))
    with_played = (played,) if ruling.reason is scopa.Allowed.TAKES_FIFTEEN else ()
    sums = ruling.reason in (scopa.Allowed.TAKES_SUM, scopa.Allowed.TAKES_FIFTEEN)
    rows = tuple(
        Row("", group, arithmetic(with_played + group, deck) if sums else "") for group in groups[:_MOST_DRAWN]
    )
    if len(groups) == 1:
        count = len(groups[0])
        headline = ngettext("Takes one card", "Takes %(number)s cards", count, number=number(count))
        return replace(
            verdict, headline=headline, rows=rows, in_short=_("takes %(cards)s", cards=all_of(groups[0], deck))
        )
    said = capitalised(_("%(card)s takes one of these, as the player likes.", card=the(played, deck)))
    if len(groups) > len(rows):
        said += " " + _("The first %(count)s are shown.", count=len(rows))
    short = _("%(number)s choices", number=number(len(groups)))
    return replace(verdict, headline=capitalised(short), said=said, rows=rows, in_short=short)


def _judged(dispute: Dispute, rules: ScopaRules) -> Ruling[Capture]:
    [played], table, taken, rest = (_real(dispute.cards(zone)) for zone in ("played", "table", "taken", "hand"))
    hand = (played, *rest) if rest else None
    return scopa.judge_play(played, table, taken, rules, last_card="last_card" in dispute.switches, hand=hand)


def _play(dispute: Dispute, rules: ScopaRules) -> Verdict:
    ruling = _judged(dispute, rules)
    headlines = (
        (_("Legal capture"), _("Illegal capture")) if dispute.cards("taken") else (_("Legal trail"), _("Illegal trail"))
    )
    return Verdict.of(ruling, *headlines, deck_for(dispute.rules), uses=ruling.culprits)


def _scopa(dispute: Dispute, rules: ScopaRules) -> Verdict:
    deck = deck_for(dispute.rules)
    if not dispute.cards("taken"):
        # A card that can capture must, and if it can clear the table it can take nothing else.
        [played], table = _real(dispute.cards("played")), _real(dispute.cards("table"))
        dispute = dispute.put(Spot("taken"), max(scopa.captures(played, table, rules), key=len, default=()))
    ruling = _judged(dispute, rules)
    capture = ruling.outcome
    if capture and capture.scopa:
        return replace(Verdict.of(ruling, _("Scopa!"), "", deck), in_short=_("a scopa"))
    verdict = replace(
        Verdict.of(ruling, _("No scopa"), _("No scopa"), deck), tone="no", gist=False, in_short=_("no scopa")
    )
    if capture and capture.taken and capture.sweep is Sweep.TABLE_NOT_CLEARED:
        said = f"{verdict.sentences} {still_on_the_table(capture.left, deck)}"
        return replace(verdict, said=said, culprits=capture.left, rule=Rule.SCOPA)
    return verdict


def _deal(dispute: Dispute, rules: ScopaRules) -> Verdict:
    ruling = scopa.judge_deal(_real(dispute.cards("table")), rules)
    return Verdict.of(ruling, _("The deal stands"), _("Deal again"), deck_for(dispute.rules))


def _primiera(dispute: Dispute, rules: ScopaRules) -> Verdict:
    piles = {str(index): _real(pile) for index, pile in enumerate(dispute.zones["piles"]) if pile}
    names = {side: dispute.side_name(int(side)) for side in piles}
    result = primiera(piles, rules)
    if rules.primiera == "off":
        return Verdict("plain", _("Not played"), _("This table does not score the Primiera."), Rule.PRIMIERA)
    rows = tuple(_working(names[side], side, piles[side], result) for side in piles)
    if result.winner is None:
        short = _("nobody has it")
        nobody = all(value is None for value in result.values.values())
        said = _("No side has all four suits.") if nobody else _("A tie for first place scores for nobody.")
        return Verdict("plain", capitalised(short), said, Rule.PRIMIERA, None, short, rows=rows)
    short = _("%(name)s has it", name=names[result.winner])
    if len(piles) == 1:
        return Verdict(
            "plain", _("Now the others"), _("Pick the next side and tap its cards."), Rule.PRIMIERA, rows=rows
        )
    headline, said = _("Primiera to %(name)s", name=names[result.winner]), _why_won(result, result.winner)
    return Verdict("yes", headline, said, Rule.PRIMIERA, result.winner, short, rows=rows)


def _working(name: str, side: str, pile: Sequence[Card], result: Primiera) -> Row:
    if result.best is None:
        return Row(name, tuple(card for rank in result.counts or () for card in pile if card.rank is rank))
    best = tuple(result.best[side].values())
    if result.values[side] is None:
        return Row(name, best, _("lacks a suit"))
    return Row(name, best, f"{' + '.join(str(PRIME[card.rank]) for card in best)} = {result.values[side]}")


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


ANSWERS: Mapping[str, Callable[[Dispute, ScopaRules], Verdict]] = {
    "captures": _captures,
    "play": _play,
    "scopa": _scopa,
    "deal": _deal,
    "primiera": _primiera,
}
