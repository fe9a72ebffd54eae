"""The blueprint on which the views of `transfer` declare their routes."""

from flask import Blueprint

bp = Blueprint("transfer", __name__)
