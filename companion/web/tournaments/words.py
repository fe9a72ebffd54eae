"""Words a tournament's entrants, formats, rounds and figures. Templates get this module as `tournament_words`."""

from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from fractions import Fraction

from companion.rules.tournament.draws import chosen_rounds
from companion.rules.tournament.match import Match
from companion.rules.tournament.setup import Entrant, Format, Scoring, TieBreak
from companion.rules.tournament.tournament import TournamentRound
from companion.store.database.tables import TournamentRow, now
from companion.store.tournaments.loading import SavedTournament
from companion.web.shared.games.titles import played_title
from companion.web.shared.languages import N_, _, ngettext, pgettext
from companion.web.shared.wording.cards import listed
from companion.web.shared.wording.formats import figure, signed

#: The title of each format, and a line that explains it.
FORMATS = {
    Format.SWISS: (N_("Swiss"), N_("Those on similar points meet, and nobody meets twice.")),
    Format.DANESE: (N_("Danese"), N_("First plays second, third plays fourth. Rematches can happen.")),
    Format.ROUND_ROBIN: (N_("All play all"), N_("Everyone meets everyone once.")),
    Format.KNOCKOUT: (N_("Knock-out"), N_("Whoever loses is out.")),
    Format.GROUPS: (N_("Groups, then knock-out"), N_("All play all in groups, and the best of each go on.")),
}
SCORINGS = {
    Scoring.PLACES: N_("1 for a win"),
    Scoring.GAMES: N_("1 for each game won"),
    Scoring.TOTALS: N_("Scores summed"),
}
BEST_OF_FROM = {8: N_("from the last eight"), 4: N_("from the semi-finals"), 2: N_("in the final of two")}
_PLACES = (N_("1st"), N_("2nd"), N_("3rd"), N_("4th"), N_("5th"), N_("6th"))
#: Up to this many unfinished tables are named instead of counted.
_FEW_TABLES = 4
#: The orders that the form offers.
TIE_BREAK_ORDERS = (
    (TieBreak.HEAD_TO_HEAD, TieBreak.DIFFERENCE),
    (TieBreak.DIFFERENCE, TieBreak.HEAD_TO_HEAD),
    (TieBreak.HEAD_TO_HEAD,),
    (TieBreak.DIFFERENCE,),
)


def called(saved: SavedTournament, entrant: int | Entrant) -> str:
    """Return an entrant's team name or, if it has none, its players' names."""
    entrant = saved.now.entrants[entrant] if isinstance(entrant, int) else entrant
    return entrant.team or listed(saved.names[player] for player in entrant.players)


def called_at(saved: SavedTournament, match: Match, entrant: int) -> str:
    """Return what an entrant was called in a match, which a later substitution does not change."""
    return called(saved, saved.as_seated(match, entrant))


def all_called(saved: SavedTournament, entrants: Iterable[int]) -> str:
    """List several entrants. A pair's name has an “and” of its own, so dots part them."""
    return " · ".join(called(saved, each) for each in entrants)


def round_title(played: TournamentRound) -> str:
    """Name a round, such as “Round 3” or “Semi-finals”."""
    places = len(played.for_the_title)
    if played.draw.knockout and (places == 1 or all(len(match.entrants) <= 2 for match in played.matches)):
        return knockout_title(places, played.number)
    return round_numbered(played.number)


def round_titles(rounds: Iterable[TournamentRound]) -> str:
    return listed(map(round_title, rounds))


def knockout_title(matches: int, number: int) -> str:
    """Name a knock-out round by how many matches it has or, before the quarter-finals, by its number."""
    return {1: _("Final"), 2: _("Semi-finals"), 4: _("Quarter-finals")}.get(matches) or round_numbered(number)


def round_numbered(number: int) -> str:
    return pgettext("of a tournament", "Round %(number)s", number=number)


def table_title(played: TournamentRound, match: Match) -> str:
    """Name a table with its round, such as “Semi-finals, table 2”."""
    return _("%(round)s, table %(number)s", round=round_title(played), number=match.number)


def stage_of(saved: SavedTournament, played: TournamentRound, match: Match) -> str:
    """Say which group a match belongs to, or that it is for third place. Empty for any other match."""
    if match.seating.for_third:
        return _("For third place")
    return group_title(match.seating.group) if saved.group_tables and not played.draw.knockout else ""


