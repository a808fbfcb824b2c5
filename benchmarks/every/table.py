"""A table of a given size on SimCord, which can go back to any of its scenes and play a step."""

import sqlite3
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, closing
from functools import partial
from itertools import cycle, islice, product
from pathlib import Path
from typing import Any

import discord
import simcord

from benchmarks.every.steps import GM, Case, Command, LoneButton, Scene, Submit, Suggest, Use, do
from bot.config import Settings
from bot.ui import control_ids as ids
from bot.ui.components import as_view, button
from bot.ui.forms import PREFIX
from tests.support.room import Room, controls_of, is_old_tracker, is_tracker, raw_text

# The usual size. A larger table has so many times each of these.
MEMBERS, GOBLINS, OTHER_FOES = 4, 6, 1
ITEMS, MONSTERS, CHARACTERS, ROOMS, MACROS, TABLES = 4, 30, 3, 3, 5, 3
OMENS = "1-2 A cold wind; 3-4 1d4 crows; 5 2d4 goblins; 6 A bell"
EARLIER_FIGHTS, COMMANDS_SO_FAR = 2, 20

SHEETS = {
    "Brann": "Fighter 3, hp 30, STR 15, plate, shield, sword (1d8)",
    "Sera": "Cleric 2, hp 30, chain, shield, mace, spells: cure light wounds",
    "Wick": "Thief 2, hp 30, DEX 16, leather, dagger, bow",
    "Mira": "Magic-User 3, hp 30, dagger, spells: sleep, charm person",
}
LURKER = "HD 6+3, AC 4, 2 × claw (1d6), bite (2d8), MV 120, ML 9"
_GEAR = ("6 torches", "20 arrows", "2 silver arrows", "2 potions of healing")
_WORDS = ["".join(letters) for letters in product("bdgkmprt", "aeiou", "lnsxz", "ao")]
_CARD = discord.Embed(title="Baseline", description="It has no rules, storage or tracker.")


class Failed(Exception):
    """A case did not do what it was meant to."""


@discord.app_commands.command()
async def baseline(interaction: discord.Interaction) -> None:
    await interaction.response.send_message(embed=_CARD)


