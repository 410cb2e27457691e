"""The chores that run for as long as the server does."""

import asyncio
import logging
from contextlib import suppress
from datetime import datetime, timedelta
from operator import methodcaller

import sqlalchemy as sa

from adjutant.library.corrections.store import Corrections
from adjutant.search.publishing import expire_versions
from adjutant.server.context import Context
from adjutant.server.conversations.erasing import erase_everywhere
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
            await asyncio.to_thread(Corrections(open_database(context.settings)).purge)
        except sa.exc.SQLAlchemyError as error:
            logger.error("Expired versions of documents could not be erased. The next try is in a minute.")
            context.gate.storage_failed(error)
        await asyncio.sleep(60)


async def follow_restores(context: Context) -> None:
    while True:
        await asyncio.sleep(0.5)
        with suppress(sa.exc.SQLAlchemyError):
            await asyncio.to_thread(context.log.read_key)
