"""The lines that tell of spells and powers, and the menus that aim them."""

from typing import assert_never

from discord import ButtonStyle, SelectOption, ui

from bot.engine import events
from bot.notation.text import listed
from bot.service.access import Stamp
from bot.service.views.magic import AimOffer, Choice, PowerOffer
from bot.ui import control_ids as ids
from bot.ui import markup
from bot.ui.components import MENU_SIZE, Item, button, menu
from bot.ui.markup import bold, clipped, dotted, names, text

_TURNINGS = {"T": "turned", "D": "destroyed", "": "unmoved"}
_POWER_SIGNS = {
    "fire": "🔥",
    "cold": "❄️",
    "lightning": "⚡",
    "acid": "🧪",
    "gas": "☁️",
    "steam": "♨️",
}

NO_TARGET = "none"
NO_TARGET_CHOICE = Choice("No target: the GM applies it", NO_TARGET)
_POWERS_SHOWN = 20  # A fifth row is left for another control.


def magic_line(event: events.MagicEvent) -> str:
    """Returns the words for an event of this feature."""
    match event:
        case events.SpellDeclared():
            spell = spell_name(event.spell) + at(event.targets)
            return f"✨ {bold(event.caster)} begins casting {spell}."
        case events.SpellResolved():
            return resolved(event)
        case events.SpellWaits():
            return waits(event)
        case events.PowerUsed():
            return power_used(event)
        case events.Turned():
            return turned(event)
        case _:
            assert_never(event)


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


def uses_left(powers: dict[str, int]) -> list[str]:
    return [f"{text(name)}: {left} left" for name, left in powers.items()]


def aim_controls(offer: AimOffer, at: Stamp, party: int = 0) -> list[Item]:
    """Returns a menu of targets for a spell, or buttons for the GM to say if they are persons."""
    if offer.doubted:
        return [
            button(
                f"{listed(offer.doubted)}: a person", ids.Person(offer.caster, party, "yes"), at
            ),
            button("Not a person", ids.Person(offer.caster, party, "no"), at),
        ]
    prompt, choices = f"{offer.name} casts {offer.spell} on…", offer.choices
    if party:  # Only the party needs this entry: in a fight, Next lets a spell go with no target.
        choices = [*choices[: MENU_SIZE - 1], NO_TARGET_CHOICE]
    return [targets_menu(prompt, ids.Aim(offer.caster, party), at, choices, offer.takes_one)]


def targets_menu(
    prompt: str, control: ids.Control, at: Stamp, choices: list[Choice], takes_one: bool = False
) -> ui.Select[ui.View]:
    options = [
        SelectOption(label=clipped(label, 100), value=value) for label, value in choices[:MENU_SIZE]
    ]
    select = menu(prompt, control, at, options)
    select.max_values = 1 if takes_one else len(options)
    return select


def power_buttons(offers: list[PowerOffer], at: Stamp) -> list[Item]:
    return [
        button(
            f"{offer.power.capitalize()}: {offer.name}",
            ids.Power(offer.user, ids.key_of(offer.power)),
            at,
            ButtonStyle.danger,
        )
        for offer in offers[:_POWERS_SHOWN]
    ]
