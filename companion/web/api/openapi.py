"""Writes the OpenAPI description from the models that validate the requests."""

import json
import re
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

from flask import Response
from pydantic import BaseModel
from pydantic.json_schema import models_json_schema

from companion.web.api.models import Failure
from companion.web.api.operation import API_PREFIX, Operation, Routes

_PARAMETER = re.compile(r"<(?:(\w+):)?(\w+)>")
Content = Callable[[type[BaseModel] | None], dict[str, Any]]


def with_description(operations: Sequence[Operation]) -> list[Operation]:
    """Add to the operations one more, which serves the OpenAPI description of them all."""
    routes = Routes("openapi")
    routes += operations
    text = cache(lambda: _description(routes))

    @routes("GET", "openapi.json")
    def description() -> Response:
        """This description."""
        return Response(text(), mimetype="application/json")

    return routes


def _description(operations: Sequence[Operation]) -> str:
    used = [Failure, *(model for each in operations for model in (each.hints.get("body"), each.answer) if model)]
    references, schemas = models_json_schema(
        [(model, "validation") for model in dict.fromkeys(used)], ref_template="#/components/schemas/{model}"
    )

    def content(model: type[BaseModel] | None) -> dict[str, Any]:
        return {"application/json": {"schema": references[model, "validation"] if model else {"type": "object"}}}

    paths: dict[str, dict[str, Any]] = {}
    for each in operations:
        path = _PARAMETER.sub(r"{\2}", f"{API_PREFIX}/{each.path}")
        paths.setdefault(path, {})[each.method.lower()] = _describe(each, content)
    return json.dumps(
        {
            "openapi": "3.1.0",
            "info": {"title": "Card companion", "version": "1"},
            "paths": paths,
            "components": {
                "schemas": schemas["$defs"],
                "securitySchemes": {"circle": {"type": "http", "scheme": "bearer"}},
            },
        }
    )


def _describe(each: Operation, content: Content) -> dict[str, Any]:
    summary, _, more = (each.function.__doc__ or "").partition("\n")
    answers = {str(status): {"description": "Done.", "content": content(each.answer)} for status in each.statuses}
    described: dict[str, Any] = {
        "operationId": each.name,
        "summary": summary,
        "description": " ".join(more.split()),
        "parameters": _parameters(each),
        "responses": answers | {"default": {"description": "Refused, with the cause.", "content": content(Failure)}},
    }
    if "body" in each.hints:
        described["requestBody"] = {"required": True, "content": content(each.hints["body"])}
    if "circle" in each.hints:
        described["security"] = [{"circle": []}]
    return described | dict(each.described)


def _parameters(each: Operation) -> list[dict[str, Any]]:
    parameters = [
        {"name": name, "in": "path", "required": True, "schema": {"type": "integer" if kind == "int" else "string"}}
        for kind, name in _PARAMETER.findall(each.path)
    ]
    if "query" in each.hints:
        query = each.hints["query"].model_json_schema()
        parameters += [
            {"name": name, "in": "query", "required": name in query.get("required", ()), "schema": schema}
            for name, schema in query["properties"].items()
        ]
    return parameters
