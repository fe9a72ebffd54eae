"""A valid request for every route that takes one, so that a refusal can only be about who sent it."""

import json
from functools import cached_property
from io import BytesIO

from companion.rules.games import GAMES
from companion.rules.sheet.changes import Undo
from companion.rules.tournament.season import SeasonRules
from companion.store.tournaments.seasons import Season, delete_season, save_season
from tests.camera.pictures import picture
from tests.score.games import SENT
from tests.support.clients import Circle, Visitor
from tests.support.forms import form_at, form_in
from tests.tournaments.anyhow import final_with_the_wrong_player, scored_though_taken_back, went_on_differently
from tests.tournaments.club import Event
from tests.transfer.copies import parted
from tests.transfer.games import ids_by_name

CSV = "Olga,Piero\n0,30\n12,0\n0,5\n"


class Scene:
    """A new circle, and a game in which Carla has just gone out and may come back in."""

    def __init__(self, app):
        self.circle = circle = Circle(app)
        circle.start("scopa", "Ugo", "Ida")
        self.game = circle.start("scala40", "Anna", "Bruno", "Carla", reentries=1)
        played = circle.play(self.game, points=[0, 9, 130])["rounds"][0]
        self.players, self.sides = ids_by_name(circle), circle.saved(self.game).sheet.side_ids
        self.keys = {"circle": circle.key} | {role: circle.key_to(role, self.game) for role in ("score", "watch")}
        self.keys["read"] = circle.read_key()
        self.ids = {"GAME": self.game, "ROUND": played["id"], "CIRCLE": circle.id, "PLAYER": self.players["Anna"]}

    @cached_property
    def event(self):
        """A tournament with a clock, whose first round is drawn. Its two links join the keys."""
        event = Event(self.circle, 4, minutes=30).draw()
        self.keys |= {"table": event.key(table=1), "follow": event.key()}
        # A link is made when it is first shown, which would look like a change.
        event.key(table=2)
        self.ids["TOURNAMENT"] = event.id
        return event

    @cached_property
    def season(self):
        with self.circle.database.writing() as session:
            save_season(session, self.circle.id, Season("winter", SeasonRules("Inverno"), frozenset()))
        self.ids["SEASON"] = "winter"
        return "winter"

    def path(self, route):
        assert "SEASON" not in route or self.season
        assert "TOURNAMENT" not in route or self.event
        self.add_what_is_named_in(route)
        return "/".join(self.ids.get(part, part) for part in route.split()[1].split("/"))

    def add_what_is_named_in(self, route):
        """Give the game a penalty or a latecomer, if the route is about one and the game has none yet."""
        for name, add in (("PENALTY", self.fined), ("LATECOMER", self.joined)):
            if name in route and name not in self.ids:
                add()

    def version(self, **fields):
        return {"version": self.circle.sheet(self.game)["version"], **fields}

    def form(self, fields=()):
        return {"data": self.version(token="fresh") | dict(fields)}

    def step(self, direction):
        return self.form({"target": self.circle.sheet(self.game)[f"{direction}_target"]})

    def json(self, **fields):
        return {"json": self.version(**fields)}

    def after(self, change):
        self.circle.change(self.game, "POST", change)
        return self

    def fined(self):
        """Anna gets a penalty."""
        sheet = self.circle.change(self.game, "POST", "penalty", side=0, points=5, reason="Late")
        self.ids["PENALTY"] = sheet["undo_target"]
        return self

    def joined(self):
        """Dario joins, at a typed total."""
        self.circle.change(self.game, "POST", "join", name="Dario", total=4)
        self.ids["LATECOMER"] = self.circle.saved(self.game).sheet.side_ids[-1]
        return self

    def points(self, sides):
        return {"mode": "points"} | {f"points-{side}": str(7 * n) for n, side in enumerate(self.sides[:sides])}

    def deleted_tournament(self):
        self.circle.call("DELETE", f"tournaments/{self.event.id}")
        return {}

    def deleted_season(self):
        season = self.season
        with self.circle.database.writing() as session:
            delete_season(session, self.circle.id, season)
        return {}

    def deleted_circle(self):
        self.circle.call("DELETE", "circle")
        return {}

    def idle_player(self):
        """The scene's player becomes one whose only game is deleted."""
        game = self.circle.start("scopa", "Anna Maria", "Ugo")
        self.ids["PLAYER"] = ids_by_name(self.circle)["Anna Maria"]
        self.circle.call("DELETE", f"games/{game}")
        return {}


