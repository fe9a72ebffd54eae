"""Provisional ratings, and statistics for a year or other days."""

import re
from datetime import UTC, date, datetime
from html import unescape
from zoneinfo import ZoneInfo

import pytest

from companion.actions.whole_game import delete_game
from companion.store.games.kinds import GameKind
from companion.store.records.period import Period, years_played
from companion.store.records.statistics import statistics
from tests.support.clients import text_of

SCALA = GameKind("scala40")
IN_2023 = "since=2023-01-01&until=2023-12-31"


def wins(family, table, times=1, year=None):
    """The first at the table wins."""
    points = [10 * place for place in range(len(table.split()))]
    days = [year and datetime(year, 6, 1 + day, tzinfo=UTC) for day in range(times)]
    return [family.play("scala40", table, points, at=at) for at in days]


def within(family, period):
    found = statistics(family.database, family.id, SCALA, period)
    return {found.names[player]: (record.played, record.won, record.rating) for player, record in found.table}


def test_a_guest_with_one_win_at_six_stands_below_eight_wins_in_ten(family, member):
    wins(family, "Ada Marco", 8)
    wins(family, "Marco Ada", 2)
    wins(family, "Ospite Beppe Lucia Zio Nonna Pina")
    records = family.records("scala40")
    assert records["Ospite"].rating > records["Ada"].rating
    assert list(records)[:3] == ["Ada", "Marco", "Ospite"]
    assert family.statistics("scala40").leaders == ["Ada"]
    assert re.search("Marco 10 2 .* Provisional: fewer than 5 games Ospite", member.read(f"/circles/{family.id}/stats"))
    assert "rests on 1 game, and needs 5" in member.read(f"/circles/{family.id}/stats/{family.players['Ospite']}")


def test_the_fifth_game_settles_a_rating(family, member):
    wins(family, "Ada Marco", 4)
    assert "after 4 games · provisional" in member.read(f"/circles/{family.id}/stats")
    wins(family, "Ada Marco")
    assert [record.provisional for record in family.records("scala40").values()] == [False, False]
    assert "· provisional" not in member.read(f"/circles/{family.id}/stats")


def test_nobody_is_crowned_for_losing_five_games(family, member):
    wins(family, "Ada Marco", 4)
    wins(family, "Lucia Marco")
    assert "top of the table" not in member.read(f"/circles/{family.id}/stats")


def test_a_year_reads_as_a_circle_that_played_only_then(family, new_family):
    alone = new_family(family.database)
    wins(family, "Marco Ada", 9, 2022)
    wins(family, "Lucia Ada", 9, 2024)
    family.statistics("scala40")
    for each in (family, alone):
        wins(each, "Ada Marco Zio", 6, 2023)
    assert within(family, Period.of_year(2023)) == within(alone, Period())
    assert within(family, Period())["Ada"][:2] == (24, 6)


def test_a_year_follows_a_deletion(family):
    games = wins(family, "Ada Marco", 2, 2023)
    assert within(family, Period.of_year(2023))["Ada"][0] == 2
    family.do(delete_game, games[0].id)
    assert within(family, Period.of_year(2023))["Ada"][0] == 1


def test_new_years_eve_ends_by_the_phones_clock(family):
    family.play("scala40", "Ada Marco", [0, 5], at=datetime(2023, 12, 31, 23, 30, tzinfo=UTC))
    wins(family, "Ada Marco", year=2019)
    for zone, year in ((UTC, 2023), (ZoneInfo("Europe/Rome"), 2024)):
        assert family.read(years_played, SCALA, zone) == [year, 2019]
        assert [each for each in (2023, 2024) if within(family, Period.of_year(each, zone))] == [year]
    assert within(family, Period(date.min, date.max))["Ada"][0] == 2


def test_every_link_between_the_figures_keeps_the_range(family, member):
    wins(family, "Ada Marco", 2, 2023)
    wins(family, "Marco Ada", 3, 2024)
    for page in ("stats", f"stats/{family.players['Ada']}", "games"):
        answer = member.get(f"/circles/{family.id}/{page}?{IN_2023}")
        outside_the_switch = re.sub(r"(?s)<details class=\"filter.*?</details>", "", answer.text)
        links = re.findall(r'href="(/circles/\w+/(?:stats|games)[^"]*)"(?![^\n]*Clear the)', outside_the_switch)
        assert len(links) >= 2
        assert [link for link in links if IN_2023 not in unescape(link)] == []
    said = member.read(f"/circles/{family.id}/stats?{IN_2023}")
    assert "Ada top of the table after 2 games · 2023" in said
    assert "everyone is at 1000" in said
    assert "No finished game of Scala 40 on these days" in member.read(
        f"/circles/{family.id}/stats?game=scala40&until=2020-01-01"
    )


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("since=2023-02-30", "“2023-02-30” is not a date"),
        ("until=Natale", "“Natale” is not a date"),
        ("since=2024-01-02&until=2024-01-01", "The last day comes before the first"),
    ],
)
def test_bad_dates_are_named_and_kept_and_get_no_figures(family, member, query, message):
    wins(family, "Ada Marco")
    for page in ("stats", f"stats/{family.players['Ada']}"):
        answer = member.get(f"/circles/{family.id}/{page}?{query}")
        assert (answer.status_code, message in text_of(answer), "Rating" in answer.text) == (422, True, False)
        assert f'value="{query.rpartition("=")[2]}"' in answer.text
