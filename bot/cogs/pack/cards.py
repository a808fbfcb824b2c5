"""A pack's card, and the lines that tell of what goes in and out."""

from typing import assert_never

import discord

from bot.cogs.magic.cards import at
from bot.engine import events
from bot.notation.coins import coins_text
from bot.notation.item_text import amount_text, item_text, missiles_text
from bot.notation.text import plural
from bot.service.views.pack import PackView
from bot.ui import control_ids as ids
from bot.ui.components import Item, button
from bot.ui.markup import bold, dotted, text
from bot.ui.pages import Color, pages


def pack_line(event: events.PackEvent) -> str:
    """Returns the words for an event of this feature."""
    match event:
        case events.PackChanged():
            return changed(event)
        case events.ItemGiven():
            return given(event)
        case events.ItemUsed():
            return used(event)
        case events.AmmunitionSpent():
            return shot(event)
        case events.Recovered():
            news = f"🎒 {bold(event.name)} picks up {text(missiles_text(event.item, event.count))}"
            return dotted(news, _left_text(event.left, has_charges=False))
        case events.ShieldTakenUp():
            return f"🛡️ {bold(event.name)} takes up the {text(event.item)} from the pack."
        case events.Lingered():
            return f"🔥 The {text(event.item)} still burns {bold(event.name)}."
        case _:
            assert_never(event)


def pack_card(views: list[PackView]) -> list[discord.Embed]:
    lines = []
    for view in views:
        lines.append(dotted(f"🎒 {bold(view.name)}", coins_text(view.money)))
        lines += [text(item_text(item)) for item in view.pack] or ["Nothing. `/pack change` adds."]
        lines.append("")
    return pages("Pack", lines or ["Nobody is in the party yet."], Color.PRIVATE)


def pack_controls(party: int, views: list[PackView]) -> list[Item]:
    own = [each for each in views if each.is_own]
    return [
        button(
            f"Update my sheet: {view.name}" if len(own) > 1 else "Update my sheet",
            ids.UpdateSheet(party, view.member),
        )
        for view in own
    ]


def changed(event: events.PackChanged) -> str:
    """Returns a change in words, since `+1 sword` would be read as a magic one."""
    things = amount_text(
        event.item, abs(event.change) or 1, event.has_charges and bool(event.change)
    )
    verb = "gains" if event.change > 0 else "loses" if event.change else "strikes off"
    news = f"🎒 {bold(event.name)} {verb} {text(things)}"
    return dotted(news, _left_text(event.left, event.has_charges))


def given(event: events.ItemGiven) -> str:
    things = text(amount_text(event.item, event.count, event.has_charges))
    return f"🎒 {bold(event.giver)} gives {bold(event.receiver)}: {things}"


def used(event: events.ItemUsed) -> str:
    news = f"🧪 {bold(event.user)} uses *{text(event.item)}*{at(event.targets)}"
    return dotted(news, event.left is not None and _left_text(event.left, event.has_charges))


def shot(event: events.AmmunitionSpent) -> str:
    if event.had_none:
        lack = "too few" if event.spent else "no"
        return f"⚠️ {bold(event.name)} had {lack} {text(missiles_text(event.item))} left for that."
    return f"🏹 {bold(event.name)} has {text(missiles_text(event.item, event.left))} left."


def _left_text(left: int, has_charges: bool) -> str:
    if has_charges:
        return f"{plural(left, 'charge')} left"
    return f"{left:,} in the pack" if left else "none left"
