"""The least that discord.py accepts for each of Discord's objects."""

import math
import time
from itertools import count

import discord

APPLICATION = 900
GM = 7
ELSEWHERE = 5_000_000 << 22  # A server that the bot has never been in.
GUILD_INSTALL, USER_INSTALL = "0", "1"
_WHEN = "2026-01-01T00:00:00+00:00"
_OPTION_TYPES = {str: 3, int: 4, bool: 5}
_serial = count()


def snowflake():
    return (int(time.time() * 1000) - discord.utils.DISCORD_EPOCH << 22) + next(_serial) % 2**22


def guild_on(shard):
    """The id of a server that Discord would put on this shard."""
    return (1_000_000 + shard) << 22


def user(user_id):
    return {"id": str(user_id), "username": f"user{user_id}", "discriminator": "0", "avatar": None}


def application():
    about = {"name": "Boxcars", "description": "", "icon": None, "verify_key": ""}
    flags = {"bot_public": True, "bot_require_code_grant": False}
    installs = {"integration_types_config": {GUILD_INSTALL: {}, USER_INSTALL: {}}}
    return {"id": str(APPLICATION), "owner": user(1), **about, **flags, **installs}


def ready(session_id, shard, guilds, url):
    return {
        "user": user(APPLICATION),
        "application": {"id": str(APPLICATION), "flags": 0},
        "guilds": [{"id": str(guild), "unavailable": True} for guild in guilds],
        "session_id": session_id,
        "resume_gateway_url": url,
        "shard": shard,
    }


def message(message_id, channel_id, body):
    return {
        "id": str(message_id),
        "channel_id": str(channel_id),
        "type": 0,
        "author": user(APPLICATION),
        "timestamp": _WHEN,
        "edited_timestamp": None,
        "content": body.get("content") or "",
        "flags": body.get("flags") or 0,
        **{key: body.get(key) or [] for key in ("embeds", "components")},
        **{key: [] for key in ("attachments", "mentions", "mention_roles")},
        **dict.fromkeys(("tts", "pinned", "mention_everyone"), False),
    }


def thread(thread_id, parent_id):
    about = {"name": "side room", "owner_id": str(GM), "message_count": 0, "member_count": 1}
    metadata = {"archived": False, "auto_archive_duration": 60, "archive_timestamp": _WHEN}
    place = {"id": str(thread_id), "type": 11, "parent_id": str(parent_id)}
    return place | about | {"thread_metadata": metadata}


def command(name, options):
    top, *below = name.split()
    given = [
        {"name": key, "type": _OPTION_TYPES[type(value)], "value": value}
        for key, value in options.items()
    ]
    for sub in below:
        given = [{"name": sub, "type": 1, "options": given}]
    return {"type": 2, "data": {"id": "1", "name": top, "type": 1, "options": given}}


def controls(source):
    return [item for row in source.get("components") or () for item in row["components"]]


def click(source, label):
    custom_id = next(
        each["custom_id"] for each in controls(source) if label in each.get("label", "")
    )
    return {"type": 3, "message": source, "data": {"custom_id": custom_id, "component_type": 2}}


def pick(source, prompt, label):
    menu = next(each for each in controls(source) if prompt in each.get("placeholder", ""))
    value = next(each["value"] for each in menu["options"] if label in each["label"])
    data = {"custom_id": menu["custom_id"], "component_type": 3, "values": [value]}
    return {"type": 3, "message": source, "data": data}


def interaction(guild_id, channel_id, user_id, what):
    number = snowflake()
    member = {"user": user(user_id), "roles": [], "joined_at": _WHEN, "flags": 0}
    usual = {
        "id": str(number),
        "token": f"interaction-secret-{number}",
        "application_id": str(APPLICATION),
        "version": 1,
        "guild_id": str(guild_id),
        "context": 0,
        "authorizing_integration_owners": {GUILD_INSTALL: str(guild_id)},
        "channel": {"id": str(channel_id), "type": 0, "name": "dungeon", "position": 0},
        "member": member | {"permissions": "0"},
        "app_permissions": str(discord.Permissions.all().value),
        "attachment_size_limit": 10 * 2**20,
    }
    return {key: value for key, value in (usual | what).items() if value is not None}


def direct(channel_id, what):
    """The same in a direct message, with the few permissions that Discord lists there."""
    allowed = discord.Permissions(embed_links=True, attach_files=True, mention_everyone=True)
    place = {"guild_id": None, "member": None, "user": user(GM), "context": 1}
    place["channel"] = {"id": str(channel_id), "type": 1}
    place["authorizing_integration_owners"] = {GUILD_INSTALL: "0"}
    return what | place | {"app_permissions": str(allowed.value)}


def user_installed(what, guild_id=ELSEWHERE):
    """The same by the GM's own install, in a server that has not added the bot."""
    owners = {USER_INSTALL: str(GM)}
    return {"guild_id": str(guild_id)} | what | {"authorizing_integration_owners": owners}


def among_friends(channel_id, what, is_group=False):
    """The same by the GM's own install, in a direct message that the bot is no part of."""
    channel = {"id": str(channel_id), "type": 3 if is_group else 1, "recipients": [user(8)]}
    return user_installed(direct(channel_id, what)) | {"context": 2, "channel": channel}


def most_follow_ups(payload):
    """Discord limits them only for an interaction that comes by a user's install alone."""
    return math.inf if GUILD_INSTALL in payload["authorizing_integration_owners"] else 5


def is_supported(commands, application):
    """Do the commands name only installs that are on? That others fail a sync is assumed."""
    named = {str(kind) for each in commands for kind in each.get("integration_types") or ()}
    return named <= application["integration_types_config"].keys()


def submit(form, source, typed):
    boxes = [{"type": 4, "custom_id": key, "value": value} for key, value in typed.items()]
    rows = [{"type": 18, "component": box} for box in boxes]
    data = {"custom_id": form["custom_id"], "components": rows}
    return {"type": 5, "message": source, "data": data}


def autocomplete(name, option, typed):
    what = command(name, {option: typed}) | {"type": 4}
    _last_option(what)["focused"] = True
    return what


def upload(name, url, size):
    what = command(name, {"file": "1"})
    _last_option(what)["type"] = 11
    file = {"id": "1", "filename": "file.txt", "size": size, "url": url, "proxy_url": url}
    what["data"]["resolved"] = {"attachments": {"1": file}}
    return what


def _last_option(what):
    option = what["data"]
    while "options" in option:
        option = option["options"][-1]
    return option
