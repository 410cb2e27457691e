"""Reading requests, and answering them."""

import json
from datetime import datetime
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError
from sanic import Request, response
from sanic.response import HTTPResponse

from adjutant.server.http.guards import RefusedError

M = TypeVar("M", bound=BaseModel)


def read_json(request: Request) -> Any:
    try:
        return json.loads(request.body)
    except (ValueError, RecursionError) as error:
        raise RefusedError(400, "The body is not JSON in UTF-8.") from error


def read_body(request: Request, shape: type[M]) -> M:
    return _checked(read_json(request), shape)


def read_query(request: Request, shape: type[M]) -> M:
    return _checked(dict(request.query_args), shape)


def _checked(given: Any, shape: type[M]) -> M:
    try:
        return shape.parse_obj(given)
    except ValidationError as error:
        fault = error.errors()[0]
        raise RefusedError(400, f"`{fault['loc'][0]}`: {fault['msg']}.") from error


def as_json(value: Any, status: int = 200) -> HTTPResponse:
    """A datetime in it is taken to be in UTC, as the database's are."""
    return response.json(value, status, dumps=json.dumps, ensure_ascii=False, default=_moment)


def _moment(value: datetime) -> str:
    return f"{datetime.isoformat(value, timespec='seconds')}Z"
