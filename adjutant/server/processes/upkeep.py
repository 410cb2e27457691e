"""The chores that run for as long as the server does."""

import asyncio
import logging
from collections.abc import Mapping
from contextlib import suppress
from datetime import datetime, timedelta
from functools import partial
from operator import methodcaller

import sqlalchemy as sa

from adjutant.library.entries.store import Entries
from adjutant.search.publishing import expire_versions
from adjutant.server.context import Context
from adjutant.server.conversations.erasing import erase_everywhere
from adjutant.server.office.courier import Courier, Push
from adjutant.server.office.webhook import Webhook
from adjutant.storage.database import open_database

logger = logging.getLogger(__name__)


async def apply_retention(context: Context) -> None:
    while days := context.settings.retention_days:
        now = datetime.utcnow()
        try:
            # Someone who asked last month too must not lose the thread of today's conversation.
            erase = methodcaller("erase_before", now - timedelta(days=days), now - timedelta(hours=1))
            for fault in (await asyncio.to_thread(erase_everywhere, context.settings.home, context.log, erase)).faults:
                logger.error("%s", fault)
        except sa.exc.SQLAlchemyError as error:
            logger.error("Old conversations could not be erased. The next try is in an hour.")
            context.gate.storage_failed(error)
        await asyncio.sleep(3600)


async def expire_documents(context: Context) -> None:
    while True:
        try:
            await asyncio.to_thread(expire_versions, context.settings)
            await asyncio.to_thread(Entries(open_database(context.settings)).purge)
        except sa.exc.SQLAlchemyError as error:
            logger.error("Expired versions of documents could not be erased. The next try is in a minute.")
            context.gate.storage_failed(error)
        await asyncio.sleep(60)


async def serve_office(context: Context, pushes: Mapping[str, Push]) -> None:
    """Push clerks' replies and call the office's webhook: at once for this instance's news, and soon for another's."""
    if (desk := context.gate.desk) is None:
        return
    news = asyncio.Event()
    desk.on_news = partial(asyncio.get_running_loop().call_soon_threadsafe, news.set)
    errands: list[Courier | Webhook] = [Courier(desk, pushes)]
    if url := context.settings.office_webhook_url:
        errands.append(Webhook(desk.questions, url.get_secret_value()))
    while True:
        news.clear()
        for errand in errands:
            with suppress(sa.exc.SQLAlchemyError):
                await errand.round(context.gate.background)
        with suppress(asyncio.TimeoutError):
            await asyncio.wait_for(news.wait(), 3)


async def follow_restores(context: Context) -> None:
    while True:
        await asyncio.sleep(0.5)
        with suppress(sa.exc.SQLAlchemyError):
            await asyncio.to_thread(context.log.read_key)
