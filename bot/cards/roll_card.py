"""The card that answers a command."""

import discord

from bot.cards.markup import dotted, round_name, text
from bot.cards.pages import Color, pages
from bot.cards.story import story
from bot.engine.events import AnyEvent, Attacked
from bot.service.outcome import Outcome


def public_card(outcome: Outcome) -> list[discord.Embed]:
    remarks = () if outcome.discreet else outcome.remarks
    return _card(outcome, outcome.public, remarks, private=False)


def private_card(outcome: Outcome) -> list[discord.Embed]:
    remarks = outcome.remarks if outcome.discreet else ()
    return _card(outcome, outcome.private, remarks, private=True)


def _card(
    outcome: Outcome, happened: list[AnyEvent], remarks: tuple[str, ...], private: bool
) -> list[discord.Embed]:
    if not happened:
        return []
    has_blows = any(isinstance(event, Attacked) for event in happened)
    when = happened[0].round
    in_free_round = has_blows and outcome.fight
    title = dotted(
        outcome.action, (when or in_free_round) and round_name(when), private and "GM only"
    )
    color = Color.PRIVATE if private else Color.BLOWS if has_blows else Color.NEWS
    lines = [*story(happened), *(text(remark) for remark in remarks if remark)]
    return pages(title, lines, color, outcome.legend if has_blows else "")
