"""The real bot on SimCord, with a GM, four players and scripted dice."""

import json
import re
from dataclasses import dataclass

import discord
import simcord

from bot.app import create_bot
from bot.ui.markup import NO_BREAK, width
from bot.ui.pages import Color
from tests.support.dice import Scripted

PARTY = {
    "Brann": "Fighter 3, hp 13, STR 15, plate, shield, sword (1d8)",
    "Sera": "Cleric 2, hp 8, chain, shield, mace",
    "Wick": "Thief 2, hp 6, DEX 16, leather, dagger, bow",
    "Mira": "Magic-User 2, hp 5, dagger",
}


def controls_of(message):
    return [item for row in message.components for item in row.children]


async def disabled_on(message):
    """The labels of a card's greyed buttons, as it stands now."""
    return [each.label for each in controls_of(await message.fetch()) if each.disabled]


def raw_text(message):
    """Everything on a message that can be read."""
    parts = [message.content]
    for embed in message.embeds:
        parts += [embed.title, embed.description, embed.footer.text]
    for item in controls_of(message):
        parts += [getattr(item, "label", None)]
        parts += [f"{each.label} {each.description}" for each in getattr(item, "options", ())]
    return "\n".join(filter(None, parts))


def shown(markdown):
    """As it reads, with its Markdown gone."""
    spaced = markdown.replace(NO_BREAK, " ")
    return re.sub(r"\\(.)|[*`\u200b]|~~", lambda found: found[1] or "", spaced)


def rolls_in(text):
    """How many attack rolls a card shows."""
    return len(re.findall(r"(?m)^[💨💥💀😵🧱][^·\n]* · (?:\d+ )+[+−=v]", text))


def is_tracker(message):
    return bool(message.embeds) and message.embeds[0].color == discord.Color(Color.TRACKER)


def is_old_tracker(message):
    return message.content.startswith("-# ")


@dataclass
class Seen:
    """The messages that one interaction caused, apart from the tracker."""

    result: simcord.InteractionResult
    messages: list[discord.Message]

    @property
    def public(self):
        return self._text(False)

    @property
    def private(self):
        return self._text(True)

    @property
    def refusal(self):
        assert self.result.response.ephemeral and not self.public
        return self.private

    @property
    def last(self):
        return self.messages[-1]

    def _text(self, ephemeral):
        texts = (raw_text(each) for each in self.messages if each.flags.ephemeral == ephemeral)
        return shown("\n".join(texts))


