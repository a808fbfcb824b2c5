"""`boxcars doctor`: what is wrong with a set-up, and how to mend it."""

import random
import textwrap
from collections.abc import AsyncIterator, Callable
from typing import NamedTuple

import discord

from bot.app import PERMISSIONS, TOKEN_ADVICE, Boxcars, explain
from bot.config import Settings
from bot.delivery.failures import FAILURES
from bot.errors import CannotStart
from bot.storage.checkup import check
from bot.storage.database import Database
from bot.storage.synced import last_synced

_NAMES = {"read_messages": "view_channel"}  # Discord has renamed this permission.


class Finding(NamedTuple):
    subject: str
    words: str
    remedy: str = ""  # Only a problem has one.


class _Visitor(Boxcars):
    async def setup_hook(self) -> None:
        """Adds the commands, but migrates and syncs nothing, since the bot may be running."""
        await self.add_commands()


async def examine(settings: Settings, say: Callable[[str], object]) -> bool:
    """Checks the set-up, says each finding as it is made, and returns whether all is well."""
    is_well = True
    async with _Visitor(settings, random.SystemRandom()) as bot:
        async for subject, words, remedy in _findings(bot, settings):
            say(f"{'PROBLEM' if remedy else 'ok':8}{subject}: {words}")
            if remedy:
                say(textwrap.indent(remedy, " " * 8))
                is_well = False
        if bot.application_id:
            invite = discord.utils.oauth_url(bot.application_id, permissions=PERMISSIONS)
            say(f"Invite the bot with {invite}")
            say(_user_install(bot))
    return is_well


def _user_install(bot: Boxcars) -> str:
    """Returns the link by which a user installs the bot, or how to allow that. Off is no fault."""
    if not bot.has_user_install:
        return (
            "User Install is off, so nobody can add the bot to their own account. To allow that, "
            "turn it on on the application's Installation page, and restart the bot."
        )
    return (
        "Add it to your own account, to roll anywhere, with https://discord.com/oauth2/authorize"
        f"?client_id={bot.application_id}&integration_type=1&scope=applications.commands"
    )


async def _findings(bot: Boxcars, settings: Settings) -> AsyncIterator[Finding]:
    database = await _database(bot.services.database)
    yield database
    if settings.discord_token is None:
        yield Finding("Token", "there is no DISCORD_TOKEN.", TOKEN_ADVICE)
        return
    try:
        await bot.login("".join(settings.discord_token.get_secret_value().split()))
        yield Finding("Token", f"accepted, for {bot.user}.")
        if bot.application and bot.application.interactions_endpoint_url:
            yield Finding(
                "Application",
                "its commands go to a web address, and not to the bot.",
                "Empty Interactions Endpoint URL on its General Information page.",
            )
        if bot.application and bot.application.bot_require_code_grant:
            yield Finding(
                "Application",
                "it requires a code grant, so the invite link cannot add the bot.",
                "Turn Requires OAuth2 Code Grant off on its Bot page.",
            )
        if not database.remedy:
            yield await _commands(bot)
        for finding in await _permissions(bot):
            yield finding
    except discord.LoginFailure:
        yield Finding("Token", "Discord did not accept DISCORD_TOKEN.", TOKEN_ADVICE)
    except FAILURES as error:
        problem, remedy = explain(error)
        yield Finding("Discord", f"it {problem}", remedy)


async def _database(database: Database) -> Finding:
    try:
        await check(database)
    except CannotStart as error:
        problem, _, remedy = str(error).rpartition("\n")
        return Finding("Database", problem[0].lower() + problem[1:], remedy)
    return Finding("Database", "it can be read and written.")


async def _commands(bot: Boxcars) -> Finding:
    assert bot.application_id
    if await bot.commands_digest() == await last_synced(bot.services.database, bot.application_id):
        return Finding("Commands", "Discord has this release's.")
    return Finding(
        "Commands", "they are not synced.", "Start or restart `boxcars run`, which syncs them."
    )


async def _permissions(bot: Boxcars) -> list[Finding]:
    problems: list[Finding] = []
    seen, after = 0, None
    while guilds := await bot.http.get_guilds(200, after=after, with_counts=False):
        for guild in guilds:
            held = discord.Permissions(int(guild.get("permissions", 0)))
            lacking = [_NAMES.get(name, name) for name, on in PERMISSIONS & ~held if on]
            if lacking and not held.administrator:
                names = ", ".join(lacking).replace("_", " ").title()
                remedy = "Open the invite link again, or give these to the bot's role."
                problems.append(
                    Finding("Permissions", f"in {guild['name']!r} it lacks {names}.", remedy)
                )
        seen, after = seen + len(guilds), guilds[-1]["id"]
        if len(guilds) < 200:
            break
    if not seen:
        return [Finding("Permissions", "the bot is in no server.", "Open the invite link.")]
    return problems or [Finding("Permissions", f"complete in every server ({seen}).")]