class Table:
    def __init__(self, room: Room, database: Path, size: int) -> None:
        self.room, self._database, self._size = room, database, size
        self._users = {user.name: user for user in (room.gm, *room.players, room.member("Nell"))}
        self._last: Any = None  # The result of the latest step.

    async def time(self, case: Case) -> float:
        """Plays a case from its scene, and returns the processor seconds of its last step."""
        try:
            await self._go_back(case.scene)
            for step in case.before:
                await self.play(step)
            return await self.play(case.timed)
        except Failed as failure:
            raise Failed(f"{case.name}, at size {self._size}: {failure}") from None

    async def play(self, step: Any) -> float:
        """Plays a step, checks its reply, and returns its processor seconds."""
        act, before = self._action(step), self._shown(step)
        self.room.rng.faces.clear()
        self.room.rng.load(step.faces)
        began = time.process_time()
        self._last = await act()
        spent = time.process_time() - began
        self.room.env.raise_errors()
        if isinstance(step, Suggest):
            if not self._last:
                raise Failed("nothing was suggested")
        elif not isinstance(step, LoneButton):
            self._check(step, before)
        return spent

    async def build_scenes(self) -> None:
        builders = (self._stock_libraries, self._gather, self._meet, self._begin)
        for scene, build in zip(Scene, builders, strict=True):
            await build()
            with closing(sqlite3.connect(self._database)) as stored:
                stored.execute("VACUUM INTO ?", [str(self._copy_of(scene))])

    async def _stock_libraries(self) -> None:
        lines = (f"Lurker {word}: {LURKER}\n" for word in self._words(MONSTERS))
        await self._set_up("bestiary import", file=("bestiary.txt", "".join(lines).encode()))
        for word in self._words(CHARACTERS):
            await self._set_up("character save", "Brann", name=word, stats=SHEETS["Brann"])
        for word in self._words(ROOMS):
            await self._set_up("encounter prepare", name=f"Room {word}", monsters="2 orcs")
        for word in self._words(MACROS):
            await self._set_up("macro save", name=word, dice="1d20+3")
        for word in self._words(TABLES):
            await self._set_up("table save", name=f"Table {word}", rows=OMENS)

    async def _gather(self) -> None:
        """The four players have a character each, and one more player runs all the others."""
        self._users["Captain"] = self.room.member("Captain")
        gear = ", ".join(_GEAR)
        names = [*SHEETS, *(f"Hireling {word}" for word in self._words(MEMBERS)[len(SHEETS) :])]
        await self._set_up("party start")
        for name, sheet in zip(names, cycle(SHEETS.values())):
            player = name if name in SHEETS else "Captain"
            await self._set_up("encounter join", player, name=name, stats=f"{sheet}, gear: {gear}")
        for word in self._words(ITEMS)[len(_GEAR) :]:
            await self._set_up("pack change", who="Party", item=f"{word} stone", count=2)
        await self._set_up("party gold", who="Party", change="+100")
        for _ in range(EARLIER_FIGHTS * self._size):
            await self._set_up("encounter start", monsters="orc", surprised="nobody")
            await self._set_up("encounter end")

    async def _meet(self) -> None:
        others = ["ogre", *(f"Lurker {word}" for word in self._words(OTHER_FOES)[1:])]
        monsters = ", ".join([f"{GOBLINS * self._size} goblins", *others])
        await self._set_up("encounter start", monsters=monsters, surprised="nobody")
        await self._set_up("encounter edit", who="Monsters", stats="hp 30")
        for change in islice(cycle(("-1", "+1")), COMMANDS_SO_FAR * self._size):
            await self._set_up("hp", who="Ogre", change=change)

    async def _begin(self) -> None:
        await self.play(do("init", faces=(6, 1)))

    def _words(self, usual: int) -> list[str]:
        return _WORDS[: usual * self._size]

    async def _set_up(self, command: str, by: str = GM, /, **options: Any) -> None:
        await self._clear_channel()
        await self.play(do(command, by, **options))

    def _copy_of(self, scene: Scene) -> Path:
        return self._database.with_name(f"{scene.name}.db")

    async def _go_back(self, scene: Scene) -> None:
        with (
            closing(sqlite3.connect(self._copy_of(scene))) as copy,
            closing(sqlite3.connect(self._database)) as stored,
        ):
            copy.backup(stored)
        channels, channel_id = self.room.bot.services.channels, self.room.channel.id
        channels.expire(channel_id)
        channels.parties.expire(channel_id)
        await channels.peek(channel_id)
        if party := await channels.parties.head(channel_id, 1):
            channels.parties.remember(channel_id, party)
        await self._clear_channel()
        self.room.rng.reseed(1)
        if scene in (Scene.MEETING, Scene.FIGHT):
            await self.room.gm.slash(self.room.channel, "encounter status")

    async def _clear_channel(self) -> None:
        """Drops the old messages, and lets a minute pass so that no rate limit holds anything."""
        self.room.env.backend.messages.get(self.room.channel.id, {}).clear()
        await self.room.env.advance_time(60)

    def _action(self, step: Any) -> Callable[[], Awaitable[Any]]:
        """Finds all that a step needs, so that the search is not timed."""
        user, channel = self._users[step.by], self.room.channel
        match step:
            case Command(command, options):
                return partial(user.slash, channel, command, **self._with_users(options))
            case Suggest(command, option, filled):
                filled = self._with_users(filled)
                return partial(user.autocomplete, channel, command, option, "", **filled)
            case Submit(form, boxes):
                if not (self._last.modal or {}).get("custom_id", "").startswith(f"{PREFIX}{form}:"):
                    raise Failed(f"the {form} form is not open")
                return partial(user.submit_modal, self._last, boxes)
            case LoneButton(control):
                view = as_view([button("Press", control)])
                return partial(self.room.bot.get_channel(channel.id).send, "Press", view=view)
        return self._use(step)

    def _with_users(self, options: dict[str, Any]) -> dict[str, Any]:
        """An option such as `user="@Sera"` names a user."""
        mentions = {f"@{name}": user for name, user in self._users.items()}
        return {key: mentions.get(value, value) for key, value in options.items()}

    def _use(self, step: Use) -> Callable[[], Awaitable[Any]]:
        user, start = self._users[step.by], _start_of(step.kind)
        for message in reversed(self.room.channel.history(viewer=user)):
            for item in controls_of(message):
                if not item.custom_id.startswith(start):
                    continue
                if isinstance(item, discord.Button):
                    if step.label in item.label:
                        return partial(user.click, message, custom_id=item.custom_id)
                elif values := [each.value for each in item.options if step.label in each.label]:
                    return partial(user.select, message, values[:1], custom_id=item.custom_id)
        raise Failed(f"{step.by} sees no {step.name} with the label {step.label!r}")

    def _shown(self, step: Any) -> dict[int, str]:
        seen = self.room.channel.history(viewer=self._users[step.by])
        return {message.id: raw_text(message) for message in seen}

    def _check(self, step: Any, before: dict[int, str]) -> None:
        """Fails unless the reply has the words that are expected, or else shows work done."""
        reply = [
            message
            for message in self.room.channel.history(viewer=self._users[step.by])
            if before.get(message.id) != raw_text(message) and not is_old_tracker(message)
            if not is_tracker(message) or step.says
        ]
        said = "\n".join(map(raw_text, reply))
        if not (step.says in said if step.says else self._last.modal or _shows_work(reply)):
            raise Failed(f"{step.name} was answered with {said[:300]!r}")


def _shows_work(reply: list[discord.Message]) -> bool:
    """Does a reply show work done? A refusal and a crash are plain, private words, and so do not.

    Nor does a preview, or a request that waits for the GM.
    """
    waiting = (_start_of(ids.Accept), _start_of(ids.Grant))
    if any(item.custom_id.startswith(waiting) for each in reply for item in controls_of(each)):
        return False
    return any(each.embeds or each.attachments or not each.flags.ephemeral for each in reply)


def _start_of(kind: type[ids.Control]) -> str:
    return f"bc:{ids.action_of(kind)}:"


@asynccontextmanager
async def table_of(size: int, folder: Path) -> AsyncIterator[Table]:
    database = folder / "boxcars.db"
    # `model_construct` reads nothing from .env or the environment.
    settings = Settings.model_construct(
        database_url=f"sqlite:///{database}",
        tracker_delay=0,
        defer_after=60,
        shard_count=1,
        rate_limit=0,
        forecast_seconds=1,
    )
    room = Room(settings)
    room.bot.tree.add_command(baseline)
    try:
        async with simcord.run(room.bot, settle_timeout=60) as env:
            room.seat(env)
            table = Table(room, database, size)
            await table.build_scenes()
            yield table
    finally:
        await room.bot.services.database.close()
