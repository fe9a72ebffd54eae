"""Large tournaments with long, similar names, whose results come from paper."""

from random import Random

from companion.rules.tournament.changes import BareResult
from companion.rules.tournament.match import result_of
from companion.store.tournaments.writing import change_tournament, just

_FIRST = "Maria Grazia,Maria Teresa,Gennaro,Pina,Totò,Concetta,Pierfrancesco,Ada,Gianluca,Niccolò,Assunta,Salvatore"
_FIRST += ",Anna Maria,Giuseppe,Mariangela,Ciro"
_LAST = "Rossi,Esposito,De Luca,Russo,D’Alessandro,Mastrogiacomo,Bianchi,Lo Cascio,Colombo,Della Valle,Greco,Ferrari"
_LAST += ",Santangelo,Di Stefano,Romano,Bevilacqua"
PLAYERS = [f"{first} {last}" for last in _LAST.split(",") for first in _FIRST.split(",")]


def singles(count):
    return [[name] for name in PLAYERS[:count]]


def pairs(count):
    return [[PLAYERS[at], PLAYERS[-1 - at]] for at in range(count)]


def from_paper(event, tables=None):
    """Gives results to so many of the tables that lack one, or to all."""
    saved, lots = event.saved, Random(1)
    waiting = [match for match in saved.now.rounds[-1].tables if not match.decided]
    for match in waiting[:tables]:
        game = result_of(lots.sample(range(22), len(match.entrants)), saved.now.setup.lowest_wins)
        change_tournament(event.circle.database, saved, just(BareResult(match.seating.id, (game,))))
    return event
