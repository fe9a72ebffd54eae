"""The pages that print or download a tournament's draws and standings, and that print its tables' cards."""

from flask import Response, abort, render_template, request

from companion.store.tournaments.links import follow_link, table_link
from companion.web.shared.context import database
from companion.web.shared.wording.formats import local
from companion.web.tournaments.access import may_run, to_follow, to_run
from companion.web.tournaments.blueprint import ORGANISED, bp
from companion.web.tournaments.spreadsheets import draw_rows, standing_rows
from companion.web.transfer.files import csv_file, separator_asked


@bp.get("/tournaments/<tournament_id>/paper")
def printouts(tournament_id: str) -> str:
    """The list of what can be printed or downloaded."""
    saved, links = to_follow(tournament_id)
    return render_template("tournaments/paper/index.html", saved=saved, may_run=may_run(links))


@bp.get("/tournaments/<tournament_id>/paper/draw")
def print_draw(tournament_id: str) -> str:
    """A round's draw to print: the latest, unless `?round=` names another."""
    saved = to_follow(tournament_id)[0]
    number = request.args.get("round", len(saved.now.rounds), type=int)
    if not 0 < number <= len(saved.now.rounds):
        abort(404)
    return render_template("tournaments/paper/draw.html", saved=saved, played=saved.now.rounds[number - 1])


@bp.get("/tournaments/<tournament_id>/paper/standings")
def print_standings(tournament_id: str) -> str:
    """The standings to print: the groups' until the knock-out begins, and afterwards if `?groups` asks for them."""
    saved = to_follow(tournament_id)[0]
    of_groups = bool(saved.group_tables) and ("groups" in request.args or not saved.now.knockout_rounds)
    return render_template("tournaments/paper/standings.html", saved=saved, of_groups=of_groups)


@bp.get(f"{ORGANISED}/cards")
def print_cards(circle_id: str, tournament_id: str) -> str:
    """A card to print for each table, with the table's link, and one with the link to follow the tournament."""
    saved = to_run(circle_id, tournament_id)
    with database().writing() as session:
        follow = follow_link(session, saved)
        tables = [table_link(session, saved, number) for number in range(1, saved.now.most_tables + 1)]
    return render_template("tournaments/paper/cards.html", saved=saved, links=[*tables, follow])


@bp.get("/tournaments/<tournament_id>/draws.csv")
def draws_csv(tournament_id: str) -> Response:
    """Download every round's draw and results for a spreadsheet."""
    saved = to_follow(tournament_id)[0]
    return csv_file(draw_rows(saved), f"{saved.now.setup.name} draws", local(saved.started_at), separator_asked())


@bp.get("/tournaments/<tournament_id>/standings.csv")
def standings_csv(tournament_id: str) -> Response:
    """Download the standings for a spreadsheet."""
    saved, separator = to_follow(tournament_id)[0], separator_asked()
    return csv_file(
        standing_rows(saved, separator), f"{saved.now.setup.name} standings", local(saved.started_at), separator
    )
