"""The blueprint on which the views of `phone` declare their routes."""

from flask import Blueprint

bp = Blueprint("phone", __name__)
