"""The `boxcars` command."""

import asyncio
import random
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib.metadata import version
from pathlib import Path
from typing import Annotated

import typer

from bot.cogs.combat.odds import forecast_lines
from bot.config import read_settings
from bot.errors import CannotStart, Refusal
from bot.notation.dice import Dice
from bot.rules import Options, System, find_option
from bot.run import run_bot
from bot.service.forecasts.files import forecast_files
from bot.storage.backup import back_up
from bot.storage.transfer import copy_database
from bot.ui.terminal import show

app = typer.Typer(
    help="A Discord dice-and-combat bot for old-school D&D.",
    no_args_is_help=True,
    add_completion=False,
    # Pretty exceptions print local variables, and one of those is the token.
    pretty_exceptions_enable=False,
)
SystemOption = Annotated[System, typer.Option(help="The combat system.")]
Bestiary = Annotated[Path, typer.Argument(exists=True, dir_okay=False, help="A bestiary file.")]


def _show_version(is_asked: bool) -> None:
    if is_asked:
        typer.echo(f"boxcars {version('boxcars')}")
        raise typer.Exit


@app.callback()
def common_flags(
    _: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version and exit.")
    ] = False,
) -> None:
    pass


@app.command()
def run(
    stay: Annotated[
        bool, typer.Option(help="On a bad token, wait to be stopped, so that nothing restarts it.")
    ] = False,
) -> None:
    """Connect to Discord, with the token in .env."""
    run_bot(stay)


@app.command()
def doctor() -> None:
    """Check the token, database, commands and permissions, and print the links to install it."""
    from bot.doctor import examine

    with _explained():
        is_well = asyncio.run(examine(read_settings(), typer.echo))
    raise typer.Exit(0 if is_well else 1)


@app.command()
def demo(
    serve: Annotated[bool, typer.Option(help="Go on in the browser after the opening.")] = True,
    system: SystemOption = "2d6",
    port: Annotated[
        int | None, typer.Option(min=1, max=65535, help="Any free one by default.")
    ] = None,
) -> None:
    """Play at a practice table. It needs no token or network."""
    # This is imported late, to keep SimCord out of the real bot's memory.
    from bot.demo import run_demo

    with _explained(), suppress(KeyboardInterrupt):
        asyncio.run(run_demo(system, serve, port))


@app.command()
def forecast(
    party: Bestiary,
    monsters: Bestiary,
    runs: Annotated[int, typer.Option(min=1, help="How many times to fight it.")] = 2_000,
    seed: Annotated[int | None, typer.Option(help="For the same result each time.")] = None,
    system: SystemOption = "2d6",
    encoding: Annotated[
        str | None, typer.Option(help="Such as cp1251, for files that are not UTF-8 or Western.")
    ] = None,
    option: Annotated[
        list[str] | None, typer.Option(help="A table option, such as crits=simpler. Repeatable.")
    ] = None,
) -> None:
    """Play a fight many times. A line such as "6 Goblins: HD 1-1, AC 6" gives copies."""
    is_piped = not sys.stderr.isatty()
    bar = typer.progressbar(length=runs, label="Fighting", file=sys.stderr, hidden=is_piped)
    with _explained(), bar:
        options = Options(system)
        for name, _, value in (each.partition("=") for each in option or ()):
            options = options.with_value(find_option(name), value)
        dice = Dice(random.Random(seed))
        result, remarks = forecast_files(
            party, monsters, options, dice, runs, lambda: bar.update(1), encoding
        )
    for remark in remarks:
        typer.echo(remark, err=True)
    show("\n".join(forecast_lines(result)))


@app.command()
def backup(file: Annotated[Path, typer.Argument(help="The copy to make.")]) -> None:
    """Copy the SQLite database, even while the bot is running."""
    with _explained():
        back_up(read_settings().database_url, file)
    typer.echo(f"Copied to {file}")


@app.command()
def copy(
    url: Annotated[str, typer.Argument(help="An empty SQLite or PostgreSQL database.")],
) -> None:
    """Copy the whole database to another, and verify it. Stop the bot first."""
    with _explained():
        counts = asyncio.run(copy_database(read_settings().database_url, url))
    for table, count in counts.items():
        typer.echo(f"{count:>11,} {table}")
    typer.echo("Copied and verified. Set DATABASE_URL to the new database, and start the bot.")


@contextmanager
def _explained() -> Iterator[None]:
    """Exits with the message, and no traceback, on a problem that the user can mend."""
    try:
        yield
    except (CannotStart, Refusal) as error:
        typer.echo(error, err=True)
        raise typer.Exit(1) from None
