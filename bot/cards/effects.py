"""The lines that tell of saves, spells and powers."""

from bot.cards import markup
from bot.cards.markup import bold, dotted, faces, names, text
from bot.engine import events
from bot.notation.text import signed

_TURNINGS = {"T": "turned", "D": "destroyed", "": "unmoved"}


def saved(event: events.Saved) -> str:
    """Six-siders have their modifiers in the target, so that is worked in brackets."""
    if event.on_d20:
        roll = markup.working(event.dice, event.modifiers) if event.modifiers else faces(event.dice)
        roll += f" v {event.target}"
    else:
        listed = f"{event.d20_target} on d20 {markup.modifiers(event.modifiers)}".rstrip()
        roll = f"{markup.working(event.dice, ())} v {event.target} ({listed})"
    sign, result = ("🍀", "saves") if event.saved else ("☠️", "fails")
    return f"{sign} {bold(event.who)} v {event.vs} {roll}, {result}"


def outcome(event: events.HpChanged | events.Drained | events.Felled) -> str:
    """Without the name, since it may follow a save."""
    if isinstance(event, events.Felled):
        return f"**{event.health.word}**"
    if isinstance(event, events.Drained) and event.is_last:
        return "is drained of **the last level**"
    if isinstance(event, events.Drained):
        levels = "a level" if event.levels == 1 else f"{event.levels} levels"
        return dotted(f"loses **{levels}**", markup.health(event.health))
    change = f"**{signed(event.change)}** hp" if event.change else event.resisted or "no change"
    change = "hit points set" if event.change is None else change
    why = ", ".join(filter(None, ("half" * event.half, event.resisted if event.change else "")))
    return dotted(
        f"{event.cause} {change}".lstrip() + f" ({why})" * bool(why),
        markup.health(event.health),
        event.spoils and "the spell is spoiled",
    )


def spell_name(name: str | None) -> str:
    return f"*{text(name)}*" if name else "a spell"


def at(targets: tuple[str, ...]) -> str:
    return f" on {names(targets)}" if targets else ""


def resolved(event: events.SpellResolved) -> str:
    verb, why = ("lost", ": spoiled") if event.spoiled else ("cast", "")
    left = "It had none left." if event.had_none else event.left and f"Left: {text(event.left)}"
    spell = spell_name(event.spell) + at(event.targets)
    return f"✨ {bold(event.caster)} {verb} {spell}{why}. {left}".rstrip()


def waits(event: events.SpellWaits) -> str:
    if event.doubted:
        return f"❓ The GM says whether **{names(event.doubted)}** counts as a person."
    return f"🎯 {bold(event.caster)} picks the targets."


def turned(event: events.Turned) -> str:
    roll = f" {markup.working(event.dice, ())}" if event.dice else ""
    needs = (f"{text(kind)} {_TURNINGS.get(need, f'needs {need}')}" for kind, need in event.needs)
    return f"✝️ {bold(event.cleric)} turns{roll}: {', '.join(needs)}"
