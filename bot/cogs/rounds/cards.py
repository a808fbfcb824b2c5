"""The lines that tell of initiative, steps, held orders and morale."""

from typing import assert_never

from bot.engine import events
from bot.engine.state import Place
from bot.notation.text import round_name, signed
from bot.ui import markup
from bot.ui.markup import bold, dotted, faces, names, text


def rounds_line(event: events.RoundEvent) -> str:
    """Returns the words for an event of this feature."""
    match event:
        case events.RoundOpened():
            order = ", then ".join(map(_place, event.order)) or "nobody is left"
            return f"🎲 **{round_name(event.round).capitalize()}**: {order}"
        case events.StepOpened():
            return _step_opened(event)
        case events.MoraleChecked():
            return morale(event)
        case events.OrderHeld(is_slow=True):
            will = f"**{names(event.names)}** will {text(event.order)}"
            return f"⏳ {will} as the round closes, since {text(event.why)}."
        case events.OrderHeld():
            why = f" ({text(event.why)})" if event.why else ""
            return f"⏳ **{names(event.names)}**, order held: {text(event.order)}{why}"
        case events.Withdrawn():
            why = ": the new order replaces that" if event.replaced else ""
            return f"{bold(event.name)} will not {text(event.order)}{why}."
        case events.Lapsed():
            return f"⚠️ {text(event.reason)}"
        case events.Passed():
            return f"**{names(event.names) or 'The GM'}**: done"
        case events.Wielded():
            return f"{bold(event.name)} takes up the {text(event.weapon)}."
        case _:
            assert_never(event)


def _step_opened(event: events.StepOpened) -> str:
    if event.side:
        return f"▶️ {bold(event.name or event.side)} to act"
    if event.declaring:
        return "▶️ **Declare spells**"
    if event.casters:
        return f"▶️ **Spells**, in order: {text(', '.join(event.casters))}"
    return "Nobody can act."


def _place(place: Place) -> str:
    rerolls = f" (tie, then {faces(place.rolls[1:])})" if len(place.rolls) > 1 else ""
    bonus = markup.unbroken(f" {signed(place.bonus)}") if place.bonus else ""
    return f"{text(place.called)} {faces(place.rolls[:1])}{bonus}{rerolls}".strip()


def morale(event: events.MoraleChecked) -> str:
    sign, result = ("🏳️", "**breaks**") if event.broke else ("🚩", "holds")
    news = f"{sign} {bold(event.kind)} morale {result}"
    if event.morale is None:
        return news
    never = f"morale {event.morale} never {'holds' if event.broke else 'breaks'}"
    if not event.dice:
        return dotted(news, never)
    score = f"{event.morale} {signed(event.modifier)}" if event.modifier else event.morale
    roll = markup.against(markup.working(event.dice, ()), f"v {score}")
    if event.broke != (sum(event.dice) > event.morale + event.modifier):
        roll += f", but {never}"
    return dotted(news, roll)
