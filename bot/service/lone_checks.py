"""A check where there is no party. It reads a saved character, and nothing is stored."""

from bot.engine.actions.checks import roll_check
from bot.engine.checks import BLIND
from bot.engine.ruleset import RuleSet
from bot.errors import UnknownName
from bot.notation.checks import PlainChance, read_check
from bot.notation.dice import Dice
from bot.notation.sheet import Sheet
from bot.notation.stats import Stats
from bot.notation.text import listed
from bot.service.library import Sheets, find_sheet
from bot.service.requests.checks import ROLLED_OPENLY
from bot.service.write.report import Report


def lone_check(
    typed: str, who: str | None, bonus: int, sheets: Sheets, rules: RuleSet, dice: Dice
) -> Report:
    what = read_check(typed)
    if isinstance(what, PlainChance) and not who:
        event = roll_check(what, "", Stats(), bonus, dice)
    else:
        sheet = sheet_meant(sheets, who)
        event = roll_check(what, sheet.name, sheet.stats, bonus, dice)
    return Report("Check", [event], rules, remarks=(ROLLED_OPENLY,) if what in BLIND else ())


def sheet_meant(sheets: Sheets, who: str | None) -> Sheet:
    """Returns the sheet that is named, or else the user's only one."""
    if not sheets:
        raise UnknownName(
            "That check needs a sheet, and there is no party here. Make a character with "
            "/character roll or /character save, or give a chance such as 2-in-6."
        )
    if who:
        return find_sheet(sheets, who, "character")
    first, *others = sheets.values()
    if others:
        names = listed(each.name for each in (first, *others[:9]))
        raise UnknownName(f"You have several characters. Give one as who: {names}.")
    return first
