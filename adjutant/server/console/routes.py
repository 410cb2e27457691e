"""The console's routes: the page and signing in, which are open, and the rest, which need a session."""

from pathlib import Path

from sanic import Blueprint, Request
from sanic.response import HTTPResponse

from adjutant.datafiles import read_yaml
from adjutant.library.readers import SUFFIXES
from adjutant.library.readers.files import MOST_BYTES
from adjutant.reply import MOST_CHARACTERS
from adjutant.server.console.access import Sessions, console_secret
from adjutant.server.console.catalogue import Catalogue
from adjutant.server.console.entries import routes as entry_routes
from adjutant.server.console.forms import MOST_ANSWER_CHARACTERS, MOST_TITLE_CHARACTERS, SignIn
from adjutant.server.console.inbox import routes as inbox_routes
from adjutant.server.console.library import gist_routes
from adjutant.server.console.library import routes as library_routes
from adjutant.server.console.office import routes as office_routes
from adjutant.server.console.statistics import routes as statistics_routes
from adjutant.server.context import Context
from adjutant.server.http.bodies import as_json, read_body
from adjutant.server.http.guards import bearer
from adjutant.server.http.pages import Pages


def blueprint(context: Context) -> Blueprint:
    routes = Blueprint("console", "/console")
    settings = context.settings
    pages = Pages(Path(__file__).with_name("static"), ["'none'"])
    file = settings.home / "console-secret"
    secret, new = console_secret(file)
    sessions = Sessions(secret)
    print(
        f"Console: {context.url}/console ({f'secret {secret}, kept' if new else 'its secret is'} in {file})", flush=True
    )
    # A project that knows no documents, such as the railway example, has only its conversations to show.
    has_library = "document" in (read_yaml(settings.project / "domain.yml").get("entities") or ())

    @routes.on_request
    async def admit(request: Request) -> None:
        if not getattr(request.route and request.route.ctx, "open", False):
            sessions.check(bearer(request))

    @routes.get("/", ctx_open=True)
    async def page(request: Request) -> HTTPResponse:
        return pages.serve(request, "index.html")

    @routes.get("/static/<name>", ctx_open=True)
    async def static(request: Request, name: str) -> HTTPResponse:
        return pages.serve(request, name)

    @routes.post("/api/sign-in", ctx_open=True)
    async def sign_in(request: Request) -> HTTPResponse:
        return as_json({"token": sessions.open(read_body(request, SignIn).secret, request.ip)})

    @routes.post("/api/sign-out")
    async def sign_out(request: Request) -> HTTPResponse:
        sessions.close(bearer(request))
        return as_json({})

    @routes.get("/api/about")
    async def about(_request: Request) -> HTTPResponse:
        limits = {"file": MOST_BYTES, "question": MOST_CHARACTERS, "answer": MOST_ANSWER_CHARACTERS}
        limits |= {"title": MOST_TITLE_CHARACTERS}
        return as_json(
            {"library": has_library, "suffixes": SUFFIXES, "most": limits, "retention_days": settings.retention_days}
        )

    inbox_routes.add(routes, context)
    statistics_routes.add(routes, context)
    if has_library:
        catalogue = Catalogue(settings, context.database)
        library_routes.add(routes, context, catalogue)
        gist_routes.add(routes, context)
        office_routes.add(routes, context)
        entry_routes.add(routes, context, catalogue)
    return routes
