"""The practice table: the real bot, with a real database, on SimCord's simulated Discord."""

import random
import tempfile
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import discord
import simcord

from bot.app import create_bot
from bot.config import Settings
from bot.errors import CannotStart
from bot.rules import Options, System
from bot.ui.pages import Color
from bot.ui.terminal import show

_PARTY = {
    "Brann": "Fighter 3, hp 13, STR 15, plate, shield, sword (1d8)",
    "Sera": "Cleric 2, hp 8, chain, shield, mace",
    "Wick": "Thief 2, hp 6, DEX 16, leather, dagger, bow",
    "Mira": "Magic-User 2, hp 5, dagger",
}
# With this seed the party wins the initiative, everyone lives, and in 2d6 someone saves.
_OPENING_SEED = 15


@dataclass
class PracticeTable:
    env: simcord.Env
    channel: simcord.ChannelHandle
    gm: simcord.MemberActor
    players: dict[str, simcord.MemberActor]
    rng: random.Random

    def in_browser(self, port: int | None = None) -> "simcord.Preview":
        viewers = [self.gm, *self.players.values()]
        return self.env.preview(self.channel, viewers=viewers, layout="channel", port=port)


@asynccontextmanager
async def practice_table() -> AsyncIterator[PracticeTable]:
    """Sets up a GM and four players, each with one saved character. Nothing outlives the table."""
    with tempfile.TemporaryDirectory(prefix="boxcars-") as folder:
        url = f"sqlite:///{Path(folder, 'demo.db')}"
        # `model_construct` reads nothing from .env or the environment.
        settings = Settings.model_construct(
            database_url=url, tracker_delay=0, shard_count=1, rate_limit=0
        )
        rng = random.Random(_OPENING_SEED)
        bot = create_bot(settings, rng)
        try:
            async with simcord.run(bot, settle_timeout=30) as env:
                env.backend.bot_user.name = "Boxcars"
                guild = env.create_guild("Practice table")
                channel, sheets = map(guild.create_text_channel, ("dungeon", "sheets"))
                gm = guild.add_member(env.create_user("GM"))
                players = {name: guild.add_member(env.create_user(name)) for name in _PARTY}
                for name, stats in _PARTY.items():
                    await players[name].slash(sheets, "character save", name=name, stats=stats)
                yield PracticeTable(env, channel, gm, players, rng)
        finally:
            await bot.services.database.close()


async def play_opening(table: PracticeTable, system: System) -> None:
    """Plays the first round, printing each command and its public cards, then the tracker."""

    async def type_in(user: simcord.MemberActor, command: str, **options: Any) -> None:
        before = {message.id for message in table.channel.history()}
        await user.slash(table.channel, command, **options)
        show(" ".join([f"\n{user.name}> /{command}", *(f"{k}:{v}" for k, v in options.items())]))
        for message in table.channel.history():
            if (
                message.id not in before
                and not message.flags.ephemeral
                and not _is_tracker(message)
            ):
                _show_card(message)

    brann, _sera, wick, mira = table.players.values()
    opening = {"title": "Goblin warren", "monsters": "4 goblins, ghoul", "surprised": "nobody"}
    if system != Options().system:
        await type_in(table.gm, "rules set", option="system", value=system)
    await type_in(table.gm, "encounter start", **opening)
    for player in table.players.values():
        await player.slash(table.channel, "encounter join")
    show(f"\n{', '.join(table.players)}> /encounter join")
    # The dice are seeded again, since each system has rolled different hit dice by now.
    table.rng.seed(_OPENING_SEED)
    await type_in(table.gm, "init")
    await type_in(mira, "cast", spell="sleep", target="Goblin")
    await type_in(wick, "shoot", target="Goblin 1")
    await type_in(brann, "melee", target="Ghoul")
    await type_in(table.gm, "next")
    await type_in(table.gm, "melee", attacker="Ghoul", target="Sera")
    await type_in(table.gm, "next")
    # This reposts the tracker, so that its controls are in sight.
    await type_in(table.gm, "encounter status")
    _show_card(next(filter(_is_tracker, table.channel.history())))
    table.rng.seed()


def _is_tracker(message: discord.Message) -> bool:
    return bool(message.embeds) and message.embeds[0].color == discord.Color(Color.TRACKER)


def _show_card(message: discord.Message) -> None:
    for embed in message.embeds:
        for line in (embed.title, *(embed.description or "").splitlines(), embed.footer.text):
            if line is not None:
                show(f"  | {line}".rstrip())


async def run_demo(system: System, serve: bool, port: int | None) -> None:
    if serve and not find_spec("av"):
        raise CannotStart(
            'The browser table needs the demo extra: pip install ".[demo]"\n'
            "Or see the opening without it: boxcars demo --no-serve"
        )
    async with practice_table() as table:
        await play_opening(table, system)
        if not serve:
            return
        async with table.in_browser(port) as preview:
            print(f"\nCarry on in your browser: {preview.url}")
            print("Press Next for round 2. Switch seats with Viewing as. Ctrl-C stops.", flush=True)
            webbrowser.open(preview.url)
            await preview.wait_closed()
