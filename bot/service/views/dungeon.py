"""Checks that change nothing: a blind one's result for the GM, and one made with no party."""

from typing import NamedTuple

from bot.engine.dungeon.checks import BLIND, roll_check
from bot.engine.events import AnyEvent, Undone, is_blind
from bot.engine.ruleset import RuleSet
from bot.errors import NotAllowed, UnknownName
from bot.notation.checks import PlainChance, read_check
from bot.notation.dice import Dice
from bot.notation.sheet import Sheet
from bot.notation.stats import Stats
from bot.notation.text import listed
from bot.service.caller import Caller
from bot.service.lanes import in_lane
from bot.service.library import Sheets, find_sheet
from bot.service.requests.dungeon import ROLLED_OPENLY
from bot.service.write.channels import Channels
from bot.service.write.report import Report
from bot.storage.history import History, Page

_GONE = "That roll is no longer stored."


class Results(NamedTuple):
    events: list[AnyEvent]
    is_undone: bool


async def read_results(
    channels: Channels, caller: Caller, party: int, fight: int, version: int
) -> Results:
    """Returns the results of one command's blind rolls, and whether it has been undone.

    `version` is the fight's, or the party's if `fight` is 0. Only its present GMs may look.
    """
    camp = await channels.parties.head(caller.family_id, party)
    if camp is None:
        raise UnknownName(_GONE)
    if not camp.fight.is_run_by(caller.user_id):
        raise NotAllowed("Only the GM can see the result of a blind roll.")
    history: History = channels.history if fight else channels.parties.history
    where = (caller.channel_id, fight) if fight else (caller.family_id, party)
    head = await history.last_of(*where)
    found: list[AnyEvent] = []
    is_undone = False
    async for page in history.pages_back(*where, head.version if head else 0, version - 1):
        seen = await in_lane("logs", _results_in, page, version)
        found += seen.events
        is_undone |= seen.is_undone
    if not found:
        raise UnknownName(_GONE)
    return Results(found, is_undone)


def _results_in(page: Page, version: int) -> Results:
    found: list[AnyEvent] = []
    is_undone = False
    for place, happened in page.decoded():
        if place == version:
            found += filter(is_blind, happened)
        is_undone |= any(
            isinstance(event, Undone) and event.version == version for event in happened
        )
    return Results(found, is_undone)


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
