"""What a phone stored under an earlier release opens whole in today's build."""

import json
import sqlite3
from pathlib import Path

from playwright.sync_api import expect

from tests.support import table
from tests.support.phone_site import LAUNCH, fetch, follow, plant

#: Read out of a Chromium that ran the site built from 1.1.0, while its storage refused a round of the game of Scopa.
STORED = json.loads(Path(__file__).with_name("stored-by-1.1.0.json").read_text("utf-8"))


def test_the_games_the_waiting_round_and_the_drafts_of_release_1_1_0_are_all_there(phone):
    games, database = STORED["games"], sqlite3.connect(":memory:")
    database.executescript("\n".join(STORED["database"]))
    phone.workers[-1].evaluate("onmessage = null")
    plant(phone, database.serialize(), STORED["key"])
    phone.evaluate("(items) => void Object.assign(localStorage, items)", STORED["localStorage"])

    phone.goto(f"/games/{games['scopa']}")
    table.expect_totals(phone, 6, 3, timeout=LAUNCH)
    # The draft of the round after the waiting one gives Bruno a scopa and the Denari.
    table.choose(phone, "Carte", "Anna")
    table.choose(phone, "Settebello", "Anna")
    table.choose(phone, "Primiera", "Anna")
    phone.tap("#save")
    table.expect_totals(phone, 9, 5)
    follow(phone, f"/games/{games['plain']}")
    expect(phone.locator("form.round [name^=points]").first).to_have_value("7")

    headers = {"Authorization": f"Bearer {STORED['key']}"}
    totals = {
        name: json.loads(fetch(phone, f"api/v1/games/{game}", headers=headers)[1])["totals"]
        for name, game in games.items()
    }
    assert totals == {"finished": [11, 4], "scopa": [9, 5], "scala40": [0, 12, 60], "plain": [3, 1]}
