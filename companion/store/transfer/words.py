"""What the cells of a spreadsheet say: labels in either language, names, scores and dates."""

import re
import unicodedata
from collections.abc import Sequence
from datetime import date
from decimal import Decimal
from enum import Enum
from functools import lru_cache

from companion.store.transfer.format import FIRST_YEAR

LANGUAGES = ("en", "it")
GAME_TITLES = {"scopa": "Scopa", "scala40": "Scala 40"}


class Label(Enum):
    """What we write in each language, and then what else people write."""

    ROUND = (
        "Round", "Smazzata", "rounds", "round no", "round number", "rd", "rnd", "hand", "hands", "deal", "turn",
        "smazzate", "mano", "mani", "n mano", "giro", "giri", "turno", "manche", "#", "n", "no", "nr", "num", "number",
        "numero", "r", "id", "index", "row", "riga",
    )  # fmt: skip
    TOTAL = (
        "Total", "Totale", "totals", "totali", "tot", "sum", "somma", "final", "finale", "grand total", "final score",
        "total points", "totale punti", "punteggio finale", "totale complessivo", "subtotal", "subtotale", "∑", "=",
    )  # fmt: skip
    WINNER = ("Winner", "Vince", "vincitore", "vincitrice")
    JOINS = ("Joins with", "Entra con")
    REENTERS = ("Re-enters with", "Rientra con")
    LIMIT = ("Limit", "Limite")
    SIMULATED = ("Simulated", "Simulata")
    GAME_NUMBER = ("Game no.", "Partita")
    DATE = ("Date", "Data", "day", "giorno")
    GAME = ("Game", "Gioco")
    PLAYERS = ("Players", "Giocatori", "player", "giocatore", "name", "names", "nome", "nomi")
    PLACE = ("Place", "Posto", "rank", "posizione", "classifica")
    WON = ("Won", "Vinta")
    JOINED_AFTER = ("Joined after round", "Entra dopo la smazzata")
    REENTERED_AFTER = ("Re-entered after round", "Rientra dopo la smazzata")
    POINTS = ("Points", "Punti", "pts", "pt", "score", "punteggio")
    REMARK = (
        "Notes", "Note", "remark", "remarks", "comment", "comments", "commento", "commenti", "dealer", "mazziere",
        "closer", "closed by", "chiude", "chiusura", "average", "mean", "media",
    )  # fmt: skip

    def text(self, language: str) -> str:
        return str(self.value[LANGUAGES.index(language) if language in LANGUAGES else 0])


def _bare(text: str) -> str:
    return " ".join(re.sub(r"[.:°º_()\[\]]", " ", text).casefold().split())


_LABELS = {_bare(word): label for label in Label for word in label.value}
_GAMES = {_bare(title).replace(" ", ""): game for game, title in GAME_TITLES.items()}
_DASH = re.compile(r"[-‐‑‒–—―−]+")
# A spreadsheet that shows decimals saves 5 as 5.00 or 5,00. Three zeros would be thousands to half of its readers.
_WHOLE = re.compile(r"'?\+?([0-9]{1,9})(?:[.,](?!000$)0+)?")
_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}[.,'’ ][0-9]{3}(?:[.,]0{1,2})?")
_SCIENTIFIC = re.compile(r"[0-9](?:[.,][0-9]{1,15})?[eE]\+?0?[0-9]")
_FIGURE = re.compile(r"'?[-+−]?[0-9][0-9.,]*(?:[eE][-+]?[0-9]+)?")
_CARD = re.compile(r"[ajqkx+]|jk|jolly|joker|[0-9]+", re.IGNORECASE)
_ISO_DATE = re.compile(r"(?<![0-9])([0-9]{4})[-/.]([0-9]{1,2})[-/.]([0-9]{1,2})(?![0-9])")
_LOCAL_DATE = re.compile(r"(?<![0-9])([0-9]{1,2})[-/.]([0-9]{1,2})[-/.]([0-9]{4})(?![0-9])")


def label_of(cell: str) -> Label | None:
    return _LABELS.get(_bare(cell)) if len(cell) < 40 else None


def game_named(cell: str) -> str | None:
    return _GAMES.get(_bare(cell).replace(" ", ""))


def is_dash(cell: str) -> bool:
    return bool(_DASH.fullmatch(cell.removeprefix("'")))


def is_figure(cell: str) -> bool:
    """Whether a cell was meant as a score, even one that cannot be."""
    return is_dash(cell) or bool(_FIGURE.fullmatch(_plain(cell)))


def is_remark(cell: str) -> bool:
    """Whether a cell is surely no attempt at a score."""
    in_words = cell[0].isalpha() and not all(map(_CARD.fullmatch, cell.split()))
    return not is_dash(cell) and bool(_ISO_DATE.search(cell) or _LOCAL_DATE.search(cell) or in_words)


def whole_number(cell: str, *, thousands: bool = False) -> int | None:
    text = _plain(cell)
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
    return not name[:1].isalpha() or label_of(name) is not None or _bare(name) in ("true", "false", "vero", "falso")


def dates_in(cells: Sequence[str], day_first: bool = False) -> list[date | None]:
    """The date in each cell. 01/02/2024 is read only if `day_first`, or another cell, shows which way round."""
    local = [_LOCAL_DATE.search(cell) for cell in cells]
    month_first = any(found and int(found[2]) > 12 for found in local)
    day_first = (day_first and not month_first) or any(found and int(found[1]) > 12 for found in local)
    dates = []
    for cell, found in zip(cells, local, strict=True):
        if iso := _ISO_DATE.search(cell):
            dates.append(_date(*map(int, iso.groups())))
        elif found and (day_first != month_first or int(found[1]) == int(found[2])):
            first, second, year = map(int, found.groups())
            dates.append(_date(year, second, first) if day_first else _date(year, first, second))
        else:
            dates.append(None)
    return dates


def _date(year: int, month: int, day: int) -> date | None:
    try:
        return date(year, month, day) if year >= FIRST_YEAR else None
    except ValueError:
        return None
