"""The blueprint on which the views of `circles` declare their routes."""

from flask import Blueprint

bp = Blueprint("circles", __name__)
