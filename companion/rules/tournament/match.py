"""Work out the result at one table of a tournament from the games played there."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

from companion.rules.tournament.changes import GameResult, Seating


def result_of(totals: Sequence[int], lowest_wins: bool) -> GameResult:
    """Return the result of a game that is known only by its totals."""
    order = sorted(totals, reverse=not lowest_wins)
    return GameResult(tuple(order.index(each) + 1 for each in totals), tuple(totals))


def finished_among(games: Sequence[GameResult]) -> tuple[GameResult, ...]:
    return tuple(game for game in games if game.finished)


@dataclass(frozen=True)
class Match:
    """One table in one round, with its games so far and the places that they give."""

    seating: Seating
    #: The table's number in its round, from 1. None for a bye.
    number: int | None
    games: Sequence[GameResult] = ()
    best_of: int = 1
    #: In a knock-out, how many entrants go on from this table. A tie for the last such place is played off.
    go_on: int = 0
    forfeits: Collection[int] = ()
    #: Whether `games` is a result typed in from paper, and does not come from the table's score sheets.
    is_bare: bool = False
    #: The `instead_of` of that result from paper.
    overruled: Sequence[GameResult] | None = ()

    @property
    def entrants(self) -> tuple[int, ...]:
        return self.seating.entrants

    @property
    def begun(self) -> bool:
        return any(game.begun for game in self.games)

    @cached_property
    def counted(self) -> Sequence[GameResult]:
        """The finished games, up to the game that decides the match."""
        counted: list[GameResult] = []
        for game in self.games:
            if not game.finished or self._is_settled_by(counted):
                break
            counted.append(game)
        return counted

    @cached_property
    def decided(self) -> bool:
        """Whether the match has its result."""
        # A result from paper ends the match however few games it has, unless it leaves open who goes on.
        return self._is_settled_by(self.counted) or (self.is_bare and not self._is_tied_at_the_cut(self.counted))

    @property
    def needs_another_game(self) -> bool:
        return not self.decided and not self.is_bare and len(self.counted) == len(self.games)

    @cached_property
    def places(self) -> Mapping[int, int]:
        """Each entrant's place, best first, by games won and then by places summed. Whoever forfeits is last."""
        return self._places(self.counted)

    @property
    def going_on(self) -> list[int]:
        """The entrants who go on to the next knock-out round. Empty until the match is decided."""
        return [each for each in self.places if each not in self.forfeits][: self.go_on] if self.decided else []

    def with_games(self, games: Sequence[GameResult]) -> "Match":
        """Return the match as it would stand if its score sheets had given these games."""
        return replace(self, games=games, is_bare=False)

    def differs_from(self, sheets: Sequence[GameResult]) -> bool:
        """Return whether finished sheets, which the organiser has not seen, contradict the result from paper."""
        if not self.is_bare or self.overruled is None or finished_among(sheets) == tuple(self.overruled):
            return False
        on_phone = self.with_games(sheets)
        on_paper = self.with_games(self.counted[: len(on_phone.counted)])
        if len(on_phone.counted) > len(on_paper.counted) or on_phone.places != on_paper.places:
            return True
        return bool(on_paper.totals) and on_phone.totals != on_paper.totals

    @property
    def won_by_forfeit(self) -> int | None:
        """The entrant who was left alone at the table by the others' forfeits, if one was."""
        return self._present[0] if self.forfeits and len(self._present) == 1 else None

    def games_won(self, entrant: int) -> int:
        """Return the games that the entrant won. A walkover is worth the games that it would have taken to win."""
        if len(self._present) < 2:
            return self.best_of // 2 + 1 if entrant in self._present else 0
        return self._wins(entrant, self.counted)

    def share(self, entrant: int) -> Fraction:
        """Return the share of the table's other entrants that this entrant finished ahead of. A tie counts half."""
        if entrant in self.forfeits or len(self.entrants) == 1:
            return Fraction(entrant not in self.forfeits)
        mine, places = self.places[entrant], self.places.values()
        beaten = sum(mine < each for each in places)
        others_level = sum(mine == each for each in places) - 1
        return (beaten + Fraction(others_level, 2)) / (len(places) - 1)

    def against(self, entrant: int, other: int) -> Fraction:
        """Return 1 if the entrant finished ahead of `other`, a half if they were level, and otherwise 0."""
        mine, theirs = self.places[entrant], self.places[other]
        return Fraction(1, 2) if mine == theirs else Fraction(mine < theirs)

    @cached_property
    def totals(self) -> Mapping[int, int]:
        """The total over the counted games of each entrant who did not forfeit. Empty if any game lacks totals."""
        sheets = [game.totals for game in self.counted if game.totals]
        if not sheets or len(sheets) < len(self.counted):
            return {}
        return {each: sum(sheet[self.entrants.index(each)] for sheet in sheets) for each in self._present}

    @cached_property
    def _present(self) -> list[int]:
        return [each for each in self.entrants if each not in self.forfeits]

    def _place_in(self, game: GameResult, entrant: int) -> int:
        """Return the entrant's place in one game, among the entrants who have not forfeited."""
        place = dict(zip(self.entrants, game.places, strict=True))
        return 1 + sum(place[other] < place[entrant] for other in self._present)

    def _wins(self, entrant: int, games: Sequence[GameResult]) -> int:
        return sum(self._winner(game) == entrant for game in games)

    def _winner(self, game: GameResult) -> int | None:
        """Return the entrant who won one game, or None if first place was shared."""
        places = zip(game.places, self.entrants, strict=True)
        first, *others = sorted((place, each) for place, each in places if each not in self.forfeits)
        return None if others and others[0][0] == first[0] else first[1]

    def _places(self, games: Sequence[GameResult]) -> dict[int, int]:
        """Rank the entrants after these games. Entrants who are level share a place."""
        # Lower is better in each part: whether the entrant forfeited, minus the games won, and the sum of places.
        standing = dict.fromkeys(self.entrants, (True, 0, 0)) | {
            each: (False, -self._wins(each, games), sum(self._place_in(game, each) for game in games))
            for each in self._present
        }
        order = sorted(standing.values())
        return {each: order.index(standing[each]) + 1 for each in sorted(standing, key=standing.__getitem__)}

    def _is_settled_by(self, games: Sequence[GameResult]) -> bool:
        """Return whether these games decide the match, with no tie left over who goes on."""
        if len(self._present) < 2:
            return True
        if len(games) <= self.best_of // 2:
            return False
        over = len(games) >= self.best_of or any(self._wins(each, games) > self.best_of // 2 for each in self._present)
        return over and not self._is_tied_at_the_cut(games)

    def _is_tied_at_the_cut(self, games: Sequence[GameResult]) -> bool:
        """Return whether the last entrant to go on is level with the first who would be out."""
        if not 0 < self.go_on < len(self._present):
            return False
        places = list(self._places(games).values())
        return places[self.go_on - 1] == places[self.go_on]
