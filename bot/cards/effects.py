"""The lines that tell of saves, conditions, spells and powers."""

from bot.engine import events
from bot.notation.text import signed
from bot.ui import markup
from bot.ui.markup import bold, dotted, names, text

_TURNINGS = {"T": "turned", "D": "destroyed", "": "unmoved"}
_POWER_SIGNS = {
    "fire": "🔥",
    "cold": "❄️",
    "lightning": "⚡",
    "acid": "🧪",
    "gas": "☁️",
    "steam": "♨️",
}


def spell_name(name: str | None) -> str:
    return f"*{text(name)}*" if name else "a spell"


def at(targets: tuple[str, ...]) -> str:
    return f" on {names(targets)}" if targets else ""


def resolved(event: events.SpellResolved) -> str:
    verb, why = ("loses", ": it is spoiled") if event.spoiled else ("casts", "")
    left = (
        "It had none left." if event.had_none else event.left and f"Spells left: {text(event.left)}"
    )
    spell = spell_name(event.spell) + at(event.targets)
    return f"✨ {bold(event.caster)} {verb} {spell}{why}. {left}".rstrip()


def waits(event: events.SpellWaits) -> str:
    if event.doubted:
        return f"❓ The GM says whether **{names(event.doubted)}** counts as a person."
    return f"🎯 {bold(event.caster)} picks the targets."


def power_used(event: events.PowerUsed) -> str:
    sign = _POWER_SIGNS.get(event.damage_type, "🌀")
    left = "" if event.left is None else f" {event.left} left today."
    return f"{sign} {bold(event.user)} uses *{text(event.power)}*{at(event.targets)}.{left}"


def turned(event: events.Turned) -> str:
    needs = (f"{text(kind)} {_TURNINGS.get(need, f'needs {need}')}" for kind, need in event.needs)
    roll = markup.working(event.dice, ())
    return dotted(f"✝️ {bold(event.cleric)} tries to turn the undead", roll, ", ".join(needs))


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
