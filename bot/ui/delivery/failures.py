"""The ways in which a request to Discord fails."""

import aiohttp
import discord

DISCORD_FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError, TimeoutError)
"""Everything that a request to Discord can raise."""


def describe_failure(error: BaseException) -> str:
    """For logs. The error's own text can quote the request, with its cards or its interaction token."""
    if isinstance(error, discord.HTTPException):
        return f"HTTP {error.status}, code {error.code}"
    return type(error).__name__


CLOSED_DMS = (50007, 50278)
