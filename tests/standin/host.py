"""Real bot processes against the stand-in, and a GM's way of talking to them."""

import asyncio
import json
import os
import sys
from pathlib import Path

from bot.config import Settings
from bot.ui.pages import Color
from tests.standin import payloads
from tests.standin.server import PATIENCE, TOKEN, until

ROOT = Path(__file__).parents[2]


class Process:
    def __init__(self, child, log):
        self.child, self._log = child, log

    @property
    def log(self):
        return self._log.read_text(encoding="utf-8")

    async def exit_code(self):
        return await asyncio.wait_for(self.child.wait(), PATIENCE)

    async def kill(self):
        if self.child.returncode is None:
            self.child.kill()
        await self.child.wait()


class Host:
    def __init__(self, discord, folder, **settings):
        self.discord, self.folder, self.processes = discord, folder, []
        self._settings = {"discord_token": TOKEN, "rate_limit": 0} | settings

    async def spawn(self, program=("bot", "run"), **settings):
        own = {key: str(value) for key, value in (self._settings | settings).items()}
        env = {k: v for k, v in os.environ.items() if k.lower() not in Settings.model_fields}
        env |= {key.upper(): value for key, value in own.items()} | {"PYTHONPATH": str(ROOT)}
        log = self.folder / f"process-{payloads.snowflake()}.log"
        with log.open("wb") as file:
            launch = (sys.executable, "-m", "tests.standin.launch", str(self.discord.port))
            child = await asyncio.create_subprocess_exec(
                *launch, *program, env=env, cwd=self.folder, stdout=file, stderr=file
            )
        self.processes.append(Process(child, log))
        return self.processes[-1]

    async def start(self, program=("bot", "run"), shard=0, **settings):
        """Returns once it is on the gateway."""
        sessions = self.discord.gateway.sessions
        sessions.pop(shard, None)
        process = await self.spawn(program, **settings)
        await until(lambda: shard in sessions or process.child.returncode is not None)
        assert shard in sessions, process.log
        return process

    async def stop(self):
        for process in self.processes:
            await process.kill()

    def channel(self, number=100, shard=0):
        return Channel(self.discord, number, shard)


class Channel:
    def __init__(self, discord, number, shard):
        self.discord, self.id, self._shard = discord, number, shard

    async def send(self, command, /, user=payloads.GM, **options):
        return await self.discord.ask(
            self.id, payloads.command(command, options), user, self._shard
        )

    async def do(self, command, /, **options):
        return await (await self.send(command, **options))

    async def click(self, message, label, user=payloads.GM):
        what = payloads.click(message.payload, label)
        return await self.discord.ask(self.id, what, user, self._shard)

    async def pick(self, message, prompt, label, user=payloads.GM):
        what = payloads.pick(message.payload, prompt, label)
        return await self.discord.ask(self.id, what, user, self._shard)

    async def log(self):
        answer = await self.do("encounter log", format="json")
        return json.loads(await until(lambda: answer.file))

    @property
    def trackers(self):
        return [each for each in self.discord.public(self.id) if each.color == Color.TRACKER]

    @property
    def roll_cards(self):
        return [each for each in self.discord.public(self.id) if each.color == Color.BLOWS]
