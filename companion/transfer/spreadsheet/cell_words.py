"""What the cells of a spreadsheet say: labels in either language, names and scores."""

import re
import unicodedata
from collections.abc import Iterable
from decimal import Decimal
from enum import Enum
from functools import lru_cache

from companion.transfer.spreadsheet.dates import date_text

LANGUAGES = ("en", "it")


class Label(Enum):
    """What we write in each language, and then what else people write."""

    ROUND = (
        "Round", "Smazzata", "rounds", "round no", "round number", "rd", "rnd", "hand", "hands", "deal", "turn",
        "smazzate", "mano", "mani", "n mano", "giro", "giri", "turno", "manche", "#", "n", "no", "nr", "num", "number",
        "numero", "r", "id", "index", "row", "riga", "code", "codice", "cod", "progr", "giocata", "distribuzione",
        "tornata", "smazz", "runde", "ronda",
    )  # fmt: skip
    TOTAL = (
        "Total", "Totale", "totals", "totali", "tot", "sum", "somma", "final", "finale", "grand total", "final score",
        "total points", "totale punti", "punteggio finale", "totale complessivo", "subtotal", "subtotale", "∑", "=",
        "parziale", "totale parziale", "totale generale", "totale finale", "progressivo", "running total",
        "risultato", "risultato finale", "result", "punti totali", "total score", "summe", "gesamt", "suma",
    )  # fmt: skip
    WINNER = ("Winner", "Vince", "vincitore", "vincitrice", "ha vinto", "won by", "vinta da")
    JOINS = ("Joins with", "Entra con")
    REENTERS = ("Re-enters with", "Rientra con")
    PENALTY = ("Penalty", "Penalità")
    LIMIT = ("Limit", "Limite")
    HIGHEST_WINS = ("Highest wins", "Vince il più alto")
    LOWEST_WINS = ("Lowest wins", "Vince il più basso")
    SIMULATED = ("Simulated", "Simulata")
    LEFT = ("Left early", "Ha lasciato")
    GAME_NUMBER = (
        "Game no.",
        "Partita",
        "partite",
        "games",
        "match",
        "gara",
        "incontro",
        "sfida",
        "partie",
        "partida",
        "spiel",
    )
    SESSION = ("Session", "Sessione", "serata", "evening", "giornata", "seduta", "torneo", "tournament")
    YEAR = ("Year", "Anno")
    MONTH = ("Month", "Mese")
    DATE = ("Date", "Data", "day", "giorno", "data partita", "game date", "played on", "timestamp", "datum", "fecha")
    GAME = ("Game", "Gioco")
    PLAYERS = (
        "Players",
        "Giocatori",
        "player",
        "giocatore",
        "name",
        "names",
        "nome",
        "nomi",
        "joueur",
        "jugador",
        "spieler",
    )
    PLACE = ("Place", "Posto", "rank", "posizione", "pos", "position", "classifica")
    TEAM_NAME = ("Team name", "Nome della squadra")
    WON = ("Won", "Vinta")
    JOINED_AFTER = ("Joined after round", "Entra dopo la smazzata")
    REENTERED_AFTER = ("Re-entered after round", "Rientra dopo la smazzata")
    POINTS = ("Points", "Punti", "pts", "pt", "score", "punteggio", "puntos", "punkte")
    CLOSER = ("Closer", "Chiude", "closed by", "chiusura", "chiusa da", "chi chiude", "ha chiuso")
    TALLY = (
        "Wins", "Vittorie", "vinte", "partite vinte", "games won", "played", "giocate", "partite giocate",
        "games played", "chiusure", "closes", "differenza", "difference", "diff", "distacco",
    )  # fmt: skip
    REMARK = (
        "Notes", "Note", "remark", "remarks", "comment", "comments", "commento", "commenti", "dealer", "mazziere",
        "average", "mean", "media", "time", "ora", "orario",
        "luogo", "location", "durata", "duration",
    )  # fmt: skip

    def text(self, language: str) -> str:
        return str(self.value[LANGUAGES.index(language) if language in LANGUAGES else 0])


def bare(text: str) -> str:
    return " ".join(re.sub(r"[.:°º_()\[\]]", " ", text).casefold().split())


