"""The blueprint on which the views of `learn` declare their routes."""

from flask import Blueprint

bp = Blueprint("learn", __name__)
