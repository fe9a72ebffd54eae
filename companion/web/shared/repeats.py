"""Ids and keys for what a request makes, such that sending it again arrives at the same ones."""

import hmac
import json

from flask import current_app, request, session
from sqlmodel import Session

from companion.store.circles.circles import circle_once
from companion.store.circles.links import Link
from companion.store.database.ids import new_id


def phone_secret(*about: object) -> str:
    """160 bits that are always the same for this phone and these facts, and that only the server can work out."""
    text = json.dumps([session.get("csrf_token") or new_id(), about])
    return hmac.new(str(current_app.secret_key).encode(), text.encode(), "sha256").hexdigest()[:40]


def form_fields() -> list[tuple[str, str]]:
    """What the form says. Its CSRF token may be renewed between two tries, so that is left out."""
    return sorted(
        ((name, text) for name, text in request.form.items(multi=True) if name != "csrf_token"),
        key=lambda each: each[0],
    )


def made_id(*about: object) -> str:
    return phone_secret("id", request.form.get("token") or new_id(), *about)[:16]


def own_circle(writing: Session, *about: object) -> Link:
    """A new circle, unless this very form has made one, whose key may never have reached the phone."""
    circle_id = made_id("circle", *about)
    return circle_once(writing, circle_id, phone_secret("key", circle_id))
