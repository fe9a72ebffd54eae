"""The cast of the tests: a program with a circle's key, and visitors to the pages."""

import re
from html import unescape
from itertools import count

from companion.store.circles.links import Role, find_links, link_for
from companion.store.games.loading import game_row, load_game


class Circle:
    """Makes a new circle, and acts on the circle through the API."""

    def __init__(self, app):
        self.database = app.extensions["database"]
        self.client = app.test_client(use_cookies=False)
        self.key = self.client.post("/api/v1/circles").json["key"]
        self._tokens = count()
        with self.database.reading() as session:
            self.id = find_links(session, [self.key])[0].circle_id

    def call(self, method, path, body=None, **options):
        """Send a request to `/api/v1/PATH` with the circle's key, and return the answer."""
        headers = {"Authorization": f"Bearer {self.key}", **options.pop("headers", {})}
        if body is not None:
            options["json"] = body
        return self.client.open(f"/api/v1/{path}", method=method, headers=headers, **options)

    def start(self, game, *sides, **rules):
        """Start a game and return its id: `start("scopa", "Anna+Carla", "Bruno+Dario", target=21)`."""
        answer = self.call("POST", "games", {"game": game, "sides": [s.split("+") for s in sides], "rules": rules})
        assert answer.status_code == 201, answer.json
        return answer.json["id"]

    def sheet(self, game_id):
        return self.call("GET", f"games/{game_id}").json

    def offer(self, game_id, **entry):
        """Send the game's next round, and return the answer even if the round is refused."""
        number = len(self.sheet(game_id)["rounds"]) + 1
        body = {"token": f"test-{next(self._tokens)}", "number": number, "entry": entry}
        return self.call("POST", f"games/{game_id}/rounds", body)

    def play(self, game_id, **entry):
        """Save the game's next round and return the sheet: `play(game, points=[3, 1])`."""
        answer = self.offer(game_id, **entry)
        assert answer.status_code == 201, answer.json
        return answer.json

    def change(self, game_id, method, path, **body):
        """Change a game at its current version and return the sheet: `change(game, "POST", "end")`."""
        answer = self.call(method, f"games/{game_id}/{path}", {"version": self.sheet(game_id)["version"], **body})
        assert answer.status_code == 200, answer.json
        return answer.json

    def saved(self, game_id):
        """Load the game from the store."""
        with self.database.reading() as session:
            return load_game(session, game_row(session, game_id))

    def key_to(self, role, game_id):
        """Return the key of the link to "watch" or to "score" a game."""
        series = self.saved(game_id).series_id
        with self.database.writing() as session:
            return link_for(session, self.id, Role(role), series).key

    def read_key(self):
        with self.database.writing() as session:
            return link_for(session, self.id, Role.READ).key


class Visitor:
    """A phone without a browser, which holds the given keys and uses the pages as plain forms."""

    def __init__(self, app, *keys, language="en"):
        self.client = app.test_client()
        self.client.environ_base["HTTP_ACCEPT_LANGUAGE"] = language
        self.get = self.client.get
        if keys:
            self.client.set_cookie("companion_keys", ".".join(keys))

    def post(self, path, data=None, **options):
        """Send a form with a valid CSRF token."""
        token = re.search(r'name="csrf_token" value="([^"]+)"', self.get("/open").text)[1]
        return self.client.post(path, data={"csrf_token": token, **(data or {})}, **options)

    def read(self, path):
        """Return the text of a page, which must open."""
        answer = self.get(path, follow_redirects=True)
        assert answer.status_code == 200, answer.status
        return text_of(answer)


def text_of(answer):
    """Return an answer's text without its tags."""
    return " ".join(unescape(re.sub(r"<[^>]+>", " ", answer.text)).split())
