"""The manual names everything that is public, and its examples are true."""

import json
import re

from companion.cli import main
from companion.rules.games import GAMES
from companion.settings import ROOT

DOCS = {path.name: path.read_text("utf-8") for path in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]}


def missing(page, names):
    return [name for name in names if name not in DOCS[page]]


def test_every_house_rule_preset_setting_command_and_route_is_named(app):
    for game in GAMES.values():
        assert (
            missing("house-rules.md", [f"`{name}`" for name in (*game.rules().values(), *game.rules.presets())]) == []
        )
    assert missing("hosting.md", re.findall(r"COMPANION_\w+", (ROOT / "companion/settings.py").read_text())) == []
    assert missing("api.md", [f"companion {name}" for name in main.commands]) == []
    routes = [rule.rule.removeprefix("/api/v1/") for rule in app.url_map.iter_rules() if "/api/" in rule.rule]
    assert missing("api.md", [route.replace("<game_id>", "ID").replace("<int:number>", "N") for route in routes]) == []


def test_the_examples_of_the_api_are_true(circle):
    path, body, answer = re.search(r"\$ curl \S+/v1/(\S+) --json '(.+?)'\n(.+?)```", DOCS["api.md"], re.S).groups()
    assert circle.call("POST", path, json.loads(body)).json == json.loads(answer)
    entries = map(json.loads, re.search(r"```json\n(.+?)```", DOCS["api.md"], re.S)[1].splitlines())
    games = ((circle.start("scopa" if "scope" in entry else "scala40", "A", "B"), entry) for entry in entries)
    assert [circle.play(game, **entry)["totals"] for game, entry in games] == [[2, 3], [1, 2], [3, 1], [0, 44], [4, 0]]


def test_links_lead_to_files_and_headings_that_exist():
    for name, text in DOCS.items():
        folder = ROOT if name == "README.md" else ROOT / "docs"
        for target, anchor in re.findall(r"\]\(([^)#]+)#?([^)]*)\)", text):
            assert (folder / target).exists(), (name, target)
            headings = re.findall(r"^#+ (.+)", DOCS.get((folder / target).name, ""), re.M)
            assert anchor in ["", *(each.lower().replace(" ", "-") for each in headings)], (name, anchor)
