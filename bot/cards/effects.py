"""The lines that tell of saves, conditions, spells and powers."""

from bot.engine import events
from bot.notation.text import signed
from bot.ui import markup
from bot.ui.markup import bold, dotted


def morale(event: events.MoraleChecked) -> str:
    sign, result = ("🏳️", "**breaks**") if event.broke else ("🚩", "holds")
    news = f"{sign} {bold(event.kind)} morale {result}"
    if not event.dice or event.morale is None:
        return news
    roll = f"{markup.working(event.dice, ())} v {event.morale}"
    if event.modifier:
        roll += f" {signed(event.modifier)}"
    if event.broke != (sum(event.dice) > event.morale + event.modifier):
        roll += f", but morale {event.morale} never {'holds' if event.broke else 'breaks'}"
    return dotted(news, roll)
