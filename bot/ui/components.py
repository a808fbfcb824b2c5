"""Buttons and menus. They hold ids only, so they work after a restart."""

from collections.abc import Container, Sequence
from typing import TypeVar

from discord import ButtonStyle, Message, SelectOption, ui

from bot.service.access import Stamp
from bot.ui import control_ids as ids
from bot.ui.markup import clipped

T = TypeVar("T")
NO_FIGHT = Stamp(0, None)  # This stamps a control that belongs to no fight.
ROWS_A_MESSAGE = 5  # A menu takes a whole row.
BUTTONS_A_MESSAGE = 25
MENU_SIZE = 25
Item = ui.Button[ui.View] | ui.Select[ui.View]


def button(
    label: str,
    control: ids.Control,
    at: Stamp = NO_FIGHT,
    style: ButtonStyle = ButtonStyle.secondary,
    row: int | None = None,
) -> ui.Button[ui.View]:
    return ui.Button(
        label=clipped(label, 80), custom_id=ids.encode(control, at), style=style, row=row
    )


def menu(
    prompt: str, control: ids.Control, at: Stamp, options: Sequence[SelectOption]
) -> ui.Select[ui.View]:
    identity = ids.encode(control, at)
    return ui.Select(placeholder=clipped(prompt, 150), custom_id=identity, options=list(options))


def buttons_beside(menus: Sequence[Item]) -> int:
    """Returns how many buttons fit on a message that has these menus."""
    return (ROWS_A_MESSAGE - len(menus)) * BUTTONS_A_MESSAGE // ROWS_A_MESSAGE


def as_view(items: Sequence[Item]) -> ui.View:
    """Returns the controls as a view that is already stopped.

    It is stopped before it is sent, because a live view that times out takes every button down with
    it.
    """
    view = ui.View(timeout=None)
    for item in items:
        view.add_item(item)
    view.stop()
    return view


def with_disabled(card: Message, used: Container[str]) -> ui.View:
    """Returns a card's controls as they stand, with those whose ids are in `used` greyed out."""
    view = ui.View.from_message(card, timeout=None)
    for item in view.children:
        if isinstance(item, ui.Button | ui.Select) and item.custom_id in used:
            item.disabled = True
    view.stop()
    return view


def menus(prompt: str, control: ids.Control, at: Stamp, options: list[SelectOption]) -> list[Item]:
    """Returns as many menus as it takes to hold the options."""
    parts = chunks(options, MENU_SIZE)
    items: list[Item] = []
    for place, part in enumerate(parts):
        words = prompt if len(parts) == 1 else f"{part[0].label} to {part[-1].label}"
        select = menu(words, control, at, part)
        select.custom_id += f".{place}"  # Discord refuses a message with two ids alike.
        items.append(select)
    return items


def chunks(items: Sequence[T], size: int) -> list[Sequence[T]]:
    return [items[start : start + size] for start in range(0, len(items), size)]
