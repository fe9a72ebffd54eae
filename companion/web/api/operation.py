"""Declares an API route from a function's signature, so that validation and the OpenAPI description agree.

A parameter named `body` or `query` is read into the model that annotates it. A parameter named `circle` requires a
circle's key, and accepts the key of a deleted circle only if its annotation includes `DeletedCircle`. Other parameters
come from the path. The function returns a model or a `Response`, alone or with a status.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar, get_args, get_type_hints

from flask import Response, abort, request
from pydantic import BaseModel
from werkzeug.datastructures import WWWAuthenticate
from werkzeug.exceptions import Unauthorized

from companion.actions.deleted_circles import DeletedCircle, deleted_circles
from companion.store.circles.links import Link, Role, find_links
from companion.web.api.requests import read_json, read_query
from companion.web.shared.context import database
from companion.web.shared.errors import failure
from companion.web.shared.languages import _
from companion.web.shared.rates import WRONG_KEYS

API_PREFIX = "/api/v1"

F = TypeVar("F", bound=Callable[..., Any])


@dataclass(frozen=True)
class Operation:
    """One route of the API: a method, a path, and the function that answers."""

    #: The OpenAPI `operationId`, which generated clients use as a function's name, so it never changes.
    name: str
    method: str
    path: str
    function: Callable[..., Any]
    hints: Mapping[str, Any]
    statuses: tuple[int, ...]
    described: Mapping[str, Any]

    @property
    def answer(self) -> type[BaseModel] | None:
        """The model that the function returns, or None if it returns only a `Response`."""
        given = self.hints["return"]
        return next((each for each in (given, *get_args(given)) if _is_model(each)), None)

    @property
    def takes_a_key(self) -> bool:
        return "circle" in self.hints

    def view(self, **arguments: Any) -> Response:
        """Check the key, read the query and the body, call the function, and send its answer as JSON."""
        if self.takes_a_key:
            arguments["circle"] = _circle(may_be_deleted=DeletedCircle in get_args(self.hints["circle"]))
        if "query" in self.hints:
            arguments["query"] = read_query(self.hints["query"], request.args.to_dict())
        if "body" in self.hints:
            arguments["body"] = read_json(self.hints["body"], request.get_data() or b"{}")
        result = self.function(**arguments)
        answer, status = result if isinstance(result, tuple) else (result, self.statuses[0])
        if isinstance(answer, Response):
            return answer
        # What was never set is left out: an illegal meld has no `value`.
        return Response(answer.model_dump_json(exclude_unset=True), status, mimetype="application/json")


class Routes(list[Operation]):
    """A group of operations, and the decorator that adds to it. Each is named after the group and its function."""

    def __init__(self, group: str) -> None:
        self._group = group

    def __call__(
        self, method: str, path: str, statuses: tuple[int, ...] = (200,), described: Mapping[str, Any] | None = None
    ) -> Callable[[F], F]:
        """Declare a function as a route. Its docstring becomes the summary in the OpenAPI description.

        The first of `statuses` is the usual one. `described` adds to the description what a signature cannot say.
        """

        def declare(function: F) -> F:
            name = f"{self._group}_{function.__name__}"
            self.append(Operation(name, method, path, function, get_type_hints(function), statuses, described or {}))
            return function

        return declare


def _is_model(hint: Any) -> bool:
    return isinstance(hint, type) and not get_args(hint) and issubclass(hint, BaseModel)


def _circle(*, may_be_deleted: bool) -> Link | DeletedCircle:
    """Find the circle whose key is in the Authorization header, or answer 401."""
    scheme, _space, key = request.headers.get("Authorization", "").partition(" ")
    keys = [key.strip()] if scheme.lower() == "bearer" else []
    with database().reading() as session:
        links = find_links(session, keys)
        deleted = [] if links else deleted_circles(session, keys)
    if links and links[0].role is Role.CIRCLE:
        return links[0]
    if not deleted:
        WRONG_KEYS.spend()
        raise Unauthorized(www_authenticate=WWWAuthenticate("bearer"))
    if not may_be_deleted:
        message = _("This circle has been deleted. “POST circle/restore” brings it back.")
        refusal = failure(401, "unauthorized", message)
        refusal.www_authenticate = WWWAuthenticate("bearer")
        abort(refusal)
    return deleted[0]
