"""A forecast from two bestiary files, for preparing an adventure."""

from collections.abc import Callable
from pathlib import Path

from bot.engine.commands import Recruit, Start
from bot.engine.state import MONSTERS, PARTY, Fight
from bot.engine.step import execute
from bot.errors import Refusal, Unreadable
from bot.notation.bestiary import read_file
from bot.notation.dice import Dice
from bot.notation.meeting import counted
from bot.rules import Options, rules_for
from bot.rules.forecast import Forecast, forecast


def forecast_files(
    party: Path,
    monsters: Path,
    system: str,
    dice: Dice,
    runs: int,
    on_run: Callable[[], object],
    encoding: str | None = None,
) -> tuple[Forecast, list[str]]:
    """Counts and hit points that the files leave to the dice are rolled afresh for each run."""
    remarks: list[str] = []
    recruits = (
        *_recruits(party, PARTY, encoding, remarks),
        *_recruits(monsters, MONSTERS, encoding, remarks),
    )
    opening, rules = (
        Start(0, system, surprised="nobody", recruits=recruits),
        rules_for(Options(system)),
    )

    def setup() -> Fight:
        return execute(None, opening, rules, dice)[0]

    return forecast(setup, rules, dice, runs, on_run=on_run), remarks


def _recruits(path: Path, side: str, encoding: str | None, remarks: list[str]) -> list[Recruit]:
    """A row that was refused stops it, since a forecast without that fighter would mislead."""
    try:
        bestiary = read_file(path.read_bytes(), encoding)
    except Refusal as refusal:
        raise Unreadable(f"{path}: {refusal}") from None
    if bestiary.refused:
        raise Unreadable("\n".join(f"{path}: {reason}" for reason in bestiary.refused))
    remarks += [f"{path}: {remark}" for remark in bestiary.remarks]
    recruits = []
    for sheet in bestiary.sheets:
        name, count = counted(sheet.name)
        recruits.append(Recruit(name, sheet.stats, side, count=count))
    return recruits
