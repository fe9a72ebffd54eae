"""The long game that a QR code has to hold, and the link that shows a game."""

import json
import re
from collections import defaultdict
from datetime import timedelta
from html import unescape
from pathlib import Path
from random import Random

from sqlmodel import update

from companion.rules.scala40.simulation import simulate_round
from companion.rules.sheet.entries import write_entry
from companion.store.database.tables import ChangeRow, now
from tests.support.clients import Visitor

SIX = ["Maria Grazia Esposito", "Gianbattista Ferraro", "Niccolò De Santis", "Massimiliano Bruno"]
SIX += ["Annunziata Russo", "Pierfrancesco Galli"]


def long_game(circle, rounds=30, *, suits=False):
    """Scala 40 for six with every hand as cards, three corrections and a penalty. Its changes are minutes apart."""
    game, random = circle.start("scala40", *SIX, limit=9999), Random(19)
    sheet = circle.saved(game).sheet

    def entry():
        dealt = simulate_round(random, sheet.sides, sheet.leader, sheet.rules, defaultdict(lambda: 0.5))
        written = write_entry(sheet.game, dealt, sheet.side_ids)
        hands = [hand and [card if suits else card.rstrip("dhsc") for card in hand] for hand in written["hands"]]
        return {"closer": written["closer"], "hands": hands}

    for number in range(1, rounds + 1):
        circle.play(game, **entry())
        if number in (7, 16, 25):
            circle.change(game, "PUT", f"rounds/{number - 1}", entry=entry())
        if number == 12:
            circle.change(game, "POST", "penalty", side=3, points=25, reason="Looked at the stock")
    at, changes = now(), update(ChangeRow).where(ChangeRow.game_id == game)
    with circle.database.writing() as session:
        for version in range(circle.saved(game).sheet.version, 0, -1):
            at -= timedelta(seconds=random.uniform(120, 900))
            session.exec(changes.where(ChangeRow.version == version).values(at=at))
    return game


def link_in(html):
    return unescape(re.search(r'data-copy="([^"]+)"', html)[1])


def link_to(circle, game):
    """The link that Show the score offers to whoever runs the circle."""
    return link_in(Visitor(circle.client.application, circle.key).get(f"/games/{game}/score").text)


def busy_game(circle):
    """Scala 40 in which one player came back in, one came late, one was fined, one sat out and one is out."""
    game = circle.start("scala40", "Anna", "Bruno", "Niccolò", reentries=1)
    circle.play(game, closer=0, hands=[None, ["K", "2"], 130])
    circle.change(game, "POST", "reenter", side=2)
    circle.change(game, "POST", "join", name="Dario")
    circle.change(game, "POST", "penalty", side=1, points=25, reason="Looked at the stock")
    circle.play(game, points=[20, 0, 115, None])
    circle.play(game, points=[9, 9, None, 0])
    circle.change(game, "POST", "undo")
    circle.play(game, closer=1, hands=[["JK", "7h"], None, None, 4])
    return game


def fragment_of(link):
    return link.partition("#")[2]


#: The two fragments of a `busy_game` in version 1, and what they hold. It stands for the links that people have sent.
SENT = json.loads(Path(__file__).with_name("link-1.json").read_text("utf-8"))
