"""The blueprint on which the views of `score` declare their routes."""

from flask import Blueprint

bp = Blueprint("score", __name__)
