"""The lines that tell of a stunt and its ruling, and the button that rules on one."""

from collections.abc import Sequence
from typing import assert_never

from discord import ButtonStyle

from bot.engine import events
from bot.notation.text import listed
from bot.service.access import Stamp
from bot.service.views.stunts import StuntView
from bot.ui import control_ids as ids
from bot.ui.components import Item, button
from bot.ui.markup import dotted, names, text

MOST_SHOWN = 5  # On the tracker and in GM view. The rest come up as these are ruled on.


def stunt_line(event: events.StuntEvent) -> str:
    """Returns the words for an event of this feature."""
    words = f"“{text(event.words)}”"
    match event:
        case events.Tried():
            verb = "try" if event.names[1:] else "tries"
            who = f"**{names(event.names)}** {verb}: " if event.names else ""
            return dotted(f"🎭 {who}{words}", event.targets and f"target: {names(event.targets)}")
        case events.Ruled():
            sign, verdict = ("✅", "works") if event.works else ("❌", "fails")
            on = f" on {names(event.targets)}" if event.targets else ""
            return f"{sign} **{names(event.names)}**'s stunt **{verdict}**{on}: {words}"
        case _:
            assert_never(event)


def waiting_lines(stunts: Sequence[StuntView]) -> list[str]:
    """Returns the tracker's lines for the stunts that wait for the GM."""
    lines = [
        f"🎭 **{names(stunt.names)}**'s stunt waits for the GM: “{text(stunt.words)}”"
        for stunt in stunts[:MOST_SHOWN]
    ]
    if others := stunts[MOST_SHOWN:]:
        lines.append(f"🎭 And {len(others)} more.")
    return lines


def ruling_buttons(stunts: Sequence[StuntView], fight: int) -> list[Item]:
    """Returns Rule on it for each stunt. Where there are several, each says whose it is."""
    return [
        button(
            f"Rule on it: {listed(stunt.names)}" if stunts[1:] else "Rule on it",
            ids.RuleOn(stunt.id),
            Stamp(fight, None),
            ButtonStyle.primary,
        )
        for stunt in stunts
    ]
