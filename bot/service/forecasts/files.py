"""A forecast from two bestiary files, for preparing an adventure."""

from collections.abc import Callable
from pathlib import Path

from msgspec.structs import replace

from bot.engine.commands import Recruit, Start
from bot.engine.state import MONSTERS, PARTY, Fight
from bot.engine.step import step
from bot.errors import Refusal, Unreadable
from bot.notation.bestiary import read_file
from bot.notation.dice import Dice
from bot.notation.expression import read_amount, roll_amount
from bot.notation.meeting import counted
from bot.notation.reader.words import singular
from bot.rules import Options, rules_for
from bot.rules.forecast import Forecast, forecast

_TRIES = 100


def forecast_files(
    party: Path,
    monsters: Path,
    options: Options,
    dice: Dice,
    runs: int,
    on_run: Callable[[], object],
    encoding: str | None = None,
) -> tuple[Forecast, list[str]]:
    """Returns a forecast of the fight between two files' sheets, and remarks on the files.

    Counts and hit points that the files leave to the dice are rolled afresh for each run.
    """
    remarks: list[str] = []
    recruits = (
        *_recruits(party, PARTY, encoding, remarks),
        *_recruits(monsters, MONSTERS, encoding, remarks),
    )
    rules = rules_for(options)

    def setup() -> Fight:
        """Opens the fight for one run.

        A count that comes to nothing leaves that kind out, and an empty side is rolled again.
        """
        for _ in range(_TRIES):
            present = [met for each in recruits if (met := _met(each, dice))]
            if len({each.side for each in present}) == 2:
                break
        opening = Start(0, options.system, surprised="nobody", recruits=tuple(present))
        fight = step(None, opening, rules, dice)[0]
        for combatant in fight.combatants.values():
            if any(recruit.count and recruit.name == combatant.name for recruit in recruits):
                combatant.name += " 1"  # Runs that have more of its kind call it this.
        return fight

    return forecast(setup, rules, dice, runs, on_run=on_run), remarks


def _met(recruit: Recruit, dice: Dice) -> Recruit | None:
    if not recruit.count:
        return recruit
    count = roll_amount(recruit.count, dice).total
    return replace(recruit, count=read_amount(str(count))) if count > 0 else None


def _recruits(path: Path, side: str, encoding: str | None, remarks: list[str]) -> list[Recruit]:
    """Reads a file's sheets as recruits for one side, and adds its remarks to `remarks`.

    One refused row refuses the file, since a forecast without that fighter would mislead.
    """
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
        recruits.append(Recruit(singular(name) if count else name, sheet.stats, side, count=count))
    return recruits
