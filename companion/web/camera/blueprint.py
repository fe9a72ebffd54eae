"""The blueprint on which the views of `camera` declare their routes."""

from flask import Blueprint

bp = Blueprint("camera", __name__)
