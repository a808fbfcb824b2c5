"""The card that answers a command."""

import discord

from bot.cards.story import story
from bot.cards.totals import foot, is_battle, totals
from bot.engine import events
from bot.engine.events import AnyEvent
from bot.notation.text import round_name
from bot.service.write.report import Report
from bot.ui.markup import dotted, mention, party_name, text
from bot.ui.pages import Color, pages


def public_card(report: Report) -> list[discord.Embed]:
    remarks = () if report.discreet else report.remarks
    return _card(report, report.public, remarks, private=False)


def private_card(report: Report) -> list[discord.Embed]:
    remarks = report.remarks if report.discreet else ()
    return _card(report, report.private, remarks, private=True)


def caption(report: Report, happened: list[AnyEvent]) -> str:
    """Returns mentions of the users that a card is about, for the content above it."""
    lines = []
    for event in happened:
        if isinstance(event, events.HandedOver):
            lines.append(f"The GM is now {mention(event.gm)}.")
        elif isinstance(event, events.Edited) and event.player:
            lines.append(f"Now run by {mention(event.player)}.")
    if report.which_party:
        lines.append(party_name(report.which_party))
    return "\n".join(dict.fromkeys(lines))  # A whole group may go to one player.


def _card(
    report: Report, happened: list[AnyEvent], remarks: tuple[str, ...], private: bool
) -> list[discord.Embed]:
    if not happened:
        return []
    is_summed = report.version and is_battle(happened)
    told = happened
    if report.is_decided:
        told = [
            event for event in happened if not (isinstance(event, events.StepOpened) and event.side)
        ]
    lines = (totals if is_summed else story)(told, report.rules)
    if told != happened:
        lines.append("🏁 The fight is decided.")
    lines += [text(remark) for remark in remarks if remark]
    if not is_summed:
        lines += foot(happened)
    has_blows = any(isinstance(event, events.Attacked) for event in happened)
    color = Color.BLOWS if has_blows else Color.NEWS
    title = dotted(_title(report, happened), private and "GM only")
    legend = report.rules.words.legend if has_blows and report.has_legend else ""
    return pages(title, lines, Color.PRIVATE if private else color, legend)


def _title(report: Report, happened: list[AnyEvent]) -> str:
    """Returns a title that says what the card begins with, and in which round that happened."""
    first, action = happened[0], report.action
    this_round = [each for each in happened if each.round == first.round]
    has_blows = any(isinstance(each, events.Attacked) for each in this_round)
    is_in_a_step = any(isinstance(each, events.StepOpened) for each in this_round)
    if isinstance(first, events.RoundOpened):
        action = "Initiative"
    elif action == "Next" and has_blows:  # `Next · round 1` would read as the next round.
        action = "Blows"
    elif action == "Next" and any(isinstance(each, events.SpellResolved) for each in this_round):
        action = "Spells"
    elif action == "Next":
        return round_name(first.round).capitalize()
    has_round = first.round or (report.fight and (has_blows or is_in_a_step))
    return dotted(action, has_round and round_name(first.round))
