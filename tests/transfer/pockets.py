"""A phone's app and a server, with Python in place of the script that carries their requests."""

import json
import re
from html import unescape

from sqlmodel import select

from companion.settings import Settings
from companion.store.circles.links import find_links
from companion.store.database.tables import TieRow
from companion.web import phone
from companion.web.app import build_app
from tests.support.apps import new_app
from tests.support.clients import Circle, Visitor, text_of

ADDRESS = "https://table.test"


def _phone_app(settings):
    app = build_app(settings, "phone")
    phone.init_app(app)
    return app


class Phone:
    def __init__(self, folder, server):
        self.app, self.server = new_app(Settings(folder), _phone_app), server.test_client(use_cookies=False)
        self.circle = Circle(self.app)
        self.pages = Visitor(self.app, self.circle.key).client
        #: The files that went each way in the latest `sync`.
        self.sent, self.got = [], []

    def paste(self, key, circle="", link=ADDRESS + "/open#{}"):
        """`circle` is given under "Use a new link"."""
        return self.pages.post("/phone/tie", data={"link": link.format(key), "circle": circle})

    def question(self):
        """The address of the form that asks about a new link, and by label what each of its buttons sends."""
        address, form = re.search(
            r'action="([^"]+/answer)">(.*?)</form>', self.pages.get("/phone/tie").text, re.S
        ).groups()
        buttons = re.findall(r'<button[^>]*?(?:value="(\w+)")?>([^<]+)', form)
        return address, {unescape(label): {"circle": value} if value else {} for value, label in buttons}

    def answer(self, label=None, question=None):
        """With no label, the first button."""
        address, buttons = question or self.question()
        assert self.pages.post(address, data=buttons[label or next(iter(buttons))]).status_code == 303

    def tie(self, key, label=None, circle=""):
        """Paste a link and agree to it. From then on `self.circle` is the circle that was tied."""
        assert self.paste(key, circle).status_code == 303
        self.sync()
        self.answer(label)
        with self.circle.database.reading() as session:
            tied = session.exec(select(TieRow.circle_id).where(TieRow.key == key)).one()
            held = find_links(session, self.pages.get_cookie("companion_keys").value.split("."))
        self.circle.id, self.circle.key = tied, next(link.key for link in held if link.circle_id == tied)

    def ties(self, query=""):
        return list(self.pages.post(f"/phone/tie/status{query}").json["ties"].values())

    def steps(self, query=""):
        return [step for tie in self.ties(query) for step in tie["steps"]]

    def take_step(self, step, lose_reply=False):
        request = self.pages.post(step).json
        headers = {"Authorization": f"Bearer {request['key']}"}
        answer = self.server.post(request["url"], data=request["body"], headers=headers)
        for files, file in [(self.sent, json.loads(request["body"])["file"]), (self.got, answer.json.get("file"))]:
            files += [json.loads(file)] if file else []
        return None if lose_reply else self.hear(request, answer.status_code, answer.data)

    def hear(self, request, status, body):
        return self.pages.post(f"{request['reply']}?status={status}", data=body).json

    def exchange(self, lose_reply=False):
        """The most urgent step alone."""
        self.take_step(self.steps()[0], lose_reply)

    def sync(self, query=""):
        """One run of `static/phone/sync.js`. "?again" is a tap on "Sync now"."""
        self.sent, self.got, finished = [], [], set()
        self.ties(query)
        for _ in range(200):
            if not (step := next((each for each in self.steps() if each not in finished), None)):
                return
            if not self.take_step(step)["changed"]:
                finished.add(step)
        raise AssertionError("The syncing never ends.")

    @property
    def line(self):
        return " ".join(tie["line"] for tie in self.ties())

    def read(self, path="/phone/tie"):
        return text_of(self.pages.get(path))
