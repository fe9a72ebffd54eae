"""The blueprint on which the views of `rulebook` declare their routes."""

from flask import Blueprint

bp = Blueprint("rulebook", __name__)
