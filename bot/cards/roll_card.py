"""The card that answers a command."""

import discord

from bot.cards.markup import dotted, round_name, text
from bot.cards.pages import Color, pages
from bot.cards.story import party_name, story
from bot.cards.totals import is_battle, totals
from bot.engine.events import AnyEvent, Attacked
from bot.service.write.report import Report


def public_card(report: Report) -> list[discord.Embed]:
    remarks = () if report.discreet else report.remarks
    return _card(report, report.public, remarks, private=False)


def private_card(report: Report) -> list[discord.Embed]:
    remarks = report.remarks if report.discreet else ()
    return _card(report, report.private, remarks, private=True)


def _card(
    report: Report, happened: list[AnyEvent], remarks: tuple[str, ...], private: bool
) -> list[discord.Embed]:
    if not happened:
        return []
    has_blows = any(isinstance(event, Attacked) for event in happened)
    when = happened[0].round
    in_free_round = has_blows and report.fight
    title = dotted(
        report.action, (when or in_free_round) and round_name(when), private and "GM only"
    )
    color = Color.PRIVATE if private else Color.BLOWS if has_blows else Color.NEWS
    tell = totals if report.version and is_battle(happened) else story
    lines = [*tell(happened, report.rules), *(text(remark) for remark in remarks if remark)]
    if report.which_party:
        lines.append(party_name(report.which_party))
    has_legend = has_blows and report.has_legend
    return pages(title, lines, color, report.rules.words.legend if has_legend else "")
