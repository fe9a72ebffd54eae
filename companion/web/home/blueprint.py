"""The blueprint on which the views of `home` declare their routes."""

from flask import Blueprint

bp = Blueprint("home", __name__)
