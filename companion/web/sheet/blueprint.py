"""The blueprint on which the views of `sheet` declare their routes."""

from flask import Blueprint

bp = Blueprint("sheet", __name__)