def _other_export(app):
    other = Circle(app)
    other.play(other.start("scopa", "Olga", "Piero"), points=[3, 1])
    return other.call("GET", "export").data


def _upload(scene):
    return {"data": {"file": (BytesIO(_other_export(scene.circle.client.application)), "games.json")}}


def _agreed_upload(scene):
    """The file shares no game with the circle, so this is the answer to the page's question."""
    phone = Visitor(scene.circle.client.application, scene.circle.key)
    form = form_in(phone, phone.post(f"/circles/{scene.circle.id}/data/import", **_upload(scene)), "Join the two")
    return {"data": {"carried": form.fields["carried"], **form.buttons[-1][1]}}


def _agreed_correction(scene, page, fields):
    """The answer to the question that a correction's page asks."""
    phone = Visitor(scene.circle.client.application, scene.circle.key)
    asked = phone.post(scene.path(f"POST /games/GAME/{page}/correct"), **scene.form(fields))
    return scene.form(fields | form_in(phone, asked, "Save correction").buttons[0][1])


def _corrected_penalty(scene):
    return _agreed_correction(scene, "penalties/PENALTY", {"side": scene.sides[1], "points": 5, "reason": "Late"})


def _corrected_total(scene):
    return _agreed_correction(scene, "latecomers/LATECOMER", {"total": 3})


def _sends(**body):
    return lambda _scene: {"json": body}


def _posts(**fields):
    return lambda _scene: {"data": fields}


def _nothing(_scene):
    return {}


_RUN = ["5h", "6h", "7h"]
_FORTY = [["10h", "Jh", "Qh", "Kh"]]
_HAND = [*_FORTY[0], "2c"]

