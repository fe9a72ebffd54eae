"""The words of the record book: dates, categories, results, and why a name or a merge is refused."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime

from companion.rules.table import SideId, order_of_play
from companion.store.records.book import Tally
from companion.store.records.roster import RosterProblem
from companion.store.saved import SavedGame
from companion.web.languages import N_, _, ngettext
from companion.web.wording.cards import listed
from companion.web.wording.formats import day, figure
from companion.web.wording.games import game_title
from companion.web.wording.house import rules_in_short
from companion.web.wording.problems import word_problems


def games(count: int) -> str:
    return ngettext("%(num)s game", "%(num)s games", count)


def rounds(count: int) -> str:
    return ngettext("%(num)s round", "%(num)s rounds", count)


def streak(length: int) -> str:
    if length > 0:
        return ngettext("won the last game", "won the last %(num)s games", length)
    return ngettext("lost the last game", "lost the last %(num)s games", -length)


@dataclass(frozen=True)
class Category:
    title: str
    meaning: str
    art: str
    pattern: str = "0%"
    lowest_first: bool = False

    def figure(self, tally: Tally) -> str:
        return figure(tally.per_round, self.pattern)

    def working(self, tally: Tally) -> str:
        """`12 in 40 rounds · 9 games`."""
        return _("%(total)s in %(rounds)s", total=tally.total, rounds=rounds(tally.rounds)) + f" · {games(tally.games)}"


_WON = N_("share of rounds won")
#: By game, under the names that `store.records.tallies` counts them by.
CATEGORIES = {
    "scopa": {
        "carte": Category(N_("Carte"), _WON, "carte"),
        "denari": Category(N_("Denari"), _WON, "coins"),
        "settebello": Category(N_("Settebello"), _WON, "sette"),
        "primiera": Category(N_("Primiera"), _WON, "primiera"),
        "scope": Category(N_("Scope"), N_("per round"), "broom", "0.00"),
    },
    "scala40": {
        "closed": Category(N_("Rounds closed"), N_("share of rounds played"), "hearts"),
        "penalty": Category(N_("Mean penalty"), N_("per round"), "joker", "0.0", lowest_first=True),
        "unopened": Category(N_("Never opened"), N_("share of rounds played"), "carte", lowest_first=True),
    },
}


def headline(saved: SavedGame, name: Callable[[Sequence[str]], str] = listed) -> str:
    sheet = saved.sheet
    if not sheet.finished:
        return _("Still playing")
    winners = [side for side in sheet.sides if side.id in sheet.winners]
    if len(winners) != 1:
        return _("A shared win") if winners else _("Nobody won")
    players = saved.players_of(winners[0])
    return ngettext("%(name)s wins", "%(name)s win", len(players), name=name(players))


def occasion(saved: SavedGame) -> str:
    """`Scala 40 · 8 rounds · 1 March 2024`."""
    parts = [game_title(saved.sheet.game.name), rounds(len(saved.sheet.counted_rounds)), day(saved.started_at)]
    return " · ".join([*parts, _("simulated")] if saved.simulated else parts)


def house_rules(saved: SavedGame) -> str:
    return rules_in_short(saved.sheet.rules, len(order_of_play(saved.sheet.sides)))


def chart_in_words(saved: SavedGame) -> str:
    sheet, names = saved.sheet, saved.side_names
    totals = listed(f"{names[side]} {sheet.totals[side]}" for side in sheet.places)
    said = _("Running totals over %(rounds)s: %(totals)s.", rounds=rounds(len(sheet.counted_rounds)), totals=totals)
    if sheet.goal is None:
        return said
    goal = _("The limit is %(total)s.") if sheet.game.lowest_wins else _("The target is %(total)s.")
    return f"{said} {goal % {'total': sheet.goal}}"


def fate(saved: SavedGame, side: SideId) -> str:
    """Why a lower total may stand below a higher one."""
    number = saved.sheet.out.get(side)
    return _("out in round %(number)s", number=number) if number else ""


def result_text(saved: SavedGame) -> str:
    sheet, names = saved.sheet, saved.side_names
    places = [
        f"{place}. {names[side]}: {sheet.totals[side]}" + (f" ({why})" if (why := fate(saved, side)) else "")
        for side, place in sheet.places.items()
    ]
    return "\n".join([occasion(saved), ("🏆 " if sheet.winners else "") + headline(saved), "", *places])


def _played_together(facts: Mapping[str, object]) -> str:
    started_at = facts["started_at"]
    assert isinstance(started_at, datetime)
    said = _(
        "These are two people: %(first)s and %(second)s sat at the same game on %(day)s.",
        first=facts["first"],
        second=facts["second"],
        day=day(started_at),
    )
    return said + " " + _("That game is deleted, but can be brought back.") if facts["deleted"] else said


word_problems(
    {
        RosterProblem.NAME_TAKEN: N_(
            "There is already a player called %(text)s. If it is the same person, merge them."
        ),
        RosterProblem.MERGE_WITH_SELF: N_("Choose another player to merge with."),
        RosterProblem.PLAYED_TOGETHER: _played_together,
    }
)
