"""The ways in which a request to Discord can fail."""

import aiohttp
import discord

FAILURES = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)


def describe(error: Exception) -> str:
    """Names an error for the log, without its address, which holds the interaction's token."""
    parts = (type(error).__name__, getattr(error, "status", 0), getattr(error, "code", 0))
    return " ".join(str(part) for part in parts if part)


def is_outage(error: Exception) -> bool:
    """Is the error an outage, and not a refusal?

    After an outage the request may have been carried out, and another may succeed.
    """
    return not isinstance(error, discord.HTTPException) or error.status >= 500
