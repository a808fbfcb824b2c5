"""The ways in which a request to Discord can fail, and what each says about trying again."""

from types import SimpleNamespace

import aiohttp
import discord


class Unanswered(Exception):
    """An interaction's first answer has not arrived, so nothing can follow it up."""


FAILURES = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError, Unanswered)
# These are Discord's codes for an unknown webhook, an unknown interaction and an expired token.
_DEAD_TOKEN = (10015, 10062, 50027)
_ALREADY_ANSWERED = 40060
# One token's own limit clears within this. A longer wait is for the limit on its whole channel.
_SHORT_WAIT_SECONDS = 2


def describe(error: Exception) -> str:
    """Names an error for the log, without its address, which holds the interaction's token."""
    parts = (type(error).__name__, getattr(error, "status", 0), getattr(error, "code", 0))
    return " ".join(str(part) for part in parts if part)


def is_dead_token(error: Exception) -> bool:
    return isinstance(error, discord.HTTPException) and error.code in _DEAD_TOKEN


def may_pass(error: Exception) -> bool:
    """Is the error an outage or a rate limit, so that a later try may succeed?"""
    return (
        not isinstance(error, discord.HTTPException) or error.status == 429 or error.status >= 500
    )


def may_have_arrived(error: Exception) -> bool:
    """May Discord have carried out the request, though it failed?"""
    if isinstance(error, discord.HTTPException):
        return error.status >= 500 or error.code == _ALREADY_ANSWERED
    return not isinstance(error, discord.RateLimited | aiohttp.ClientConnectorError | Unanswered)


def refusing_long_waits() -> aiohttp.TraceConfig:
    """Returns the hook by which a long 429 on a token's request raises `discord.RateLimited`.

    discord.py would sleep through it, for 40 seconds or more, though another route is open.
    """
    trace = aiohttp.TraceConfig()
    trace.on_request_end.append(_refuse_long_wait)
    return trace


async def _refuse_long_wait(
    session: aiohttp.ClientSession, context: SimpleNamespace, ended: aiohttp.TraceRequestEndParams
) -> None:
    response = ended.response
    if response.status == 429 and "webhooks" in ended.url.parts:
        seconds = float(response.headers.get("Retry-After", 0))
        if seconds > _SHORT_WAIT_SECONDS:
            response.release()
            raise discord.RateLimited(seconds)