#: Each gives the test client's arguments, once it has brought the scene to where the request is in order.
API = {
    "GET /api/v1/openapi.json": _nothing,
    "GET /api/v1/rules/search": lambda _scene: {"query_string": {"q": "two jokers"}},
    "POST /api/v1/circles": _nothing,
    "POST /api/v1/scopa/captures": _sends(played="7d", table=["7h"]),
    "POST /api/v1/scopa/play": _sends(played="7d", table=["7h"], taken=["7h"]),
    "POST /api/v1/scopa/deal": _sends(table=["7h", "2c", "3c", "Kd"]),
    "POST /api/v1/scopa/primiera": _sends(piles=[["7d", "7h", "6s", "Kc"], ["6d", "Ah", "7s", "7c"]]),
    "POST /api/v1/scopa/round": _sends(scope=[1, 0], piles=[["7d", "7h"], None]),
    "POST /api/v1/scala40/meld": _sends(cards=_RUN),
    "POST /api/v1/scala40/opening": _sends(melds=_FORTY),
    "POST /api/v1/scala40/best": _sends(hand=_HAND),
    "POST /api/v1/scala40/layoff": _sends(meld=_RUN, cards=["8h"]),
    "POST /api/v1/scala40/swap": _sends(meld=["5h", "JK", "7h"], card="6h"),
    "POST /api/v1/scala40/pickup": _sends(hand=_HAND, card="9h", opened=True),
    "POST /api/v1/scala40/discard": _sends(hand=_HAND, card="2c", opened=True),
    "POST /api/v1/scala40/close": _sends(hand=_HAND, opened=True),
    "POST /api/v1/scala40/hand": _sends(cards=_HAND),
    "POST /api/v1/games": _sends(game="scopa", sides=[["Olga"], ["Piero"]]),
    "GET /api/v1/games/GAME": _nothing,
    "GET /api/v1/games/GAME/sheet.csv": _nothing,
    "POST /api/v1/games/GAME/rounds": _sends(token="fresh", number=2, entry={"points": [0, 4, None]}),
    "PUT /api/v1/games/GAME/rounds/1": lambda scene: scene.json(entry={"points": [0, 1, 2]}),
    "DELETE /api/v1/games/GAME/rounds/1": lambda scene: {"query_string": scene.version()},
    "POST /api/v1/games/GAME/undo": Scene.json,
    "POST /api/v1/games/GAME/redo": lambda scene: scene.after("undo").json(),
    "POST /api/v1/games/GAME/end": Scene.json,
    "POST /api/v1/games/GAME/reenter": lambda scene: scene.json(side=2),
    "POST /api/v1/games/GAME/join": lambda scene: scene.json(name="Eva"),
    "POST /api/v1/games/GAME/penalty": lambda scene: scene.json(side=0, points=5, reason="Out of turn"),
    "PUT /api/v1/games/GAME/penalties/1": lambda scene: scene.fined().json(side=1),
    "DELETE /api/v1/games/GAME/penalties/1": lambda scene: {"query_string": scene.fined().version()},
    "PUT /api/v1/games/GAME/latecomers/1": lambda scene: scene.joined().json(total=3),
    "DELETE /api/v1/games/GAME/latecomers/1": lambda scene: {"query_string": scene.joined().version()},
    "PUT /api/v1/games/GAME/seats": lambda scene: scene.json(order=[1, 0, 2]),
    "PUT /api/v1/games/GAME/dealer": lambda scene: scene.json(dealer="Bruno"),
    "PUT /api/v1/games/GAME/rules": lambda scene: scene.json(rules={"limit": 151}),
    "GET /api/v1/games/GAME/match": _nothing,
    "PUT /api/v1/games/GAME/match": lambda scene: scene.json(best_of=3),
    "POST /api/v1/games/GAME/rematch": lambda scene: _nothing(scene.after("end")),
    "PUT /api/v1/games/GAME/date": _sends(date="2019-12-24"),
    "GET /api/v1/games": _nothing,
    "DELETE /api/v1/games/GAME": _nothing,
    "POST /api/v1/games/GAME/restore": lambda scene: _nothing(scene.circle.call("DELETE", f"games/{scene.game}")),
    "GET /api/v1/games/GAME/versions": _nothing,
    "POST /api/v1/games/GAME/versions": lambda scene: {"json": parted(scene.circle, scene.game)},
    "GET /api/v1/players": _nothing,
    "PUT /api/v1/players/PLAYER": _sends(name="Eva"),
    "POST /api/v1/tournaments": _sends(name="Coppa", game="scopa", entrants=[["Olga"], ["Piero"]], format="swiss"),
    "GET /api/v1/tournaments/TOURNAMENT": _nothing,
    "DELETE /api/v1/tournaments/TOURNAMENT": _nothing,
    "POST /api/v1/tournaments/TOURNAMENT/restore": Scene.deleted_tournament,
    "POST /api/v1/tournaments/TOURNAMENT/rounds": lambda scene: (
        scene.event.finish_round() and {"json": {"token": "fresh", "number": 2}}
    ),
    "POST /api/v1/sync": lambda scene: {"json": {"file": _other_export(scene.circle.client.application).decode()}},
    "DELETE /api/v1/players/PLAYER": Scene.idle_player,
    "GET /api/v1/export": _nothing,
    "GET /api/v1/history.csv": _nothing,
    "POST /api/v1/import": lambda scene: {"data": _other_export(scene.circle.client.application)},
    "DELETE /api/v1/circle": _nothing,
    "POST /api/v1/circle/restore": Scene.deleted_circle,
}


def _deleted(scene):
    Visitor(scene.circle.client.application, scene.circle.key).post(f"/games/{scene.game}/delete")
    return {}


def _confirmed(_scene):
    """A link is replaced only when the phone comes back with the new one."""
    return {"follow_redirects": True}