def table_notes(saved: SavedTournament, played: TournamentRound, match: Match) -> list[str]:
    """Return the notes under a table in a list."""
    notes = [
        stage_of(saved, played, match),
        _("Best of %(count)s", count=match.best_of) if match.best_of > 1 else "",
        result_note(saved, match),
    ]
    return list(filter(None, notes))


def result_note(saved: SavedTournament, match: Match) -> str:
    """Say that a table's result has two versions, or has changed since it was announced. Otherwise it is empty."""
    if match.seating.id in saved.contested_tables:
        return _("two versions: not settled")
    return pgettext("of a result", "corrected") if saved.announced.is_corrected(match) else ""


def list_note(saved: SavedTournament, played: TournamentRound, match: Match) -> str:
    """Return the one line that heads a table on the hall screen or on paper."""
    return " · ".join(filter(None, [stage_of(saved, played, match), result_note(saved, match)]))


def group_title(group: int) -> str:
    """Name a group by a letter or, when the letters run out, by its number."""
    return _("Group %(letter)s", letter=chr(ord("A") + group) if group < 26 else group + 1)


def tie_break_title(tie_break: TieBreak, lowest_wins: bool) -> str:
    if tie_break is TieBreak.DIFFERENCE:
        return _("lower penalties") if lowest_wins else _("points difference")
    return _("head to head") if tie_break is TieBreak.HEAD_TO_HEAD else _("by lot")


def tie_break_order(order: Sequence[TieBreak], lowest_wins: bool) -> str:
    """List the tie-breaks in order. The lot always comes last."""
    return ", ".join(tie_break_title(each, lowest_wins) for each in dict.fromkeys([*order, TieBreak.LOT]))


def points(value: Fraction, with_plus: bool = False) -> str:
    """Write points in the page's language, with a true minus sign and at most two decimals."""
    # Standings have hundreds of figures, most of them whole, and those read the same in every language.
    size = str(abs(value)) if value.denominator == 1 else figure(abs(float(value)), "0.##")
    return ("−" if value < 0 else "+" if with_plus and value else "") + size


def penalties_of(saved: SavedTournament, entrant: int) -> list[str]:
    """Describe each penalty that an entrant has, with its reason."""
    given = (each for each in saved.now.penalties if each.entrant == entrant and each.points)
    return [_("penalty of %(points)s: %(reason)s", points=points(each.points), reason=each.reason) for each in given]


def has_results(saved: SavedTournament) -> bool:
    """Return whether any table has a result. Until then the standings are only a list of names."""
    return any(match.decided for _played, match in saved.now.tables())


def setup_line(saved: SavedTournament) -> str:
    """Sum up a tournament's setup, such as “Scopone · Swiss · 4 rounds in all · 30 minutes a round”."""
    setup = saved.now.setup
    parts = [played_title(setup.game.name, setup.rules, setup.game.own_title(setup.rules)), _(FORMATS[setup.format][0])]
    if setup.format.has_chosen_rounds:
        parts.append(ngettext("%(num)s round in all", "%(num)s rounds in all", chosen_rounds(saved.now)))
    if setup.minutes:
        parts.append(ngettext("%(num)s minute a round", "%(num)s minutes a round", setup.minutes))
    return " · ".join(parts)


def setup_details(saved: SavedTournament) -> str:
    """Describe what `setup_line` leaves out, to be checked before the first draw fixes it."""
    setup = saved.now.setup
    goal, parts = setup.game.goal(setup.rules), []
    if goal:
        parts.append(_("limit of %(goal)s", goal=goal) if setup.lowest_wins else _("games to %(goal)s", goal=goal))
    if setup.table_size > 2:
        parts.append(_("tables of %(count)s", count=setup.table_size))
    if setup.format is Format.GROUPS:
        groups = setup.group_count(len(saved.now.active))
        parts.append(_("%(groups)s groups, with %(count)s going on from each", groups=groups, count=setup.go_on))
    if setup.seeds:
        parts.append(ngettext("%(num)s seed", "%(num)s seeds", setup.seeds))
    if setup.best_of > 1:
        since = _(BEST_OF_FROM[setup.best_of_from]) if setup.best_of_from in BEST_OF_FROM else ""
        parts.append(f"{_('Best of %(count)s', count=setup.best_of)} {since}".strip())
    if setup.format is not Format.KNOCKOUT:
        parts.append(f"{_('Points')}: {_(SCORINGS[setup.scoring])}")
    return " · ".join(parts)


