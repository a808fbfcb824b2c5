"""A GM's calls on the service itself, with no Discord in between."""

from itertools import count

from bot.notation.bestiary import built_in
from bot.service.caller import Caller
from bot.service.requests import effects, encounter, joining
from bot.service.views.log_file import json_layout, log_file
from bot.service.views.logs import read_log

GM = 7
_interactions = count(1)


def caller(channel=100, user=GM):
    return Caller(user, channel, next(_interactions), at=1_800_000_000, guild_id=1)


async def start(services, asking, **options):
    return await services.combat.play(asking, encounter.Start(built_in(), **options))


async def join(services, asking, name, stats):
    return await services.combat.play(asking, joining.Join({}, name, stats))


async def add(services, asking, name, stats, count=None, side=None):
    return await services.combat.play(asking, encounter.Add({}, name, stats, count, side))


async def open_fight(services, channel=100, title=None, monsters="ogre"):
    options = {"title": title, "monsters": monsters, "surprised": "nobody", "party": "none"}
    await start(services, caller(channel), **options)
    await join(services, caller(channel), "Cal", "Fighter 3, hp 1000")


async def wound(services, asking=None):
    """One point off Cal, so that his hit points count the commands that acted."""
    await services.combat.play(asking or caller(), effects.ChangeHp("Cal", "-1"))


async def wounds(services, channel=100):
    """By the state, once the events are seen to agree with it."""
    log = await read_log(services.channels, caller(channel), None)
    lost = 1000 - log.view.combatants[-1].health.hp
    assert lost == (await as_json(log)).count(b'"type": "hp"')
    return lost


async def as_json(log):
    return (await log_file(log, json_layout(log), 2**30)).data
