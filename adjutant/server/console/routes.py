"""The console's routes: the page and signing in, which are open, and the rest, which need a session."""

from pathlib import Path

from sanic import Blueprint, Request
from sanic.response import HTTPResponse

from adjutant.datafiles import knows_documents
from adjutant.library.entries.entry import MOST_TEXT_CHARACTERS
from adjutant.library.readers import SUFFIXES
from adjutant.library.readers.files import MOST_BYTES
from adjutant.library.versions import NotInLibrary
from adjutant.reply import MOST_CHARACTERS
from adjutant.server.console.access import Access
from adjutant.server.console.accounts import record_routes
from adjutant.server.console.accounts import routes as account_routes
from adjutant.server.console.accounts.record import Record
from adjutant.server.console.accounts.recording import RecordedBlueprint
from adjutant.server.console.accounts.refusals import AccountError
from adjutant.server.console.catalogue import Catalogue
from adjutant.server.console.entries import routes as entry_routes
from adjutant.server.console.inbox import routes as inbox_routes
from adjutant.server.console.library import gist_routes, original_routes, question_routes, upload_routes
from adjutant.server.console.library import routes as library_routes
from adjutant.server.console.ministry import routes as ministry_routes
from adjutant.server.console.office import routes as office_routes
from adjutant.server.console.scans import routes as scan_routes
from adjutant.server.console.statistics import routes as statistics_routes
from adjutant.server.context import Context
from adjutant.server.http.bodies import as_json
from adjutant.server.http.pages import Pages


def _way_in(access: Access, file: Path) -> str:
    if access.clerks.exist():
        return "sign in with an account; `adjutant clerks reset NAME` replaces a lost password"
    return f"secret {access.secret}, kept in {file}" if access.secret_is_new else f"its secret is in {file}"


def blueprint(context: Context) -> Blueprint:
    settings, record = context.settings, Record(context.database)
    routes = RecordedBlueprint("console", "/console", record, context.gate.background)
    pages = Pages(Path(__file__).with_name("static"), ["'none'"])
    file = settings.home / "console-secret"
    access = Access(context.database, file)
    print(f"Console: {context.url}/console ({_way_in(access, file)})", flush=True)
    # A project that knows no documents, such as the railway example, has only its conversations to show.
    has_library = knows_documents(settings.project)

    @routes.on_request
    async def admit(request: Request) -> None:
        await access.admit(request)

    @routes.exception(AccountError)
    async def refuse(_request: Request, error: AccountError) -> HTTPResponse:
        return as_json({"error": str(error), "reason": error.reason, "message": error.message}, error.status)

    @routes.exception(NotInLibrary)
    async def not_found(_request: Request, error: NotInLibrary) -> HTTPResponse:
        return as_json({"error": str(error)}, 404)

    @routes.get("/", ctx_open=True)
    async def page(request: Request) -> HTTPResponse:
        return pages.serve(request, "index.html")

    @routes.get("/static/<name>", ctx_open=True)
    async def static(request: Request, name: str) -> HTTPResponse:
        return pages.serve(request, name)

    @routes.get("/api/about")
    async def about(request: Request) -> HTTPResponse:
        limits = {"file": MOST_BYTES, "question": MOST_CHARACTERS, "answer": MOST_TEXT_CHARACTERS}
        session = request.ctx.session
        return as_json(
            {"library": has_library, "suffixes": SUFFIXES, "most": limits, "retention_days": settings.retention_days}
            | {"clerk": session.name, "administrator": session.administrator, "named": session.named}
            | {"keep_days": settings.keep_versions_days}
        )

    account_routes.add(routes, access)
    record_routes.add(routes, record)
    inbox_routes.add(routes, context)
    statistics_routes.add(routes, context)
    if has_library:
        catalogue = Catalogue(settings, context.database)
        library_routes.add(routes, context, catalogue)
        upload_routes.add(routes, context)
        original_routes.add(routes, context)
        question_routes.add(routes, context, catalogue)
        scan_routes.add(routes, context)
        ministry_routes.add(routes, context)
        gist_routes.add(routes, context)
        office_routes.add(routes, context)
        entry_routes.add(routes, context, catalogue)
    return routes