def _merge(scene):
    return {"query_string": {"into": scene.players["Ugo"]}}


def _mark(scene):
    """Only some games have marks, so the scene moves to one."""
    circle = scene.circle
    scene.ids["GAME"] = scene.game = circle.start("scopa", "Anna", "Bruno")
    scene.keys |= {role: circle.key_to(role, scene.game) for role in ("score", "watch")}
    scene.sides = circle.saved(scene.game).sheet.side_ids
    return scene.form({"deal": 1, "side": scene.sides[0]})


def _rule_fields(rules):
    """As a browser sends them: a switch that is off is left out."""
    values = {name: "on" if value is True else value for name, value in rules.values().items() if value is not False}
    fields = {f"rules.{name}": "" if value is None else value for name, value in values.items()}
    return fields | {"preset": "classic", "applied": "classic"}


def _rules(scene):
    return scene.form(_rule_fields(scene.circle.saved(scene.game).sheet.rules.but(reentries=2)))


def _organised(page, button, before=None, **typed):
    """The form with this button, as the organiser's page draws it."""

    def request(scene):
        if before:
            before(scene.event)
        form = form_at(Visitor(scene.circle.client.application, scene.circle.key), scene.event.url + page, button)
        form.fields.pop("csrf_token")
        return {"data": form.fill(typed).fields.to_dict(flat=False)}

    return request


def _new_tournament(scene):
    phone, typed = Visitor(scene.circle.client.application, scene.circle.key), {"title": "Coppa", "entrants": "O\nP"}
    form = form_in(phone, phone.post(f"/circles/{scene.circle.id}/tournaments/new/scopa", typed), "Open the")
    form.fields.pop("csrf_token")
    return {"data": form.fill(typed).fields}


_FRAME = {"tap": "aim", "picture": json.dumps(picture("Kh 9s"))}
_RUNNING = "POST /circles/CIRCLE/tournaments/TOURNAMENT"