_LABELS = {bare(word): label for label in Label for word in label.value}
_DASH = re.compile(r"[-‐‑‒–—―−]+")
# A spreadsheet that shows decimals saves 5 as 5.00 or 5,00. Three zeros would be thousands to half of its readers.
_WHOLE = re.compile(r"'?\+?([0-9]{1,9})(?:[.,](?!000$)0+)?")
_MINUS = re.compile(r"'?[-‐‑‒–—―−] ?(?=[0-9])")
_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}[.,'’ ][0-9]{3}(?:[.,]0{1,2})?")
_SCIENTIFIC = re.compile(r"[0-9](?:[.,][0-9]{1,15})?[eE]\+?0?[0-9]")
_FIGURE = re.compile(r"'?[-+−–]?[0-9][0-9.,]*(?:[eE][-+]?[0-9]+)?")
_CARD = re.compile(r"[ajqkx+]|jk|jolly|joker|[0-9]+", re.IGNORECASE)
_NUMBERED = re.compile(
    r"(?:[^\W\d]+\.? ?|#)?([0-9]{1,4})(?:[.):°ºªa]|st|nd|rd|th)?(?: ?(?:mano|smazzata|round|hand))?", re.I
)
_RULED_LINE = re.compile(r"[-–—_=:*. ]+")
_NUMBER_WORDS = {"n", "no", "nr", "num", "numero", "number", "id", "#", "di", "della", "of"}
_GONE = {
    "out",
    "fuori",
    "eliminato",
    "eliminata",
    "assente",
    "absent",
    "left",
    "uscito",
    "uscita",
    "ritirato",
    "ritirata",
}
_CROSSES = {"x", "/", "//", "\\", "×", "✗"}
_CLOSING = {"chiuso", "chiusa", "ch", "closed", "✓", "✔"}
_ORDINAL = re.compile(
    r"[0-9]{1,3}(?:[.°ºªa^]|st|nd|rd|th)?|prima|seconda|terza|quarta|quinta|sesta|ultima|nuova|altra"
    r"|first|second|third|fourth|fifth|sixth|last|new|next"
)
_REMATCH = {"rivincita", "la rivincita", "la bella", "rematch"}


_ITALIAN = {bare(label.value[1]) for label in Label} - {"data"} | {"mano", "mani", "giocatore", "giorno", "nome"}


def label_of(cell: str) -> Label | None:
    return _label(cell) if len(cell) < 40 and not cell.isdigit() else None


@lru_cache(maxsize=4096)
def _label(cell: str) -> Label | None:
    words = bare(cell)
    if words in _LABELS:
        return _LABELS[words]
    # "Mano n.", "game_id" and "N. di partita"
    counted = _LABELS.get(" ".join(word for word in words.split() if word not in _NUMBER_WORDS))
    if counted is Label.GAME:
        return Label.GAME_NUMBER
    return counted if counted in (Label.ROUND, Label.GAME_NUMBER, Label.SESSION) else None


def is_italian(cell: str) -> bool:
    return label_of(cell) is not None and (cell.casefold() == "data" or not _ITALIAN.isdisjoint(bare(cell).split()))


def round_number(cell: str) -> int | None:
    found = _NUMBERED.fullmatch(cell)
    return int(found[1]) if found else whole_number(cell)


def numbers_a_game(cell: str) -> bool:
    """As "Partita 2", "Seconda partita" and "Rivincita" do."""
    first, _, rest = cell.casefold().partition(" ")
    if cell.casefold() in _REMATCH or (_ORDINAL.fullmatch(first) and label_of(rest) in (Label.GAME, Label.GAME_NUMBER)):
        return True
    words = cell.rstrip("0123456789:. ")
    return words != cell.rstrip(":. ") and label_of(words) in (Label.GAME, Label.GAME_NUMBER, Label.SESSION)


def is_rule(cell: str) -> bool:
    return bool(_RULED_LINE.fullmatch(cell))


def is_name(cell: str) -> bool:
    """Whether a cell is surely somebody's name, if anything: no label, date or round's number."""
    other = label_of(cell) or is_mark(cell) or date_text(cell) or _NUMBERED.fullmatch(cell) or numbers_a_game(cell)
    return cell[:1].isalpha() and not other


def is_dash(cell: str) -> bool:
    return bool(_DASH.fullmatch(cell.removeprefix("'"))) or is_gone(cell)


def is_gone(cell: str) -> bool:
    return cell.lower() in _GONE


def is_cross(cell: str) -> bool:
    """It may be for closing, for being out or for never opening."""
    return cell.lower() in _CROSSES


def is_closing(cell: str) -> bool:
    return cell.lower() in _CLOSING


def is_mark(cell: str) -> bool:
    """What people write in place of a score."""
    return is_dash(cell) or is_cross(cell) or is_closing(cell)


def is_figure(cell: str) -> bool:
    """Whether a cell was meant as a score, even one that cannot be."""
    if cell.isascii() and cell.isdigit():
        return True
    return is_mark(cell) or (bool(_FIGURE.fullmatch(_plain(cell))) and not date_text(cell))


def is_remark(cell: str) -> bool:
    """Whether a cell is surely no attempt at a score."""
    in_words = cell[0].isalpha() and not all(map(_CARD.fullmatch, cell.split()))
    return not is_mark(cell) and bool(in_words or date_text(cell))


def whole_number(cell: str, *, thousands: bool = False, signed: bool = False) -> int | None:
    if len(cell) < 10 and cell.isascii() and cell.isdigit():
        return int(cell)
    text = _plain(cell)
    if signed and (minus := _MINUS.match(text)):
        size = whole_number(text[minus.end() :], thousands=thousands)
        return size and -size
    if thousands and _THOUSANDS.fullmatch(text):
        text = re.sub(r"[.,'’ ]", "", text, count=1)
    if _SCIENTIFIC.fullmatch(text):
        value = Decimal(text.replace(",", "."))
        return int(value) if value == int(value) else None
    found = _WHOLE.fullmatch(text)
    return int(found[1]) if found else None


def _plain(cell: str) -> str:
    # Full-width digits become plain ones; a superscript must not join the number before it.
    return cell if cell.isascii() else _widths_undone(cell[:40])


@lru_cache(maxsize=1024)
def _widths_undone(cell: str) -> str:
    return "".join(
        unicodedata.normalize("NFKC", each) if unicodedata.east_asian_width(each) == "F" or each.isspace() else each
        for each in cell
    )


def as_text(name: str) -> str:
    """An apostrophe keeps a spreadsheet from taking a name for a formula or a number, and us for a label."""
    return f"'{name}" if _needs_guard(name) else name


def from_text(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _needs_guard(cell[1:]) else cell


def _needs_guard(name: str) -> bool:
    return (
        not name[:1].isalpha()
        or label_of(name) is not None
        or is_mark(name)
        or bare(name) in ("true", "false", "vero", "falso")
    )


def trimmed(cells: Iterable[str]) -> tuple[str, ...]:
    """A row without the empty cells at its end."""
    kept = list(cells)
    while kept and not kept[-1]:
        kept.pop()
    return tuple(kept)
