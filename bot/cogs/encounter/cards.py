"""The lines that tell of a fight's opening, its roster and its end, and the list of rooms."""

from collections.abc import Collection, Sequence
from itertools import groupby
from typing import assert_never

import discord

from bot.engine import events
from bot.engine.state import MONSTERS, PARTY, SLAIN
from bot.notation.text import plural, signed
from bot.service.rooms import Room
from bot.ui import markup
from bot.ui.markup import bold, dotted, faces, names, text
from bot.ui.pages import Color, Listing, listing, pages

_CHOICES = {
    "flee": "🏃 The party will flee, as soon as its step comes.",
    "parley": "🗣️ The party parleys.",
    "wait": "👀 The party waits to see what they do.",
}


def encounter_line(event: events.EncounterEvent) -> str:
    """Returns the words for an event of this feature."""
    match event:
        case events.Started():
            return "\n".join(_started(event))
        case events.Ended():
            return "\n".join(_ended(event))
        case events.Joined():
            return _joined(event)
        case events.Edited():
            changes = dotted(
                event.stats and text(event.stats),
                event.side and f"now on {text(event.side)}",
                event.player and "has a new player",
            )
            return f"{bold(event.name)}: {changes or 'edited'}"
        case events.HandedOver():
            return "There is a new GM."
        case events.RoleGiven():
            return "There is a new co-GM." if event.role == "co-gm" else "There is one co-GM fewer."
        case events.ReactionRolled():
            bonus = f" {signed(event.modifier)}" if event.modifier else ""
            total = markup.number(sum(event.dice) + event.modifier)
            return f"Reaction {faces(event.dice)}{bonus} = **{total}**, {event.result}"
        case events.Undone():
            return f"↩️ The GM took back: {bold(event.change)}"
        case events.Renamed():
            return f"{text(event.old)} is now {bold(event.name)}."
        case events.Removed():
            return f"Removed: **{names(event.names)}**"
        case events.Met():
            how = f"speaks {'well' if event.bonus > 0 else 'badly'}, for {signed(event.bonus)}"
            speaker = f" {bold(event.speaker)} {how}." if event.speaker else ""
            return _CHOICES[event.choice] + speaker
        case events.StanceSet():
            return f"{bold(event.side)}: {event.stance}"
        case _:
            assert_never(event)


def _started(event: events.Started) -> list[str]:
    formula = f"{text(event.distance_formula)}:" if event.distance_formula else "dice:"
    rolled = f" ({formula} {faces(event.distance_dice)})" if event.distance_dice else ""
    rolls = zip((PARTY, MONSTERS), event.surprise_dice, strict=False)
    dice = ", ".join(f"{side} `{face}`" for side, face in rolls)
    surprised = {0: "nobody", 2: "both sides, so no free round"}.get(len(event.surprised))
    return [
        dotted(bold(event.title), f"{event.system} system"),
        f"Distance: **{text(event.distance)}**{rolled}",
        f"Surprised: **{surprised or event.surprised[0]}**" + (f" ({dice})" if dice else ""),
    ]


def _joined(event: events.Joined) -> str:
    count = f" ({_number_rolled(event)})" if event.count_dice else ""
    verb = "joins" if len(event.names) == 1 else "join"
    news = f"**{names(event.names)}**{count} {verb} {text(event.side)}"
    if event.is_member:
        return news
    details = [text(event.stats)] if event.stats else []
    if event.hp_dice:
        details.append(f"hit dice {markup.hit_dice(event.hp_dice, event.is_first_die_max)}")
    elif len(event.hit_points) > 1:
        details.append(f"hp {', '.join(map(str, event.hit_points))}")
    return "\n".join([dotted(news, *details), *(f"📝 {text(note)}" for note in event.notes)])


def _number_rolled(event: events.Joined) -> str:
    formula, dice, count = event.count_formula, event.count_dice, len(event.names)
    if not formula:
        return f"dice for the number: {faces(dice)}"
    if dice == (count,):
        return f"{text(formula)}: {faces(dice)}"
    return f"{text(formula)}: {markup.sum_of(formula, dice, count)} {count}"


def _ended(event: events.Ended) -> list[str]:
    rounds = f"after {plural(event.round, 'round')}" if event.round else "before round 1"
    lines = [f"{bold(event.title)} ended {rounds}."]
    for side, fates in groupby(event.fates, lambda fate: fate.side):
        alike: dict[str, list[str]] = {}
        for fate in fates:
            alike.setdefault(_fate(fate), []).append(fate.name)
        lines += ["", bold(side), *(f"{names(who)}: {state}" for state, who in alike.items())]
    if event.xp:
        lines += ["", f"Foes beaten: **{event.xp:,} XP**"]
    return lines


def _fate(fate: events.Fate) -> str:
    health, out = markup.health(fate.health), "" if fate.out in fate.ended else fate.out
    ended = fate.ended and f"no longer {text(', '.join(fate.ended))}"
    if out == SLAIN or (out and health == events.HealthWord.UNHURT):
        return dotted(out, ended)
    return dotted(health, out, ended)


def room_card(notes: Sequence[str]) -> list[discord.Embed]:
    """Returns the GM's card of a room, whose first note names it."""
    name, *rest = notes
    return pages(dotted(text(name), "GM only"), map(text, rest), Color.PRIVATE)


def rooms_card(title: str, rooms: Collection[Room]) -> Listing:
    def card(lines: list[str]) -> list[discord.Embed]:
        empty = "None yet. /encounter prepare makes one."
        footer = "/encounter start monsters: takes a room's name."
        return pages(title, lines or [empty], Color.PRIVATE, footer)

    return listing(
        card,
        [f"{each.name}: {dotted(each.monsters, each.notes)}" for each in rooms],
        (f"{bold(each.name)}: {dotted(text(each.monsters), text(each.notes))}" for each in rooms),
    )
