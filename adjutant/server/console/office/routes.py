"""The console's routes on the office's contact details and on waiting questions."""

from sanic import Blueprint

from adjutant.server.context import Context


def add(routes: Blueprint, context: Context) -> None:
    pass
