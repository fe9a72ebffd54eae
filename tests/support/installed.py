"""Plays a round in each language on an installed copy: `python -m tests.support.installed PATH/TO/companion`."""

import os
import re
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import expect

from tests.support.browser import Phones, chromium
from tests.support.table import expect_totals, new_game, scopa_winners

WORDS = {"en": ("Save round 2", "Rulebook"), "it": ("Salva smazzata 2", "Regolamento")}


def play(address):
    with chromium() as browser, Phones(browser, address) as phones:
        for language, (save, rulebook) in WORDS.items():
            page = phones.open(language=language)
            new_game(page, "scopa", "Anna", "Bruno")
            scopa_winners(page, "Anna", "Anna", "Bruno", "Anna")
            page.tap("#save")
            expect_totals(page, 3, 1)
            expect(page.locator("#save")).to_have_text(save)
            page.goto("/rules")
            expect(page.locator("h1")).to_contain_text(rulebook)


def main(command):
    with TemporaryDirectory() as home:
        environment = {"PATH": os.environ["PATH"], "HOME": home}
        serve = [command, "serve", "--host", "127.0.0.1", "--port", "0"]
        with subprocess.Popen(serve, cwd=home, env=environment, stdout=subprocess.PIPE, text=True) as server:
            try:
                play(re.search(r"http://\S+", server.stdout.readline())[0])
            finally:
                server.terminate()
        assert list(Path(home).rglob("companion.db")), "games belong in the user's data folder"
    print(f"{command} serves a game in {' and '.join(WORDS)}")


if __name__ == "__main__":
    main(sys.argv[1])
