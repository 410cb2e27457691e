"""The web chat's routes."""

from sanic import Blueprint

from adjutant.server.context import Context


def blueprint(context: Context) -> Blueprint:
    return Blueprint("webchat")