class Room:
    def __init__(self, settings):
        self.settings = settings
        self.rng = Scripted(seed=1)
        self.bot = create_bot(settings, self.rng)
        self.interactions = []

    def seat(self, env):
        self.env = env
        self.guild = env.create_guild()
        self.channel = self.guild.create_text_channel("dungeon")
        self.gm, *self.players = (self.member(name) for name in ("GM", *PARTY))
        self.brann, self.sera, self.wick, self.mira = self.players

    def member(self, name, **permissions):
        role = self.guild.create_role(name, permissions=discord.Permissions(**permissions))
        return self.guild.add_member(self.env.create_user(name), roles=[role])

    async def thread(self):
        await self.bot.get_channel(self.channel.id).create_thread(
            name="side room", type=discord.ChannelType.public_thread
        )
        await self.env.settle()
        return self.channel.threads[-1]

    async def restart(self):
        old, self.bot = self.bot, create_bot(self.settings, self.rng)
        await self.env.restart_bot(self.bot)
        await old.services.database.close()

    async def do(self, user, command, /, faces=None, **options):
        """With `faces`, the command must throw exactly those dice."""
        return await self._see(user, "command", user.slash(self.channel, command, **options), faces)

    async def click(self, user, label, message=None, faces=None):
        return await self._see(
            user, "click", user.click(message or self.tracker, label=label), faces
        )

    async def pick(self, user, prompt, label, message=None, faces=None):
        message = message or self.tracker
        menu = next(
            each for each in controls_of(message) if getattr(each, "placeholder", "") == prompt
        )
        value = next(option.value for option in menu.options if option.label == label)
        picking = user.select(message, [value], custom_id=menu.custom_id)
        return await self._see(user, "click", picking, faces)

    async def admit(self, user, **options):
        """A newcomer joins a party that has begun to play, and the GM admits them."""
        asked = await self.do(user, "encounter join", **options)
        return await self.click(self.gm, "Admit", asked.last)

    async def hand_over(self, giver, receiver):
        """A party is offered to a GM who has one here already, and they accept."""
        offer = await self.do(giver, "encounter gm", user=receiver)
        return await self.click(receiver, "Accept", offer.last)

    async def join_form(self, user, message=None):
        question = await self.click(user, "Join", message)
        return await self.click(user, "Type my own", question.last)

    async def submit(self, user, form, faces=None, /, **values):
        return await self._see(user, "form", user.submit_modal(form.result, values), faces)

    async def suggest(self, user, command, option, typed="", /, **filled):
        choices = await user.autocomplete(self.channel, command, option, typed, **filled)
        assert len(choices) <= 25 and all(width(each["name"]) <= 100 for each in choices)
        return {each["value"]: each["name"] for each in choices}

    async def log(self, user=None, format="json", **options):
        seen = await self.do(user or self.gm, "encounter log", format=format, **options)
        assert not seen.public
        data = await seen.last.attachments[0].read()
        return json.loads(data) if format == "json" else data.decode()

    async def members(self, user=None):
        seen = await self.do(user or self.gm, "party show", format="json")
        party = json.loads(await seen.last.attachments[0].read())
        return {each["name"]: each for each in party["members"]}

    async def save_party(self):
        for player in self.players:
            await self.do(player, "character save", name=player.name, stats=PARTY[player.name])

    async def open(self, characters=PARTY, monsters=None, initiative=(6, 1), **options):
        """A fight in its first step. `monsters` are names and stat lines, or bestiary text."""
        options |= {"monsters": monsters} if isinstance(monsters, str) else {}
        await self.do(self.gm, "encounter start", **{"surprised": "nobody"} | options)
        for player, (name, stats) in zip(self.players, characters.items(), strict=False):
            await self.do(player, "encounter join", name=name, stats=stats)
        for name, stats in monsters.items() if isinstance(monsters, dict) else ():
            await self.do(self.gm, "encounter add", name=name, stats=stats)
        if initiative is not None:
            await self.do(self.gm, "init", faces=initiative)

    @property
    def trackers(self):
        return [each for each in self.channel.history() if is_tracker(each)]

    @property
    def tracker(self):
        return self.trackers[-1]

    @property
    def pings(self):
        """The content of each message that notified someone, which no edit or silent post does."""
        posts = [each.json for each in self.env.http_requests if each.method == "POST"]
        messages = [body.get("data") or body for body in posts if isinstance(body, dict)]
        silent = discord.MessageFlags(suppress_notifications=True).value
        return [
            each["content"]
            for each in messages
            if "@" in (each.get("content") or "") and each.get("allowed_mentions") != {"parse": []}
            if not each.get("flags", 0) & silent
        ]

    @property
    def board(self):
        """What the tracker says."""
        return shown(
            "\n".join(f"{e.embeds[0].title}\n{e.embeds[0].description}" for e in self.trackers)
        )

    async def _see(self, user, kind, action, faces):
        before = {each.id: raw_text(each) for each in self.channel.history(viewer=user)}
        self.interactions.append(kind)
        thrown = self.rng.thrown
        self.rng.load(faces or ())
        result = await action
        assert result.acknowledged
        assert faces is None or self.rng.thrown - thrown == len(faces)
        after = self.channel.history(viewer=user)
        new = [each for each in after if before.get(each.id) != raw_text(each)]
        assert not (result.modal and new), "A form opens with no message beside it."
        for message in new:
            _check_limits(message)
        return Seen(
            result, [each for each in new if not (is_tracker(each) or is_old_tracker(each))]
        )


def mentions_in_embeds(message):
    """A mention in an embed can show as a raw id. One that a user typed is escaped."""
    return re.findall(r"<@[!&]?\d+>", str([embed.to_dict() for embed in message.embeds]))


def _check_limits(message):
    assert not mentions_in_embeds(message)
    assert width(message.content) <= 2_000
    assert width(raw_text(message)) and sum(map(len, message.embeds)) <= 6_000
    for embed in message.embeds:
        assert width(embed.title or "") <= 256 and width(embed.description) <= 4_096
    assert len(message.components) <= 5
    ids = [item.custom_id for item in controls_of(message)]
    assert len(ids) == len(set(ids)) and all(len(each) <= 100 for each in ids)
    for item in controls_of(message):
        assert width(getattr(item, "label", "")) <= 80
        assert 1 <= len(getattr(item, "options", "a")) <= 25
