"""A GM's calls on the service itself, with no Discord in between."""

from itertools import count

from bot.service import requests
from bot.service.caller import Caller
from bot.service.logs import read_log
from bot.service.muster import Opening

GM = 7
_interactions = count(1)


def caller(channel=100, user=GM):
    return Caller(user, channel, next(_interactions), at=1_800_000_000, guild_id=1)


async def open_fight(services, channel=100, title=None, monsters="ogre"):
    opening = Opening(title, monsters, surprised="nobody", party="none")
    await services.muster.start(caller(channel), opening)
    await services.muster.join(caller(channel), "Cal", "Fighter 3, hp 1000")


async def wound(services, asking=None):
    """One point off Cal, so that his hit points count the commands that acted."""
    await services.combat.play(
        asking or caller(), lambda seat: requests.change_hp(seat, "Cal", "-1", None)
    )


async def wounds(services, channel=100):
    """By the state, once the events are seen to agree with it."""
    log = await read_log(services.tables, caller(channel), None)
    lost = 1000 - log.view.members[-1].health.hp
    assert lost == log.as_json().count(b'"type": "hp"')
    return lost
