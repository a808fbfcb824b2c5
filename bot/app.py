"""The bot itself: putting it together, starting it and shutting it down."""

import asyncio
import gc
import hashlib
import json
import logging
import math
import random
import signal
from contextlib import suppress
from typing import Any

import aiohttp
import discord
from discord import app_commands
from discord.ext import commands

from bot.cogs.anywhere import Tree
from bot.cogs.clicks import Click, on_form
from bot.cogs.combat.cards import shield_buttons
from bot.cogs.combat.commands import CombatCommands
from bot.cogs.dice.commands import DiceCommands
from bot.cogs.dungeon.commands import DungeonCommands
from bot.cogs.effects.commands import EffectCommands
from bot.cogs.encounter.commands import EncounterCommands, ReactionCommand
from bot.cogs.encounter.gm_pings import GmPings
from bot.cogs.encounter.pings import pings
from bot.cogs.encounter.tracker import heading, tracker, tracker_controls
from bot.cogs.general.commands import GeneralCommands
from bot.cogs.general.housekeeping import Housekeeping
from bot.cogs.library.commands import LibraryCommands
from bot.cogs.magic.commands import MagicCommands
from bot.cogs.pack.commands import PackCommands
from bot.cogs.party.commands import PartyCommands
from bot.cogs.replies import reply_to
from bot.cogs.rounds.commands import RoundCommands
from bot.cogs.stunts.commands import StuntCommands
from bot.cogs.tables.commands import TableCommands
from bot.config import Settings
from bot.delivery.dispatcher import Dispatcher
from bot.delivery.failures import FAILURES, describe, refusing_long_waits
from bot.delivery.messages import Drawing
from bot.errors import CannotStart
from bot.notation.dice import Rng
from bot.service.services import Services
from bot.storage.migrate import migrate
from bot.storage.presence import present
from bot.storage.synced import last_synced, note_synced

log = logging.getLogger(__name__)

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
)
DRAWING = Drawing(reply_to, tracker, pings, heading, tracker_controls, shield_buttons)
# Docker kills a container ten seconds after asking it to stop.
_FINISH_SECONDS = 8
_CANCEL_AGAIN_SECONDS = 1
TOKEN_ADVICE = (
    "Copy the token from the Bot page at https://discord.com/developers/applications "
    "into .env, as DISCORD_TOKEN=..."
)
_CERTIFICATE_ADVICE = """\
On macOS, run Install Certificates.command, in Python's folder under Applications.
On Windows, open https://discord.com once in Edge, so that Windows fetches its authority.
On Linux, install or update the package ca-certificates.
Behind a proxy or an antivirus that inspects HTTPS, set SSL_CERT_FILE in the environment to a PEM \
file of its authority.
If the certificate has expired or is not yet valid, check this machine's clock."""


class Boxcars(commands.AutoShardedBot):
    def __init__(self, settings: Settings, rng: Rng) -> None:
        # The bot does not use voice, so it needs no warning about the voice libraries.
        discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
        super().__init__(
            commands.when_mentioned,
            help_command=None,
            tree_cls=Tree,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_installs=app_commands.AppInstallationType(guild=True, user=False),
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True),
            max_messages=None,
            max_ratelimit_timeout=30,
            http_trace=refusing_long_waits(),
            shard_count=settings.shard_count,
            shard_ids=settings.shard_ids,  # type: ignore[arg-type]
        )
        self.services = Services(settings, rng)
        self.dispatcher = Dispatcher(self.services, settings, DRAWING)
        self.add_listener(on_form)

    async def setup_hook(self) -> None:
        """Migrates the database, adds the cogs and syncs the commands.

        It runs after the token is accepted and before the gateway is opened.
        """
        await migrate(self.services.database)
        self.add_dynamic_items(Click)
        await self.add_commands()
        housekeeping = Housekeeping(self, self.services, self.dispatcher.trackers)
        await self.add_cog(housekeeping, override=True)
        await self.add_cog(GmPings(self, self.services, self.dispatcher.trackers), override=True)
        assert self.application_id
        await self._sync_commands(self.application_id)
        invite = discord.utils.oauth_url(self.application_id, permissions=PERMISSIONS)
        log.info("Invite the bot with %s", invite)

    @property
    def has_user_install(self) -> bool:
        """Is User Install on in the application's settings? It is known once logged in."""
        return bool(self.application and self.application.user_integration_config)

    async def add_commands(self) -> None:
        for cog in command_cogs():
            await self.add_cog(cog, override=True)
        # Discord may refuse the whole sync if a command names an install that is turned off.
        if self.has_user_install:
            assert isinstance(self.tree, Tree)
            self.tree.offer_to_users()

    def dispatch(self, event_name: str, /, *args: Any, **kwargs: Any) -> None:
        """Dispatches an event, and also a `form` event when a form is sent.

        Forms get an event of their own, since a listener costs a task each time it is called.
        """
        if event_name == "interaction" and args[0].type is discord.InteractionType.modal_submit:
            super().dispatch("form", *args)
        super().dispatch(event_name, *args, **kwargs)

    async def close(self) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(_FINISH_SECONDS):
                await self.remove_cog(GmPings.__name__)  # Its timers would start more work.
                await self.dispatcher.finish()
        try:
            await super().close()
        finally:
            await self.services.database.close()

    async def commands_digest(self) -> str:
        """Returns a digest of the commands here and of those on Discord.

        A change to either must show, since a restored backup knows nothing of what a later release
        gave Discord.
        """
        assert self.application_id
        ours = [command.to_dict(self.tree) for command in self.tree.get_commands()]
        held = await self.http.get_global_commands(self.application_id)
        theirs = sorted((each["name"], each.get("version")) for each in held)
        return hashlib.sha256(json.dumps([ours, theirs], sort_keys=True).encode()).hexdigest()

    async def _sync_commands(self, application_id: int) -> None:
        """Syncs the commands with Discord, but only if they have changed.

        Discord rations syncs, and a 429 would stall start-up.
        """
        database = self.services.database
        async with database.alone():
            try:
                if await self.commands_digest() == await last_synced(database, application_id):
                    return
                synced = await self.tree.sync()
                digest = await self.commands_digest()
            except FAILURES as error:
                # The fights under way can go on with the commands that Discord already has.
                problem, _ = explain(error)
                log.error("Commands did not sync: Discord %s Restart to try again.", problem)
            else:
                await note_synced(database, application_id, digest)
                log.info("Synced %d commands", len(synced))


