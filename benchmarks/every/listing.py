"""Everything that the bot answers, and the case that times each."""

from collections.abc import Iterator, Sequence

from discord import app_commands

from benchmarks.every.steps import Case, Command, Suggest
from bot.app import command_cogs
from bot.cogs import clicks


def _commands() -> Iterator[app_commands.Command]:
    for cog in command_cogs():
        for top in cog.get_app_commands() or [cog.app_command]:
            below = top.walk_commands() if isinstance(top, app_commands.Group) else [top]
            yield from (each for each in below if isinstance(each, app_commands.Command))


def with_autocompletes(cases: Sequence[Case]) -> list[Case]:
    """Adds a case for each autocomplete that has none, from the first case of its command.

    Nothing is typed yet, so that everything matches, and the other options are filled in.
    """
    written, added = {case.timed.name for case in cases}, []
    typed = {case.timed.command: case for case in cases[::-1] if isinstance(case.timed, Command)}
    for command in _commands():
        if not (case := typed.get(command.qualified_name)):
            continue
        for option in (each.display_name for each in command.parameters if each.autocomplete):
            filled = {key: value for key, value in case.timed.options.items() if key != option}
            step = Suggest(command.qualified_name, option, filled, by=case.timed.by)
            if step.name not in written:
                added.append(Case(case.scene, *case.before, step))
    return [*cases, *added]


def missing(cases: Sequence[Case]) -> list[str]:
    """Returns the commands, controls and forms that no case times."""
    names = [f"/{command.qualified_name}" for command in _commands()]
    names += [f"{action} control" for action in clicks.ACTIONS]
    names += [f"{form} form" for form in clicks.FORMS]
    timed = {case.timed.name for case in cases}
    return [name for name in names if name not in timed]