#: The pages of a game or a circle. A GET that needs no more than its address is not listed.
PAGES = {
    "POST /games/GAME": lambda scene: scene.form(scene.points(2) | {"number": 2}),
    "POST /games/GAME/preview": lambda scene: scene.form(scene.points(2)),
    "POST /games/GAME/camera": lambda scene: {"data": _FRAME | {"entered": f"screen={scene.sides[1]}"}},
    "POST /games/GAME/rounds/ROUND/correct": lambda scene: scene.form(scene.points(3)),
    "POST /games/GAME/rounds/ROUND/preview": lambda scene: scene.form(scene.points(3)),
    "POST /games/GAME/rounds/ROUND/delete": Scene.form,
    "POST /games/GAME/marks": _mark,
    "POST /games/GAME/undo": lambda scene: scene.step("undo"),
    "POST /games/GAME/redo": lambda scene: scene.after("undo").step("redo"),
    "POST /games/GAME/reenter": lambda scene: scene.form({"side": scene.sides[2]}),
    "POST /games/GAME/rematch": lambda scene: scene.after("end").form(),
    "POST /games/GAME/end": Scene.form,
    "POST /games/GAME/join": lambda scene: scene.form({"name": "Eva"}),
    "POST /games/GAME/penalty": lambda scene: scene.form({"side": scene.sides[0], "points": 5, "reason": "Late"}),
    "POST /games/GAME/penalties/PENALTY/correct": _corrected_penalty,
    "POST /games/GAME/penalties/PENALTY/remove": Scene.form,
    "POST /games/GAME/latecomers/LATECOMER/correct": _corrected_total,
    "POST /games/GAME/latecomers/LATECOMER/usual": Scene.form,
    "POST /games/GAME/latecomers/LATECOMER/remove": Scene.form,
    "POST /games/GAME/seats": lambda scene: scene.form({"order": scene.sides[::-1]}),
    "POST /games/GAME/rules": _rules,
    "POST /games/GAME/rules/jokers_per_meld.1": lambda scene: scene.form(),
    "POST /games/GAME/share/score": _confirmed,
    "POST /games/GAME/share/watch": _confirmed,
    "POST /games/GAME/date": _posts(date="2019-12-24"),
    "POST /games/GAME/versions": lambda scene: {"data": parted(scene.circle, scene.game)},
    "POST /games/GAME/delete": _nothing,
    "POST /games/GAME/restore": _deleted,
    "POST /circles/CIRCLE/link": _confirmed,
    "POST /circles/CIRCLE/read-only": _confirmed,
    "POST /circles/CIRCLE/players/PLAYER": _posts(name="Eva"),
    "GET /circles/CIRCLE/players/PLAYER/merge": _merge,
    "POST /circles/CIRCLE/players/PLAYER/merge": _merge,
    "POST /circles/CIRCLE/tournaments/new/scopa": _new_tournament,
    f"{_RUNNING}/settings": _organised("/settings", "Save", minutes="45"),
    f"{_RUNNING}/delete": _nothing,
    f"{_RUNNING}/restore": Scene.deleted_tournament,
    f"{_RUNNING}/draw": _organised("", "Draw round", Event.finish_round),
    f"{_RUNNING}/take-back": _organised("", "Take back"),
    f"{_RUNNING}/clock": _organised("", "Start the clock"),
    f"{_RUNNING}/undo": _organised("/more", "Undo"),
    f"{_RUNNING}/redo": _organised("/more", "Redo", lambda event: event.do(Undo())),
    f"{_RUNNING}/swap": _organised("/swap", "Swap them", one="0", other="1"),
    f"{_RUNNING}/rounds/1/tables/1": _organised("/rounds/1/tables/1", "Save", **{"total-0-0": "11", "total-0-1": "4"}),
    f"{_RUNNING}/entrants": _organised("/entrants", "Enter them", player="Olga"),
    f"{_RUNNING}/entrants/1": _organised("/entrants/1", "Withdraw"),
    f"{_RUNNING}/versions": _organised("/versions", "Make this version count", went_on_differently),
    f"{_RUNNING}/taken-back": _organised("/versions", "Leave these games out", scored_though_taken_back),
    f"{_RUNNING}/seats": _organised("", "Seat the right", final_with_the_wrong_player, how="afresh"),
    f"{_RUNNING}/names": _nothing,
    f"{_RUNNING}/link": _confirmed,
    f"{_RUNNING}/tables/1/link": _confirmed,
    "POST /circles/CIRCLE/players/PLAYER/remove": Scene.idle_player,
    "POST /circles/CIRCLE/seasons/new": _posts(name="Estate", scale="field"),
    "POST /circles/CIRCLE/seasons/SEASON/settings": _posts(name="Estate", scale="ladder"),
    "POST /circles/CIRCLE/seasons/SEASON/delete": _nothing,
    "POST /circles/CIRCLE/seasons/SEASON/restore": Scene.deleted_season,
    "POST /circles/CIRCLE/data/delete": _posts(sure="yes"),
    "GET /circles/CIRCLE/restore": Scene.deleted_circle,
    "POST /circles/CIRCLE/restore": Scene.deleted_circle,
    "POST /circles/CIRCLE/data/sheet": _posts(game="scala40", cells=CSV, store="1"),
    "POST /circles/CIRCLE/data/import": _agreed_upload,
}
#: Forms that anyone may send.
OPEN_FORMS = {
    "POST /preferences": _posts(language="it"),
    "POST /games/GAME/match": lambda scene: scene.form({"best_of": "3"}),
    "POST /circles/CIRCLE/name": _posts(name="Casa Rossi"),
    "POST /open": lambda scene: {"data": {"key": Circle(scene.circle.client.application).key}},
    "POST /new/scopa": lambda _scene: {"data": _rule_fields(GAMES["scopa"].rules()) | {"name": ["O", "P"]}},
    "POST /import": _upload,
    "POST /score/keep": _posts(link=SENT["for_a_chat"]),
    "POST /referee/camera": lambda _scene: {"data": _FRAME, "query_string": "game=scala40"},
    "POST /first-tournament": _posts(),
}