def progress(saved: SavedTournament, played: TournamentRound) -> str:
    """Say how many tables are still playing. The last few are named, since everyone is waiting for them."""
    waiting = [str(match.number) for match in played.tables if not match.decided]
    if not waiting and played is saved.now.rounds[-1]:
        if saved.is_in_doubt:
            return _("A result is being checked")
        if unfinished := saved.now.unfinished_before_latest():
            return _("%(table)s has no result", table=table_title(*unfinished[0]))
    if not waiting:
        return _("Every result is in")
    if len(waiting) < len(played.tables) and len(waiting) <= _FEW_TABLES:
        return ngettext(
            "Table %(numbers)s to finish", "Tables %(numbers)s to finish", len(waiting), numbers=listed(waiting)
        )
    return ngettext("%(num)s table to finish", "%(num)s tables to finish", len(waiting))


def still_in(saved: SavedTournament) -> set[int]:
    """Return the entrants who can still win a knock-out, and so have no place yet."""
    now = saved.now
    if saved.finished or not now.setup.format.ends_in_knockout:
        return set()
    if not now.knockout_rounds:
        return set(now.active)
    matches = now.knockout_rounds[-1].for_the_title
    return {each for match in matches for each in (match.going_on if match.decided else match.entrants)}


def former_winners_line(saved: SavedTournament) -> str:
    """Say who had been announced as the winner before a change took that away."""
    names = all_called(saved, saved.former_winners)
    if saved.finished:
        return _("Before a correction, the tournament had gone to %(name)s.", name=names)
    return _("The tournament had gone to %(name)s. It is open again, because a result was changed.", name=names)


def late_entry_line(saved: SavedTournament) -> str:
    """Say what the rounds that are drawn already will mean for a latecomer."""
    setup = saved.now.setup
    if not setup.format.has_chosen_rounds and setup.table_size == 2:
        return _("They play from the next draw, and rounds are added until they have met everyone that they should.")
    if setup.scoring is Scoring.TOTALS:
        return _("They play from the next draw. Each round that they miss counts as the worst total of that round.")
    if setup.lowest_wins:
        return _("They play from the next draw. A round that they miss gives no points, and its worst penalties.")
    return _("They play from the next draw, and get no points for the rounds that they miss.")


def result_line(saved: SavedTournament, match: Match) -> str:
    """Word a table's result, best first, such as “Table 5: Rossi 11 · Esposito 8”."""
    return f"{_('Table %(number)s', number=match.number)}: {result_in_words(saved, match)}"


def result_in_words(saved: SavedTournament, match: Match) -> str:
    """List a table's entrants, best first, with their places and scores."""
    if not match.totals and len(match.counted) == 1:
        return _("The game goes to %(name)s.", name=called_at(saved, match, next(iter(match.places))))
    parts = ((place_at(match, each), called_at(saved, match, each), score_of(match, each)) for each in match.places)
    return " · ".join("\N{NO-BREAK SPACE}".join(filter(None, each)) for each in parts)


def place_at(match: Match, entrant: int) -> str:
    """Return an entrant's place, such as “2nd”, once a table of more than two is decided. Otherwise it is empty."""
    has_place = len(match.entrants) > 2 and match.decided and entrant not in match.forfeits
    return _(_PLACES[match.places[entrant] - 1]) if has_place else ""


def score_of(match: Match, entrant: int) -> str:
    """Return what stands beside a name at a table: the total or, in a best of three, the games won."""
    if entrant in match.forfeits:
        return _("forfeit")
    if match.best_of > 1 or len(match.counted) > 1:
        return str(match.games_won(entrant)) if match.counted else ""
    return signed(match.totals[entrant]) if match.totals else ""


def time_called(played: TournamentRound) -> datetime:
    """Return when a round's clock runs out."""
    return datetime.fromtimestamp(played.ends_at or 0, UTC)


def seconds_left(played: TournamentRound) -> int:
    """Return the time left on a round's clock: negative once time is up, and 0 if no clock is running."""
    return round(played.ends_at - now().timestamp()) if played.ends_at else 0


def tournament_stage(row: TournamentRow) -> str:
    """Say how far a tournament has got, for a list."""
    if row.finished:
        return pgettext("of a tournament", "over")
    return round_numbered(row.rounds) if row.rounds else _("not drawn yet")
