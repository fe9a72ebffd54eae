"""Names are shortened as people would, and never so that two read alike."""

from html import unescape

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.web.shared.wording.names import in_two_lines, short_names, text_width
from tests.support.clients import Visitor, text_of

FAMILY = ("Nonna Pina", "Zio Gennaro", "Maria Grazia", "Maria Teresa")
WORDS = st.sampled_from("Maria M. Grazia Teresa Zio Nonna Pina Gianfranco Gianfranca Rossi R. Massimiliano 2".split())  # noqa: SIM905
NAMES = st.lists(WORDS, min_size=1, max_size=3).map(" ".join) | st.text(min_size=1, max_size=40).filter(str.strip)


def as_read(name):
    return " ".join(name.casefold().split())


@pytest.mark.parametrize(
    ("names", "short"),
    [
        (FAMILY, ["Nonna Pina", "Gennaro", "M. Grazia", "M. Teresa"]),
        (("Zio Gennaro", "Gennaro"), ["Z. Gennaro", "Gennaro"]),
        (("Marco Esposito", "Maria Esposito"), ["Marco E.", "Maria E."]),
        (("Maria Grazia", "M. Grazia"), ["Maria G.", "M. Grazia"]),
        (("Gennaro De Luca", "Gennaro Di Luca"), ["G. De Luca", "G. Di Luca"]),
        (("Bartolomeo", "Anna"), ["Bartolom.", "Anna"]),
        (("Massimiliano", "Massimiliana"), ["Massi…no", "Massi…na"]),
    ],
)
def test_names_are_shortened_as_people_would(names, short):
    assert [" ".join(name.split()) for name in short_names(names)] == short


@given(st.lists(NAMES, min_size=2, max_size=12, unique_by=as_read), st.sampled_from([3, 4, 6.4, 7, 12]))
def test_short_names_fit_and_stay_distinct(names, ems):
    short = short_names(tuple(names), ems)
    assert len(set(map(as_read, short))) == len(names)
    for name, each in zip(names, short, strict=True):
        assert each == name if text_width(name) <= ems else text_width(each) <= ems + 0.5


def test_a_team_keeps_its_whole_name_where_two_lines_hold_it():
    assert in_two_lines("Le Volpi Rosse") == ("Le Volpi", "Rosse")
    assert in_two_lines("I Campionissimi del Mondo") is None


def test_pages_join_partners_in_their_language_and_files_keep_the_ampersand(app, circle, owner):
    game = circle.start("scopa", "Rossi+Esposito", "Bianchi+Russo")
    circle.play(game, points=[11, 2])
    for path in ("/", f"/games/{game}", f"/games/{game}/result", f"/games/{game}/result.svg"):
        assert "Rossi and Esposito" in owner.read(path), path
        assert "Rossi e Esposito" in Visitor(app, circle.key, language="it").read(path), path
    assert "Rossi & Esposito" in owner.get(f"/games/{game}/sheet.csv").data.decode("utf-16")


def test_the_picture_and_the_printout_tell_the_two_marias_apart(circle, owner):
    game = circle.start("scopa", "Nonna Pina+Maria Grazia", "Zio Gennaro+Maria Teresa")
    circle.play(game, points=[11, 2])
    for drawn in (owner.get(f"/games/{game}/result.svg"), owner.get(f"/games/{game}/result")):
        assert "…" not in unescape(drawn.text)
        assert all(word in text_of(drawn) for word in ("Pina", "Gennaro", "Grazia", "Teresa"))


def test_a_name_on_the_board_stays_text(circle, owner):
    page = owner.get(f"/games/{circle.start('scopa', '<i>A+{0}', 'B+%s')}").text
    assert "<i>A" not in page
    assert "<span>&lt;i&gt;A</span> <span>{0}</span>" in page
