"""Whether the assistant can answer."""

import asyncio
from contextlib import suppress

import sqlalchemy as sa

from adjutant.errors import AdjutantError
from adjutant.server.context import Context
from adjutant.server.gate.locks import RenewedLockStore
from adjutant.server.gate.storage_faults import StorageFault
from adjutant.server.rasa.action_client import NotOfferedError


async def fault(context: Context, locks: object) -> str | None:
    """Why it cannot, if it cannot."""
    try:
        await asyncio.to_thread(_check_stores, context, locks)
        # A project need have no such query: being told so shows that its action server is up.
        with suppress(NotOfferedError):
            await asyncio.wait_for(context.query("health"), context.settings.turn_timeout)
    except AdjutantError as error:
        return str(error)
    except asyncio.TimeoutError:
        return "The action server did not answer within ADJUTANT_TURN_TIMEOUT."
    except sa.exc.SQLAlchemyError as error:
        return str(StorageFault.of(error))
    return None


def _check_stores(context: Context, locks: object) -> None:
    if isinstance(locks, RenewedLockStore):
        locks.check()
    # With no traffic, only a trial can tell that what failed works again.
    if failed := context.gate.storage_fault:
        context.log.try_turn(failed.conversation)
    else:
        context.log.tracker("")
