"""The buttons of checks: Check…, and Result under a blind one."""

from bot.engine.events import is_blind
from bot.service.access import Stamp
from bot.service.write.report import Report
from bot.ui import control_ids as ids
from bot.ui.components import Item, button


def checks_button(party_number: int) -> Item:
    return button("Check…", ids.Checks(party_number))


def result_buttons(report: Report) -> list[Item]:
    """Returns the Result button, if the report has a blind roll.

    The id says only where the roll is stored, since anyone can read an id.
    """
    if not any(map(is_blind, report.public)):
        return []
    version = report.version if report.fight else report.camp_version
    return [button("Result", ids.BlindResult(report.party, version), Stamp(report.fight, None))]
