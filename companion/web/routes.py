"""Everything that the app is made of. A module is imported when first asked for, so that the app starts quickly."""

from flask import Flask
from flask_wtf import CSRFProtect

from companion.web.lazy import lazy
from companion.web.transfer.admission import admit

_TOURNAMENT = "/circles/<circle_id>/tournaments/<tournament_id>"

#: By group and module under `companion.web`: the methods, the path and the function of each page.
#: `url_for` knows a page as `group.function`.
PAGES = {
    ("home", "home.pages"): [
        ("GET", "/", "show"),
        ("POST", "/preferences", "prefer"),
    ],
    ("offline", "home.offline"): [
        ("GET", "/manifest.webmanifest", "manifest"),
        ("GET", "/worker.js", "worker"),
        ("GET", "/offline", "notice"),
    ],
    ("health", "home.health"): [
        ("GET", "/health", "check"),
    ],
    ("circle", "circles.pages"): [
        ("GET", "/circles/<circle_id>", "show"),
        ("POST", "/circles/<circle_id>/name", "rename"),
    ],
    ("deleting", "circles.deleting"): [
        ("GET POST", "/circles/<circle_id>/data/delete", "delete"),
        ("GET POST", "/circles/<circle_id>/restore", "restore"),
    ],
    ("links", "circles.links"): [
        ("GET", "/open", "ask"),
        ("POST", "/open", "open_link"),
    ],
    ("other_browser", "circles.other_browser"): [
        ("GET", "/another-browser", "show"),
    ],
    ("sharing", "circles.sharing"): [
        ("GET", "/games/<game_id>/share/<any(score, watch):role>", "game_link"),
        ("POST", "/games/<game_id>/share/<any(score, watch):role>", "replace_game_link"),
        ("POST", "/circles/<circle_id>/link", "replace_circle_link"),
        ("GET", "/circles/<circle_id>/read-only", "read_link"),
        ("POST", "/circles/<circle_id>/read-only", "replace_read_link"),
    ],
    ("new_game", "sheet.pages.new_game"): [
        ("GET POST", "/new/<name>", "start"),
    ],
    ("sheet", "sheet.pages.board"): [
        ("GET", "/games/<game_id>", "show"),
        ("GET", "/games/<game_id>/large", "large"),
        ("GET", "/games/<game_id>/live", "live"),
        ("GET", "/games/<game_id>/menu", "menu"),
        ("GET", "/games/<game_id>/changes", "changes"),
    ],
    ("rounds", "sheet.pages.rounds"): [
        ("POST", "/games/<game_id>/preview", "show_preview"),
        ("POST", "/games/<game_id>", "save"),
    ],
    ("marks", "sheet.marks"): [
        ("POST", "/games/<game_id>/marks", "write"),
    ],
    ("corrections", "sheet.pages.corrections"): [
        ("GET", "/games/<game_id>/rounds/<round_id>", "show"),
        ("GET POST", "/games/<game_id>/rounds/<round_id>/correct", "correct"),
        ("POST", "/games/<game_id>/rounds/<round_id>/preview", "show_preview"),
        ("POST", "/games/<game_id>/rounds/<round_id>/delete", "delete"),
    ],
    ("changes", "sheet.pages.changes"): [
        ("POST", "/games/<game_id>/undo", "undo"),
        ("POST", "/games/<game_id>/redo", "redo"),
        ("POST", "/games/<game_id>/reenter", "reenter"),
        ("POST", "/games/<game_id>/rematch", "play_again"),
        ("GET POST", "/games/<game_id>/end", "end"),
        ("GET POST", "/games/<game_id>/match", "match"),
        ("GET POST", "/games/<game_id>/join", "join"),
        ("GET POST", "/games/<game_id>/seats", "seats"),
        ("GET POST", "/games/<game_id>/rules", "house_rules"),
    ],
    ("penalty", "sheet.pages.penalty"): [
        ("GET POST", "/games/<game_id>/penalty", "give"),
    ],
    ("referee", "referee.pages"): [
        ("GET", "/referee", "start"),
        ("GET", "/referee/rules", "house_rules"),
    ],
    ("rulebook", "rulebook.pages"): [
        ("GET", "/rules", "start"),
        ("GET", "/rules/<game>", "book"),
    ],
    ("learn", "learn.pages"): [
        ("GET", "/learn", "start"),
        ("GET", "/learn/<game>", "lesson"),
        ("GET", "/learn/<game>/practice", "practice"),
    ],
    ("records", "records.games"): [
        ("GET", "/circles/<circle_id>/games", "games"),
        ("GET", "/circles/<circle_id>/games/deleted", "deleted_games"),
        ("POST", "/games/<game_id>/delete", "delete_game"),
        ("POST", "/games/<game_id>/restore", "restore_game"),
    ],
    ("records", "records.stats"): [
        ("GET", "/circles/<circle_id>/stats", "stats"),
        ("GET", "/circles/<circle_id>/stats/<player_id>", "player_stats"),
    ],
    ("records", "records.players"): [
        ("GET", "/circles/<circle_id>/players", "players"),
        ("GET POST", "/circles/<circle_id>/players/<player_id>", "player"),
        ("GET POST", "/circles/<circle_id>/players/<player_id>/merge", "merge"),
        ("POST", "/circles/<circle_id>/players/<player_id>/remove", "remove"),
    ],
    ("records", "records.result"): [
        ("GET", "/games/<game_id>/result", "result"),
        ("GET", "/games/<game_id>/result.svg", "picture"),
    ],
    ("tournaments", "tournaments.organiser.setting_up"): [
        ("POST", "/first-tournament", "first"),
        ("GET", "/circles/<circle_id>/tournaments", "index"),
        ("GET POST", "/circles/<circle_id>/tournaments/new/<name>", "start"),
        ("GET POST", f"{_TOURNAMENT}/settings", "settings"),
    ],
    ("tournaments", "tournaments.organiser.deleting"): [
        ("GET", "/circles/<circle_id>/tournaments/deleted", "deleted"),
        ("POST", f"{_TOURNAMENT}/delete", "delete"),
        ("POST", f"{_TOURNAMENT}/restore", "restore"),
    ],
    ("tournaments", "tournaments.organiser.running"): [
        ("GET", _TOURNAMENT, "show"),
        ("GET", f"{_TOURNAMENT}/standings", "standings"),
        ("GET", f"{_TOURNAMENT}/more", "more"),
        ("POST", f"{_TOURNAMENT}/draw", "draw"),
        ("POST", f"{_TOURNAMENT}/take-back", "take_back"),
        ("POST", f"{_TOURNAMENT}/clock", "clock"),
        ("POST", f"{_TOURNAMENT}/undo", "undo"),
        ("POST", f"{_TOURNAMENT}/redo", "redo"),
        ("GET POST", f"{_TOURNAMENT}/swap", "swap"),
    ],
    ("tournaments", "tournaments.organiser.results"): [
        ("GET POST", f"{_TOURNAMENT}/rounds/<int:played>/tables/<int:number>", "table"),
    ],
    ("tournaments", "tournaments.organiser.entrants"): [
        ("GET POST", f"{_TOURNAMENT}/entrants", "entrants"),
        ("GET POST", f"{_TOURNAMENT}/entrants/<int:number>", "entrant"),
    ],
    ("tournaments", "tournaments.organiser.copies"): [
        ("GET POST", f"{_TOURNAMENT}/versions", "versions"),
        ("POST", f"{_TOURNAMENT}/names", "names"),
    ],
    ("tournaments", "tournaments.organiser.sharing"): [
        ("GET POST", f"{_TOURNAMENT}/link", "share"),
        ("GET POST", f"{_TOURNAMENT}/tables/<int:number>/link", "share_table"),
    ],
    ("seasons", "tournaments.seasons"): [
        ("GET POST", "/circles/<circle_id>/seasons/new", "start"),
        ("GET", "/circles/<circle_id>/seasons/<season_id>", "show"),
        ("GET", "/circles/<circle_id>/seasons/<season_id>/table.csv", "spreadsheet"),
        ("GET POST", "/circles/<circle_id>/seasons/<season_id>/settings", "settings"),
        ("POST", "/circles/<circle_id>/seasons/<season_id>/delete", "delete"),
        ("POST", "/circles/<circle_id>/seasons/<season_id>/restore", "restore"),
    ],
    ("table", "tournaments.table"): [
        ("GET", "/tournaments/<tournament_id>/tables/<int:number>", "current"),
    ],
    ("following", "tournaments.following.phone"): [
        ("GET", "/tournaments/<tournament_id>", "show"),
        ("GET", "/tournaments/<tournament_id>/live", "live"),
        ("GET", "/tournaments/<tournament_id>/me", "find_name"),
    ],
    ("following", "tournaments.following.hall"): [
        ("GET", "/tournaments/<tournament_id>/hall", "hall"),
    ],
    ("paper", "tournaments.paper"): [
        ("GET", "/tournaments/<tournament_id>/paper", "index"),
        ("GET", "/tournaments/<tournament_id>/paper/draw", "draw"),
        ("GET", "/tournaments/<tournament_id>/paper/standings", "standings"),
        ("GET", "/tournaments/<tournament_id>/draws.csv", "draws_csv"),
        ("GET", "/tournaments/<tournament_id>/standings.csv", "standings_csv"),
        ("GET", f"{_TOURNAMENT}/cards", "cards"),
    ],
    ("transfer", "transfer.circle"): [
        ("GET", "/circles/<circle_id>/data", "start"),
        ("GET", "/circles/<circle_id>/data/export.json", "export"),
        ("GET", "/circles/<circle_id>/data/history.csv", "history_csv"),
        ("GET", "/games/<game_id>/sheet.csv", "game_csv"),
    ],
    ("versions", "transfer.versions"): [
        ("GET POST", "/games/<game_id>/versions", "versions"),
    ],
    ("transfer", "transfer.paper"): [
        ("GET POST", "/circles/<circle_id>/data/sheet", "paper_sheet"),
    ],
    ("transfer", "transfer.day"): [
        ("GET POST", "/games/<game_id>/date", "correct_day"),
    ],
    ("transfer", "transfer.exports"): [
        ("GET POST", "/circles/<circle_id>/data/import", "into_circle"),
        ("GET POST", "/import", "elsewhere"),
    ],
}

#: The modules that declare `routes` of the API. Each game lists its own in its `GameParts`.
API = ("rulebook.api", "sheet.api", "records.api", "tournaments.api", "transfer.api", "transfer.sync_api")

API_PREFIX = "/api/v1"


def init_app(app: Flask) -> None:
    app.url_value_preprocessor(admit)
    for (group, module), pages in PAGES.items():
        for methods, path, function in pages:
            app.add_url_rule(path, f"{group}.{function}", lazy(module, function), methods=methods.split())
    # The API has a map of its own, made at its first request, which decides on the method too.
    app.url_map.add(app.url_rule_class(f"{API_PREFIX}/<path:path>", endpoint="api"))
    app.view_functions["api"] = CSRFProtect(app).exempt(lazy("api.dispatch", "dispatch"))
