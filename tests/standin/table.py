"""A GM and five players who play whole rounds by clicks, and how long each waits."""

import asyncio
import math
import time
from dataclasses import dataclass

from bot.ui.pages import Color
from tests.standin.server import PATIENCE, Asked, until

PLAYERS = {"Ash": 11, "Bryn": 12, "Cole": 13, "Dara": 14, "Edda": 15}
FOES = ("Ogre", "Bugbear")
NEXT, ALL_ATTACK = "Next", "All attack"


@dataclass
class Click:
    what: str  # A button's label, or the name of the player who picked a foe.
    asked: Asked
    tracker_wait: float = math.inf  # After Next, until the new step's tracker.

    @property
    def card(self):
        public = (each for each in self.asked.messages if not each.private)
        return next((each for each in public if each.color not in (None, Color.TRACKER)), None)

    @property
    def card_wait(self):
        return self.card.posted_at - self.asked.sent_at if self.card else math.inf


class Table:
    def __init__(self, channel):
        self.channel, self.clicks = channel, []

    async def seat(self):
        """In d20, where each side rolls in its own step, so that no pick is ever refused."""
        do, monsters = self.channel.do, ", ".join(FOES)
        await do(
            "encounter start", monsters=monsters, system="d20", surprised="nobody", party="none"
        )
        for name, user in PLAYERS.items():
            await do("encounter join", user=user, name=name, stats="Fighter 3, hp 9000, sword")
        await do("encounter edit", who="Monsters", stats="hp 9000")
        asked = await self.channel.send("init")
        # An earlier command's tracker may show the step first, and is then replaced by this one.
        await until(lambda: self.tracker in asked.messages)
        return self

    @property
    def tracker(self):
        """The lowest in the channel that has a Next button."""
        messages = self.channel.discord.channels[self.channel.id].values()
        return next(filter(_step_of, reversed(messages)), None)

    @property
    def is_players_step(self):
        return any(each.get("placeholder") == "Melee…" for each in self.tracker.controls)

    @property
    def moves(self):
        return [*PLAYERS, NEXT] if self.is_players_step else [ALL_ATTACK, NEXT]

    async def play_step(self, gap, stop_at=math.inf):
        """A click every `gap` seconds. Nobody waits for a card, but all wait for a new tracker."""
        for what in self.moves:
            if (began := time.perf_counter()) >= stop_at:
                return
            await self.click(what)
            await asyncio.sleep(began + gap - time.perf_counter())

    async def is_in_order(self):
        """Are the cards of picks and of Next shown as the log has them?"""
        events = (await self.channel.log())["events"]
        acts = [NEXT if each["type"] == "step" else each.get("attacker") for each in events]
        stored = [each for each in acts if each == NEXT or each in PLAYERS]
        clicks = [each for each in self.clicks if each.card and each.what != ALL_ATTACK]
        shown = [each.what for each in sorted(clicks, key=lambda each: each.card.posted_at)]
        return shown == stored[1:]  # The first step was opened by /init.

    async def click(self, what):
        tracker = self.tracker
        step = _step_of(tracker)
        if user := PLAYERS.get(what):
            asked = await self.channel.pick(tracker, "Melee…", FOES[user % len(FOES)], user)
        else:
            asked = await self.channel.click(tracker, what)
        self.clicks.append(click := Click(what, asked))
        if what == NEXT:
            click.tracker_wait = (await self._tracker_after(step)).posted_at - asked.sent_at
        return click

    async def _tracker_after(self, step):
        # Seldom, since hundreds of tables share a core. A message has its own time.
        async with asyncio.timeout(PATIENCE):
            while not self.tracker or _step_of(self.tracker) == step:  # noqa: ASYNC110
                await asyncio.sleep(0.05)
        return self.tracker


def _step_of(message):
    """The id of its Next button, which names the step."""
    return next((each["custom_id"] for each in message.controls if each.get("label") == NEXT), None)
