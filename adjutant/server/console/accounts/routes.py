"""The console's routes on signing in, on one's own password and, for administrators, on accounts."""

import asyncio
from typing import Any

from sanic import Blueprint, Request
from sanic.response import HTTPResponse

from adjutant.server.console.access import Access
from adjutant.server.console.accounts import passwords
from adjutant.server.console.accounts.clerks import CHANGES, LONGEST_NAME, Clerk
from adjutant.server.console.accounts.forms import Account, FirstAccount, NewAccount, NewPassword, SignIn
from adjutant.server.console.accounts.refusals import AccountError
from adjutant.server.http.bodies import as_json, read_body
from adjutant.server.http.guards import bearer


def add(routes: Blueprint, access: Access) -> None:
    _add_own(routes, access)
    _add_managing(routes, access)


def _add_own(routes: Blueprint, access: Access) -> None:
    async def signed_in(request: Request, token: str) -> HTTPResponse:
        session = await asyncio.to_thread(access.sessions.find, token)
        request.ctx.clerk = session.name
        return as_json({"token": token, "clerk": session.name, "temporary": session.temporary})

    @routes.get("/api/sign-in", ctx_open=True)
    async def how_to_sign_in(_request: Request) -> HTTPResponse:
        rules = {"shortest": passwords.SHORTEST, "longest": passwords.LONGEST, "longest_name": LONGEST_NAME}
        return as_json({"accounts": await asyncio.to_thread(access.clerks.exist)} | rules)

    @routes.post("/api/sign-in", ctx_open=True)
    async def sign_in(request: Request) -> HTTPResponse:
        form = read_body(request, SignIn)
        if form.secret is not None:
            return await signed_in(request, await access.sign_in_by_secret(form.secret, request.ip))
        return await signed_in(request, await access.sign_in(form.name, form.password, request.ip))

    @routes.post("/api/sign-out", ctx_temporary=True)
    async def sign_out(request: Request) -> HTTPResponse:
        await asyncio.to_thread(access.sessions.close, bearer(request))
        return as_json({})

    @routes.post("/api/password", ctx_temporary=True)
    async def change_password(request: Request) -> HTTPResponse:
        form = read_body(request, NewPassword)
        _need_account(request)
        token = await access.change_password(request.ctx.clerk, form.current, form.password, request.ip)
        return await signed_in(request, token)

    @routes.post("/api/accounts/first", ctx_administrator=True)
    async def add_first(request: Request) -> HTTPResponse:
        form = read_body(request, FirstAccount)
        response = await signed_in(request, await access.add_first(form.name, form.password))
        request.ctx.subject = request.ctx.clerk
        return response


def _add_managing(routes: Blueprint, access: Access) -> None:
    clerks = access.clerks

    def changed(request: Request, clerk: Clerk, password: str | None = None) -> HTTPResponse:
        request.ctx.subject = clerk.name
        return as_json({"name": clerk.name} | ({"password": password} if password else {}))

    @routes.get("/api/accounts", ctx_administrator=True)
    async def accounts(_request: Request) -> HTTPResponse:
        return as_json([_clerk_json(clerk) for clerk in await asyncio.to_thread(clerks.all)])

    @routes.post("/api/accounts/add", ctx_administrator=True)
    async def add_account(request: Request) -> HTTPResponse:
        form = read_body(request, NewAccount)
        _need_account(request)
        if form.administrator:
            request.ctx.action = "accounts/add-administrator"
        return changed(request, *await asyncio.to_thread(clerks.add, form.name, form.administrator))

    @routes.post("/api/accounts/reset", ctx_administrator=True)
    async def reset(request: Request) -> HTTPResponse:
        return changed(request, *await asyncio.to_thread(clerks.reset, read_body(request, Account).name))

    @routes.post("/api/accounts/remove", ctx_administrator=True)
    async def remove_account(request: Request) -> HTTPResponse:
        return changed(request, await asyncio.to_thread(clerks.remove, read_body(request, Account).name))

    def add_change(how: str) -> None:
        @routes.post(f"/api/accounts/{how}", name=how, ctx_administrator=True)
        async def change(request: Request) -> HTTPResponse:
            return changed(request, await asyncio.to_thread(clerks.change, read_body(request, Account).name, how))

    for how in CHANGES:
        add_change(how)


def _need_account(request: Request) -> None:
    if not request.ctx.session.named:
        raise AccountError(409, "no_account", "Make the first administrator before this.")


def _clerk_json(clerk: Clerk) -> dict[str, Any]:
    return {name: getattr(clerk, name) for name in ("name", "administrator", "disabled", "temporary", "signed_in")}
