"""Words the score of a match: the evening's tally of games, or a best of three or five."""

from dataclasses import dataclass

from companion.rules.sheet.match import MatchScore, Tally
from companion.rules.table import Side
from companion.store.games.loading import SavedGame
from companion.store.games.series import earlier_results, match_at
from companion.web.shared.context import database
from companion.web.shared.languages import _, ngettext
from companion.web.shared.wording.names import short_sides, side_names


@dataclass(frozen=True)
class MatchWords:
    """A match's score in the pieces that the board shows."""

    title: str
    #: Each side's name, and the games that it has won.
    wins: list[tuple[str, int]]
    verdict: str
    notes: list[str]

    @property
    def lines(self) -> list[str]:
        """The same as lines of text, with the score first."""
        return [f"{self.title}: {_score(self.wins)}", *filter(None, [self.verdict, *self.notes])]


def match_now(saved: SavedGame) -> MatchScore:
    """Work out the match's score from this game and the games that it is a rematch of."""
    if saved.series_id == saved.id:
        return match_at(saved, [])
    with database().reading() as session:
        return match_at(saved, earlier_results(session, saved))


def match_in_words(saved: SavedGame) -> MatchWords | None:
    """Word the match's score, or return None for a first game that is not part of a best of three or five."""
    match = match_now(saved)
    if match.evening.games == 1 and not match.best_of:
        return None
    names = side_names(saved)
    # On one line of the board, names are as short as on its keys.
    short = {side: name.text for side, name in short_sides(saved).items()}

    def wins(tally: Tally) -> list[tuple[str, int]]:
        return [(name, tally.wins[side]) for side, name in short.items()]

    title, verdict, notes, tally = _title(match, len(names)), "", [], match.tally
    if match.winner:
        verdict = _verdict(next(side for side in saved.sheet.sides if side.id == match.winner), names[match.winner])
    elif match.at_decider and saved.sheet.finished:
        verdict = _("Next is the bella: it decides.")
    elif match.at_decider:
        # In play the tally keeps to one line, to leave room for the round.
        title = _("The bella decides")
    if tally.drawn:
        notes.append(ngettext("%(num)s game had no single winner.", "%(num)s games had no single winner.", tally.drawn))
    if count := tally.unfinished:
        notes.append(ngettext("%(num)s earlier game is unfinished.", "%(num)s earlier games are unfinished.", count))
    if match.evening.games > tally.games:
        notes.append(_("All evening: %(score)s", score=_score(wins(match.evening))))
    return MatchWords(title, wins(tally), verdict, notes)


def _verdict(winner: Side, name: str) -> str:
    """Say who has won the match. A team's own name may be singular or plural, so it is not made the subject."""
    if winner.name:
        return _("The match goes to %(team)s.", team=name)
    return ngettext("The match goes to %(name)s.", "The match goes to %(name)s.", len(winner.seats), name=name)


def _title(match: MatchScore, sides: int) -> str:
    if not match.best_of:
        return _("Games won")
    # With three sides or more, a best of three may take more than three games, so it is not called that.
    if sides != 2:
        return _("First to %(count)s games", count=match.needed)
    return _("Best of %(count)s", count=match.best_of)


def _score(wins: list[tuple[str, int]]) -> str:
    return " · ".join(f"{name} {count}" for name, count in wins)
