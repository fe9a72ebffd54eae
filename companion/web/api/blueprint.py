"""Puts the API's operations on a blueprint, and lets pages of other sites call those that take a circle's key."""

from collections.abc import Sequence

from flask import Blueprint, Response, current_app, request

from companion.web.api.operation import API_PREFIX, Operation

#: How long a browser may keep the answer to a preflight request. Chromium keeps none for longer.
_PREFLIGHT_SECONDS = 7200


def api_blueprint(operations: Sequence[Operation]) -> Blueprint:
    """Make a blueprint with one route for each operation, whose endpoint is `api.` and the operation's name."""
    bp = Blueprint("api", __name__, url_prefix=API_PREFIX)
    for each in operations:
        bp.add_url_rule(each.path, each.name, each.view, methods=[each.method], provide_automatic_options=False)
    # A route that takes a key reads no cookie, so another site gains nothing by calling it from a player's browser.
    open_to_other_sites = {f"{bp.name}.{each.name}" for each in operations if each.takes_a_key}

    @bp.after_request
    def allow_other_sites(response: Response) -> Response:
        """Refusals are opened too, since a phone must be able to read that its link was replaced."""
        if request.endpoint in open_to_other_sites:
            response.headers["Access-Control-Allow-Origin"] = "*"
        return response

    @bp.before_app_request
    def answer_options() -> Response | None:
        """List an address's methods, and allow a preflight if the method that it asks about takes a key."""
        if request.method != "OPTIONS" or not request.path.startswith(f"{API_PREFIX}/"):
            return None
        routes = current_app.url_map.bind("", path_info=request.path)
        if not (allowed := routes.allowed_methods()):
            return None
        response = Response(headers={"Allow": ", ".join(sorted({*allowed, "OPTIONS"}))})
        intended = request.headers.get("Access-Control-Request-Method", "")
        if intended in allowed and routes.match(method=intended)[0] in open_to_other_sites:
            response.headers["Access-Control-Allow-Origin"] = "*"
            response.headers["Access-Control-Allow-Methods"] = intended
            response.headers["Access-Control-Allow-Headers"] = "Authorization, Content-Type"
            response.headers["Access-Control-Max-Age"] = str(_PREFLIGHT_SECONDS)
        return response

    return bp
