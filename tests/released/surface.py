"""What users and scripts can reach. `python -m tests.released.surface NAME` records a release's."""

import asyncio
import inspect
import json
import re
import sys
import tempfile
from importlib import import_module
from pathlib import Path

import simcord
import typer
from discord import app_commands

from bot import limits
from bot.app import create_bot
from bot.cli import app
from bot.config import Settings
from bot.rules import OPTIONS

FOLDER = Path(__file__).parent
MANUAL = FOLDER.parents[1] / "docs" / "python.md"


def promised():
    """Each function and class that the manual lists, by its full name."""
    for modules, names in re.findall(r"^\| (`.+?) \| (.+) \|$", MANUAL.read_text("utf-8"), re.M):
        for path in re.findall(r"`(.+?)`", modules):
            module = import_module(path)
            classes = inspect.getmembers(module, inspect.isclass)
            every = [name for name, each in classes if each.__module__ == path]
            for name in re.findall(r"`(.+?)`", names) or every:
                if hasattr(module, name) and callable(getattr(module, name)):
                    yield f"{path}.{name}", getattr(module, name)


def arguments(thing):
    """In order, with `=` after each that may be left out."""
    if isinstance(thing, type) and issubclass(thing, Exception | Settings):
        return []
    parameters = inspect.signature(thing).parameters.values()
    return [
        "*" * (each.kind == each.KEYWORD_ONLY) + each.name + "=" * (each.default is not each.empty)
        for each in parameters
    ]


def python():
    return {name: arguments(thing) for name, thing in promised()}


def commands(bot):
    return {
        command.qualified_name: {
            each.name: {
                "type": each.type.name,
                "required": each.required,
                "choices": [choice.value for choice in each.choices],
            }
            for each in command.parameters
        }
        for command in bot.tree.walk_commands()
        if isinstance(command, app_commands.Command)
    }


def surface(bot):
    stated = vars(limits).items()
    return {
        "commands": commands(bot),
        "options": {each.name: list(each.values) for each in OPTIONS},
        "flags": {
            name: [flag for each in command.params for flag in (*each.opts, *each.secondary_opts)]
            for name, command in typer.main.get_command(app).commands.items()
        },
        "settings": {name: repr(each.default) for name, each in Settings.model_fields.items()},
        "limits": {name: each.most for name, each in stated if isinstance(each, limits.Limit)},
        "python": python(),
    }


async def record(name):
    with tempfile.TemporaryDirectory() as folder:
        bot = create_bot(Settings(database_url=f"sqlite:///{folder}/boxcars.db", shard_count=1))
        async with simcord.run(bot):
            seen = surface(bot)
        await bot.services.database.close()
    seen["controls"] = sorted(import_module("bot.cogs.clicks").ACTIONS)
    (FOLDER / f"{name}.json").write_text(json.dumps(seen, indent=1) + "\n")


if __name__ == "__main__":
    asyncio.run(record(sys.argv[1]))
