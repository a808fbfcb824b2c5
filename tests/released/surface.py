"""What users and scripts can reach. `python -m tests.released.surface NAME` records a release's."""

import asyncio
import inspect
import json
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
from bot.engine.options import OPTIONS

FOLDER = Path(__file__).parent
EVERY_CLASS = ()
PYTHON = {
    "bot.app": ("create_bot", "serve"),
    "bot.config": ("Settings",),
    "bot.demo": ("practice_table", "run_demo"),
    "bot.errors": EVERY_CLASS,
    "bot.limits": EVERY_CLASS,
    "bot.notation.statline": ("read_stats",),
    "bot.notation.tidy": ("stat_line",),
    "bot.notation.stats": EVERY_CLASS,
    "bot.notation.expression": ("read_dice",),
    "bot.notation.dice": ("Dice",),
    "bot.notation.bestiary": ("read_file", "read_bestiary", "write_bestiary", "built_in"),
    "bot.engine.step": ("step",),
    "bot.engine.state": EVERY_CLASS,
    "bot.engine.commands": EVERY_CLASS,
    "bot.engine.events": EVERY_CLASS,
    "bot.engine.options": ("Options", "Option", "SharedOptions"),
    "bot.rules": ("rules_for",),
    "bot.rules.odds": ("odds",),
    "bot.rules.forecast": ("forecast",),
}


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
    found = {}
    for path, names in PYTHON.items():
        module = import_module(path)
        classes = inspect.getmembers(module, inspect.isclass)
        for name in names or [name for name, each in classes if each.__module__.startswith(path)]:
            found[f"{path}.{name}"] = arguments(getattr(module, name))
    return found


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
    seen["controls"] = sorted(import_module("bot.controls.clicks").ACTIONS)
    (FOLDER / f"{name}.json").write_text(json.dumps(seen, indent=1) + "\n")


if __name__ == "__main__":
    asyncio.run(record(sys.argv[1]))