def command_cogs() -> list[commands.Cog]:
    return [
        EncounterCommands(),
        ReactionCommand(),
        RoundCommands(),
        CombatCommands(),
        EffectCommands(),
        MagicCommands(),
        StuntCommands(),
        PartyCommands(),
        PackCommands(),
        DungeonCommands(),
        LibraryCommands(),
        DiceCommands(),
        TableCommands(),
        GeneralCommands(),
    ]


def create_bot(settings: Settings, rng: Rng | None = None) -> Boxcars:
    """Returns a client that migrates its database and syncs its commands when it logs in.

    It needs no token until then. Every die is `rng.randint(1, faces)`.
    """
    return Boxcars(settings, rng or random.SystemRandom())


async def serve(settings: Settings) -> None:
    """Runs the bot on Discord until SIGTERM or Ctrl-C, then finishes the commands in hand."""
    if settings.discord_token is None:
        raise CannotStart(f"There is no DISCORD_TOKEN, in .env or the environment.\n{TOKEN_ADVICE}")
    async with present(settings.database_url), create_bot(settings) as bot:
        running = asyncio.create_task(_connect(bot, settings.discord_token.get_secret_value()))
        for number in (signal.SIGTERM, signal.SIGINT):
            # Windows has no such handlers, but there Ctrl-C cancels the task by itself.
            with suppress(NotImplementedError):
                asyncio.get_running_loop().add_signal_handler(number, _stop, running)
        with suppress(asyncio.CancelledError):
            await running


def _stop(running: asyncio.Task[None]) -> None:
    """Cancels the bot's task again and again until it ends.

    Once is not enough: discord.py swallows a cancellation that comes while it is reconnecting.
    """
    if running.cancel():
        running.get_loop().call_later(_CANCEL_AGAIN_SECONDS, _stop, running)


async def _connect(bot: Boxcars, token: str) -> None:
    try:
        await bot.login("".join(token.split()))  # A pasted token may have been wrapped.
        # Under load the collector would keep rescanning the modules and every reply in hand.
        gc.collect()
        gc.freeze()
        gc.set_threshold(50_000, 1, 1)
        await bot.connect()
    except discord.LoginFailure:
        raise CannotStart(f"Discord did not accept DISCORD_TOKEN.\n{TOKEN_ADVICE}") from None
    except discord.ConnectionClosed as error:
        raise CannotStart(
            f"Discord closed the connection for good, with code {error.code}.\n"
            "Check DISCORD_TOKEN, and SHARD_COUNT if it is set."
        ) from None
    except (*FAILURES, discord.GatewayNotFound) as error:
        problem, remedy = explain(error)
        raise CannotStart(f"Discord {problem}\n{remedy}") from None


def explain(error: Exception) -> tuple[str, str]:
    """Returns, for the host, what Discord did with a failed request and what to do about it."""
    if isinstance(error, discord.GatewayNotFound) and isinstance(error.__cause__, Exception):
        error = error.__cause__
    if isinstance(error, aiohttp.ClientConnectorCertificateError):
        reason = getattr(error.certificate_error, "verify_message", "")
        return f"has a certificate that this Python cannot verify ({reason}).", _CERTIFICATE_ADVICE
    if isinstance(error, discord.RateLimited):
        wait = f"Wait {math.ceil(error.retry_after):,} seconds, then try again."
    elif isinstance(error, discord.HTTPException) and error.status == 429:
        wait = "Wait, then try again. On a shared host, others at this address may be the cause."
    else:
        problem = f"could not be reached ({describe(error)})."
        return problem, "Check this machine's connection, then try again."
    return "is rate limiting this bot or its address (429).", wait
