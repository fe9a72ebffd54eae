"""The manual's tables list exactly what is public, and its examples are true."""

import json
import re

import pytest

from companion.cli import main
from companion.rules.games import GAMES
from companion.settings import ROOT, Settings
from companion.web.app import OPERATIONS

DOCS = {path.name: path.read_text("utf-8") for path in [*ROOT.glob("*.md"), *(ROOT / "docs").glob("*.md")]}


def rows(text, heading):
    """The cells of each row, in every table whose first column has this heading."""
    tables = re.findall(rf"^\| {heading} \|.*\n\|[-|]+\n((?:\|.*\n)+)", text, re.M)
    return [[cell.strip() for cell in line.split("|")[1:-1]] for table in tables for line in table.splitlines()]


def quoted(cell):
    return re.findall(r"`([^`]+)`", cell)


def written(value):
    if value == "":
        return "empty"
    return f"`{value}`" if isinstance(value, str) else json.dumps(value)


def house_rules_by_game():
    """A game's heading is its name, but for capitals and spaces."""
    sections = re.findall(r"^## (.+)\n((?:(?!## ).*\n)*)", DOCS["house-rules.md"], re.M)
    return {heading.lower().replace(" ", ""): text for heading, text in sections}


def test_each_game_has_a_section_of_house_rules():
    assert set(house_rules_by_game()) == set(GAMES)


@pytest.mark.parametrize("game", GAMES)
def test_the_house_rules_are_listed_with_their_defaults_and_values(game):
    def allowed(option):
        if option.longest:
            return {f"up to {option.longest} letters"}
        span = ["{} to {}".format(*option.span)] if option.span else []
        return {*span, *map(written, option.choices), *(["null"] if option.optional else [])}

    table = rows(house_rules_by_game()[game], "Name")
    listed = {name.strip("`"): (default, set(values.split(", "))) for name, default, values, _meaning in table}
    assert listed == {each.name: (written(each.default), allowed(each)) for each in GAMES[game].rules.options()}


@pytest.mark.parametrize("game", GAMES)
def test_the_presets_are_listed_with_what_they_change(game):
    rules = GAMES[game].rules
    for players in range(2, 7):
        listed = {}
        for name, cell in rows(house_rules_by_game()[game], "Preset"):
            parts = [part for part in cell.split("; ") if not re.match(rf"for (?!{players} )", part)]
            listed[name.strip("`")] = set(re.findall(r"`(\w+)` ([^,\s]+)", " ".join(parts)))
        assert listed == {
            name: {(rule, written(value)) for rule, value in preset.values().items() - rules().values().items()}
            for name, preset in rules.presets(players).items()
        }


def test_the_settings_are_listed_with_their_defaults():
    listed = {name.strip("`"): default for name, default, _meaning in rows(DOCS["hosting.md"], "Variable")}
    source = "".join(path.read_text("utf-8") for path in (ROOT / "companion").rglob("*.py"))
    assert set(listed) == set(re.findall(r'"(COMPANION_\w+)"', source))
    defaults = {name: default.strip("`") for name, default in listed.items() if re.fullmatch(r"`[^`]+`", default)}
    assert Settings.from_environment(environ=defaults) == Settings.from_environment(environ={})


def test_the_commands_are_listed_with_their_arguments_and_flags():
    def takes(command):
        return {each.opts[0] if each.param_type_name == "option" else each.name.upper() for each in command.params}

    usages = [usage for cell, _does in rows(DOCS["api.md"], "Command") for usage in quoted(cell)]
    # A word after a flag is its value. The text above the table gives --data-dir to all but one.
    words = {usage.split()[1]: re.findall(r"(--[\w-]+)[^]]*|([A-Z]+)", usage) for usage in usages}
    listed = {command: {"--data-dir", *(flag or name for flag, name in found)} for command, found in words.items()}
    listed["phone"].remove("--data-dir")
    assert listed == {name: takes(main.get_command(None, name)) for name in main.list_commands(None)}


def test_the_routes_are_listed_with_their_methods():
    listed = {route.split("?")[0] for cell, _does in rows(DOCS["api.md"], "Route") for route in quoted(cell)}
    routes = {f"{each.method} {each.path}" for each in OPERATIONS}
    assert listed == {re.sub(r"<\w+_id>", "ID", route).replace("<int:number>", "N") for route in routes}


def test_the_examples_of_the_api_are_true(circle):
    path, body, answer = re.search(r"\$ curl \S+/v1/(\S+) --json '(.+?)'\n(.+?)```", DOCS["api.md"], re.S).groups()
    assert circle.call("POST", path, json.loads(body)).json == json.loads(answer)
    entries = map(json.loads, re.search(r"```json\n(.+?)```", DOCS["api.md"], re.S)[1].splitlines())
    games = ((circle.start("scopa" if "scope" in entry else "scala40", "A", "B"), entry) for entry in entries)
    assert [circle.play(game, **entry)["totals"] for game, entry in games] == [[2, 3], [1, 2], [3, 1], [0, 44], [4, 0]]


def test_links_lead_to_files_and_headings_that_exist():
    for name, text in DOCS.items():
        folder = ROOT if (ROOT / name).exists() else ROOT / "docs"
        for target, anchor in re.findall(r"\]\(([^)#]+)#?([^)]*)\)", text):
            assert (folder / target).exists(), (name, target)
            headings = re.findall(r"^#+ (.+)", DOCS.get((folder / target).name, ""), re.M)
            assert anchor in ["", *(each.lower().replace(" ", "-") for each in headings)], (name, anchor)


def test_the_files_that_the_manual_names_exist():
    named = {path for text in DOCS.values() for path in quoted(text) if re.fullmatch(r"[\w@./-]+/[\w@.-]*", path)}
    ours = {path for path in named if (ROOT / path.split("/")[0]).is_dir() and not path.startswith("/")}
    assert len(ours) > 20
    assert [path for path in sorted(ours) for game in GAMES if not (ROOT / path.replace("NAME", game)).exists()] == []
