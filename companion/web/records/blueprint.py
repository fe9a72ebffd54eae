"""The blueprint on which the views of `records` declare their routes."""

from flask import Blueprint

bp = Blueprint("records", __name__)
