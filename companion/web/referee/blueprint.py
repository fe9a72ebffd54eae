"""The blueprint on which the views of `referee` declare their routes."""

from flask import Blueprint

bp = Blueprint("referee", __name__)
