"""Derives the ids and keys of what a form creates, so that sending the form twice creates one thing."""

import hmac
import json

from flask import current_app, request, session
from sqlmodel import Session

from companion.store.circles.circles import circle_once
from companion.store.circles.links import Link
from companion.store.database.ids import new_id


def phone_secret(*about: object) -> str:
    """Derive 160 bits from this phone's session and the facts in `about`. Only the server can work them out."""
    text = json.dumps([session.get("csrf_token") or new_id(), about])
    return hmac.new(str(current_app.secret_key).encode(), text.encode(), "sha256").hexdigest()[:40]


def form_fields() -> list[tuple[str, str]]:
    """The posted fields in a fixed order, without the CSRF token, which may be renewed between two tries."""
    return sorted(
        ((name, text) for name, text in request.form.items(multi=True) if name != "csrf_token"),
        key=lambda each: each[0],
    )


def made_id(*about: object) -> str:
    """Derive the id of something that the posted form creates. The same form from the same phone gives the same id."""
    return phone_secret("id", request.form.get("token") or new_id(), *about)[:16]


def own_circle(writing: Session, *about: object) -> Link:
    """Create the circle that the posted form asks for, or find the one that an earlier try created.

    The earlier try's answer, with the circle's key, may never have reached the phone.
    """
    circle_id = made_id("circle", *about)
    return circle_once(writing, circle_id, phone_secret("key", circle_id))
