"""Copies of one circle, what people do to them, and how they read."""

from contextlib import suppress
from datetime import UTC, datetime

from companion.actions.players import merge_players
from companion.actions.whole_game import redate_game
from companion.rules.problems import Impossible
from companion.store.circles.circles import circle_name, name_circle
from companion.store.games.bulk_reading import game_ids, untouched_games
from companion.store.problems import NotFound
from companion.store.tournaments.seasons import seasons_in
from tests.support.clients import Circle
from tests.tournaments.club import events_in
from tests.transfer.games import _any_change, export, ids_by_name, take_in, told

NAMES = ["Anna", "anna", "Bruno", "Nonna Pina", "Zio", "Maria Grazia"]
DEEDS = ["start", *["play"] * 4, "undo", "rematch", "rename", "merge", "delete", "choose", "other"]


def swap(*circles):
    files = [export(circle) for circle in circles]
    return [[take_in(circle, file).json for file in files] for circle in circles]


def listed(circle):
    return circle.call("GET", "games?limit=200").json["games"]


def names(circle):
    return [player["name"] for player in circle.call("GET", "players").json["players"]]


def rename(circle, old, new):
    assert circle.call("PUT", f"players/{ids_by_name(circle)[old]}", {"name": new}).status_code == 200


def merge(circle, name, into):
    players = ids_by_name(circle)
    merge_players(circle.database, circle.id, players[name], players[into])


def choose(circle, game, which):
    tips = [version["tip"] for version in circle.call("GET", f"games/{game}/versions").json["versions"]]
    return circle.call("POST", f"games/{game}/versions", {"chosen": tips[which % len(tips)], "seen": tips})


def parted(circle, game):
    """Makes the game end in another copy and go on here. Gives the choice of the version that does not count."""
    other = Circle(circle.client.application)
    place = [each["id"] for each in listed(circle)].index(game)
    take_in(other, export(circle))
    other.change(listed(other)[place]["id"], "POST", "end")
    circle.change(game, "PUT", "match", best_of=3)
    take_in(circle, export(other))
    tips = [version["tip"] for version in circle.call("GET", f"games/{game}/versions").json["versions"]]
    return {"chosen": tips[1], "seen": tips}


def reading(circle):
    """All that a person could see, without the ids that are one server's own."""
    with circle.database.reading() as session:
        untouched = untouched_games(session, circle.id)
    # Each copy starts those at its own time.
    games = [game for game in listed(circle) if game["id"] not in untouched]
    places = {game["id"]: place for place, game in enumerate(games)}
    sheets = [circle.sheet(game["id"]) for game in games]
    for game, sheet in zip(games, sheets, strict=True):
        assert game == (same := {name: sheet[name] for name in game}), (game, same)
        seated = [name for side in sheet["sides"] for name in side]
        assert len(set(seated)) == len(seated)
    with circle.database.reading() as session:
        name, seasons = circle_name(session, circle.id), seasons_in(session, circle.id)
    events = [event.reading for event in events_in(circle)]
    return (
        name,
        names(circle),
        events,
        seasons,
        [told(sheet) | {"rematch": places.get(sheet["rematch"])} for sheet in sheets],
    )


def do_anything(circle, random):
    """What the app refuses is simply not done."""
    with circle.database.reading() as session:
        game = random.choice(game_ids(session, circle.id))
    players, sheet = sorted(ids_by_name(circle).items()), circle.sheet(game)
    (_, player), (_, other) = random.sample(players, 2) if len(players) > 1 else [("", "gone")] * 2
    if random.random() < 0.3:
        for _, each in players:
            circle.call("DELETE", f"players/{each}")
    deed = random.choice(DEEDS)
    if deed == "start":
        circle.call("POST", "games", {"game": "scala40", "sides": [[name] for name in random.sample(NAMES, 2)]})
    elif deed == "rename":
        circle.call("PUT", f"players/{player}", {"name": random.choice(NAMES)})
    elif deed == "merge":
        with suppress(Impossible, NotFound):
            merge_players(circle.database, circle.id, player, other)
    elif deed == "other":
        with circle.database.writing() as session:
            name_circle(session, circle.id, random.choice(["", "Bar Sport", "Casa"]))
        redate_game(circle.database, circle.id, game, datetime(2020, 1, random.randint(1, 28), tzinfo=UTC))
    elif "error" in sheet:
        circle.call("POST", f"games/{game}/restore")
    elif deed == "delete":
        circle.call("DELETE", f"games/{game}")
    elif deed == "undo":
        for step in ["undo", "redo"][: random.randint(1, 2)]:
            circle.call("POST", f"games/{game}/{step}", {"version": circle.sheet(game)["version"]})
    elif deed == "choose":
        game = next((each["id"] for each in listed(circle) if each["contested"]), game)
        assert choose(circle, game, random.randrange(6)).status_code == 200
    elif deed == "rematch":
        circle.call("POST", f"games/{game}/end", {"version": sheet["version"]})
        circle.call("POST", f"games/{game}/rematch")
    else:
        method, path, body = _any_change(sheet, random, random.random())
        assert circle.call(method, f"games/{game}/{path}", body).status_code < 500
