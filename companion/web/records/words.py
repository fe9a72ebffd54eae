"""Words the record book's counts and results, and the reasons why a rename, a removal or a merge is refused."""

from collections.abc import Mapping
from datetime import datetime

from companion.actions.players import RosterProblem
from companion.rules.table import SideId, order_of_play
from companion.store.games.loading import SavedGame
from companion.store.records.league import CategoryTotal
from companion.web.shared.games.house import rules_in_short
from companion.web.shared.games.parts import parts_of
from companion.web.shared.games.titles import sheet_title
from companion.web.shared.languages import N_, _, ngettext
from companion.web.shared.wording.cards import listed
from companion.web.shared.wording.formats import day, signed
from companion.web.shared.wording.names import side_names
from companion.web.shared.wording.problems import word_problems
from companion.web.sheet.headline import headline
from companion.web.sheet.match import match_in_words


def games(count: int) -> str:
    return ngettext("%(num)s game", "%(num)s games", count)


def rounds(count: int) -> str:
    return ngettext("%(num)s round", "%(num)s rounds", count)


def streak(length: int) -> str:
    """Describe a run of wins or, if `length` is negative, of losses."""
    if length > 0:
        return ngettext("won the last game", "won the last %(num)s games", length)
    return ngettext("lost the last game", "lost the last %(num)s games", -length)


def working(tally: CategoryTotal) -> str:
    """Show what an average was worked out from, such as “12 in 40 rounds · 9 games”."""
    return _("%(total)s in %(rounds)s", total=tally.total, rounds=rounds(tally.rounds)) + f" · {games(tally.games)}"


def occasion(saved: SavedGame) -> str:
    """Describe a game in one line: its title, its number of rounds and its day."""
    parts = [sheet_title(saved.sheet), rounds(len(saved.sheet.counted_rounds)), day(saved.started_at)]
    return " · ".join([*parts, _("simulated")] if saved.simulated else parts)


def house_rules(saved: SavedGame) -> str:
    """Describe a game's house rules in short."""
    return rules_in_short(saved.sheet.rules, len(order_of_play(saved.sheet.sides)))


def chart_in_words(saved: SavedGame) -> str:
    """Describe the chart of running totals for a screen reader."""
    sheet, names = saved.sheet, side_names(saved)
    totals = listed(f"{names[side]} {signed(sheet.totals[side])}" for side in sheet.places)
    said = _("Running totals over %(rounds)s: %(totals)s.", rounds=rounds(len(sheet.counted_rounds)), totals=totals)
    if sheet.goal is None:
        return said
    goal = _("The limit is %(total)s.") if sheet.lowest_wins else _("The target is %(total)s.")
    return f"{said} {goal % {'total': sheet.goal}}"


def fate(saved: SavedGame, side: SideId) -> str:
    """Say when a side went out, or that it forfeited or won outright. Each explains a place that the totals do not."""
    if side in saved.sheet.forfeits:
        return _("forfeit")
    if side == saved.sheet.won_outright:
        return _(parts_of(saved.sheet.game.name).outright)
    number = saved.sheet.out.get(side)
    return _("out in round %(number)s", number=number) if number else ""


def result_text(saved: SavedGame) -> str:
    """Write a game's result as plain text for a chat."""
    sheet, names = saved.sheet, side_names(saved)
    places = [
        f"{place}. {names[side]}: {signed(sheet.totals[side])}" + (f" ({why})" if (why := fate(saved, side)) else "")
        for side, place in sheet.places.items()
    ]
    match = ["", *said.lines] if (said := match_in_words(saved)) else []
    return "\n".join([occasion(saved), ("🏆 " if sheet.winners else "") + headline(saved), "", *places, *match])


def _played_together(facts: Mapping[str, object]) -> str:
    """Explain that two players cannot be merged, because they sat at the same game."""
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
        RosterProblem.RENAMED_SINCE: N_(
            "This player has been renamed %(text)s since you opened the page. Rename again to use your name instead."
        ),
        RosterProblem.MERGED_SINCE: N_(
            "One of the two has been merged with somebody else since. Check the names, then try again."
        ),
        RosterProblem.HAS_GAMES: N_("%(text)s has a game now, and only a player with no games can be removed."),
        RosterProblem.MERGE_WITH_SELF: N_("Choose another player to merge with."),
        RosterProblem.PLAYED_TOGETHER: _played_together,
    }
)
