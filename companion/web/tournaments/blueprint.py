"""The blueprint on which the views of `tournaments` declare their routes."""

from flask import Blueprint

bp = Blueprint("tournaments", __name__)

#: The address under which a circle runs one of its tournaments.
ORGANISED = "/circles/<circle_id>/tournaments/<tournament_id>"
