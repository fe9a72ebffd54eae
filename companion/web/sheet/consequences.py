"""Says in sentences what a correction, a removal or new house rules would change, to be read before saving."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping

from companion.rules.sheet.entries import sides_of
from companion.rules.sheet.sheet import Arrival, Round, Sheet
from companion.rules.table import SideId
from companion.store.games.loading import SavedGame
from companion.web.shared.languages import _, ngettext
from companion.web.shared.wording.cards import listed
from companion.web.shared.wording.formats import signed
from companion.web.shared.wording.names import side_names

Names = Mapping[SideId, str]


def consequences(saved: SavedGame, after: Sheet) -> list[str]:
    """Compare the saved sheet with `after`, and list the differences, most important first."""
    before, names = saved.sheet, side_names(saved)
    said = [*_result(before, after, names), *_who_is_in(before, after, names), *_arrivals(before, after, names)]
    if not after.finished and after.dealer.id != before.dealer.id:
        new, old = (saved.names[each.dealer.player] for each in (after, before))
        said.append(_("%(name)s deals next, not %(other)s.", name=new, other=old))
    for compare in (_rounds, _lost_hands, _penalties, _totals):
        said += compare(before, after, names)
    return said


def _result(before: Sheet, after: Sheet, names: Names) -> Iterator[str]:
    """Say whether the game would end or go on, and who would win."""
    if before.finished != after.finished:
        yield _("The game would be over.") if after.finished else _("The game would go on.")
    if before.named_winner and after.ended and after.ended.winner and not after.named_winner:
        yield _("The win was given to %(name)s, who would be out.", name=names[before.named_winner])
    if after.winners and set(after.winners) != set(before.winners):
        yield _("The win goes to %(names)s.", names=listed(names[side] for side in after.winners))


def _who_is_in(before: Sheet, after: Sheet, names: Names) -> Iterator[str]:
    """Say who would go out, and who would be back in play."""
    players = len(after.sides[0].seats)
    for side, name in names.items():
        if side in after.out and after.out[side] != before.out.get(side):
            facts = {"name": name, "number": max(after.out[side], 1)}
            yield ngettext(
                "%(name)s is out in round %(number)s.", "%(name)s are out in round %(number)s.", players, **facts
            )
        elif side in after.never_played - before.never_played:
            yield _("%(name)s joins too late to play.", name=name)
        elif side in after.playing and side not in before.playing:
            yield ngettext("%(name)s is back in the game.", "%(name)s are back in the game.", players, name=name)


def _arrivals(before: Sheet, after: Sheet, names: Names) -> Iterator[str]:
    """Say which latecomers and re-entries would be different."""

    def identity(sheet: Sheet, arrival: Arrival) -> object:
        """Identify a re-entry by the id of the round that it follows, since a deletion may change the number."""
        follows = sheet.rounds[arrival.after_round - 1].id if arrival.reentry and arrival.after_round else None
        return arrival.side, arrival.total, follows

    known = [identity(before, each) for each in before.arrivals]
    for each in after.arrivals:
        facts = {"name": names[each.side], "total": each.total, "number": each.after_round}
        if identity(after, each) in known or each.side in after.never_played:
            continue
        if each.reentry:
            yield ngettext(
                "%(name)s comes back in at %(total)s after round %(number)s.",
                "%(name)s come back in at %(total)s after round %(number)s.",
                len(after.sides[0].seats),
                **facts,
            )
        else:
            yield _("%(name)s joins at %(total)s.", **facts)
    for side in Counter(after.unused_reentries) - Counter(before.unused_reentries):
        yield _("The re-entry of %(name)s no longer counts.", name=names[side])


def _rounds(before: Sheet, after: Sheet, names: Names) -> Iterator[str]:
    """Say which rounds would count differently."""
    old = {each.id: each for each in before.rounds}

    def newly(holds: Callable[[Round], bool]) -> list[str]:
        """Return the numbers of the rounds for which `holds` would be true, and is not true now."""
        return [str(each.number) for each in after.rounds if holds(each) and not holds(old[each.id])]

    if some := newly(lambda each: not each.counted):
        yield ngettext(
            "Round %(numbers)s is no longer counted.",
            "Rounds %(numbers)s are no longer counted.",
            len(some),
            numbers=listed(some),
        )
    if some := newly(lambda each: each.counted):
        yield ngettext(
            "Round %(numbers)s counts again.", "Rounds %(numbers)s count again.", len(some), numbers=listed(some)
        )
    if some := newly(lambda each: each.kept_points):
        yield ngettext(
            "Round %(numbers)s does not say enough for these rules, and keeps its points.",
            "Rounds %(numbers)s do not say enough for these rules, and keep their points.",
            len(some),
            numbers=listed(some),
        )
    for side, name in names.items():
        if some := newly(lambda each, side=side: side in each.missing):  # type: ignore[misc]
            yield ngettext(
                "Round %(numbers)s lacks the hand of %(name)s.",
                "Rounds %(numbers)s lack the hand of %(name)s.",
                len(some),
                numbers=listed(some),
                name=name,
            )
        if some := newly(lambda each, side=side: side in each.left_out):  # type: ignore[misc]
            yield ngettext(
                "Round %(numbers)s no longer counts for %(name)s.",
                "Rounds %(numbers)s no longer count for %(name)s.",
                len(some),
                numbers=listed(some),
                name=name,
            )


def _lost_hands(before: Sheet, after: Sheet, names: Names) -> Iterator[str]:
    """Say which hands would be lost. The form has no place for an uncounted hand, so a correction removes it."""
    left_out = {each.id: each.left_out for each in before.rounds}
    for each in after.rounds:
        for side in left_out[each.id]:
            if side not in sides_of(after.game, each.entry):
                facts = {"name": names[side], "number": each.number}
                yield _("What was entered for %(name)s in round %(number)s is taken away.", **facts)


def _penalties(before: Sheet, after: Sheet, names: Names) -> Iterator[str]:
    """Say which penalties would count differently, and which would go with a latecomer who is removed."""
    kept = {each.given_at: each for each in after.fines}
    for old in before.fines:
        new = kept.get(old.given_at)
        if new is None:
            if old.side not in after.totals:
                yield _("The penalty of %(name)s no longer counts.", name=names[old.side])
        elif old.counted and not new.counted:
            yield _("The penalty of %(name)s no longer counts.", name=names[new.side])
        elif new.counted and not old.counted:
            yield _("The penalty of %(name)s counts again.", name=names[new.side])


def _totals(before: Sheet, after: Sheet, names: Names) -> Iterator[str]:
    changed = [
        f"{name} {signed(before.totals[side])}\N{NO-BREAK SPACE}→\N{NO-BREAK SPACE}{signed(after.totals[side])}"
        for side, name in names.items()
        if side in after.totals and before.totals[side] != after.totals[side]
    ]
    if changed:
        yield _("Totals: %(totals)s.", totals=", ".join(changed))
