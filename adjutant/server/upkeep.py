"""The chores that run for as long as the server does."""

import asyncio
import logging
from contextlib import suppress
from datetime import datetime, timedelta

import sqlalchemy as sa

from adjutant.server.context import Context

logger = logging.getLogger(__name__)


async def apply_retention(context: Context) -> None:
    while days := context.settings.retention_days:
        now = datetime.utcnow()
        try:
            # Someone who asked last month too must not lose the thread of today's conversation.
            await asyncio.to_thread(context.log.erase_before, now - timedelta(days=days), now - timedelta(hours=1))
        except sa.exc.SQLAlchemyError as error:
            logger.error("Old conversations could not be erased. The next try is in an hour.")
            context.gate.storage_failed(error)
        await asyncio.sleep(3600)


async def follow_restores(context: Context) -> None:
    while True:
        await asyncio.sleep(0.5)
        with suppress(sa.exc.SQLAlchemyError):
            await asyncio.to_thread(context.log.read_key)
