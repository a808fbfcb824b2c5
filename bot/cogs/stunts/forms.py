"""The form in which a stunt is tried, and the one in which the GM rules on it."""

from typing import assert_never

from bot import limits
from bot.engine.state import Combatant, Fight
from bot.notation.stats import ABILITIES, Effect
from bot.notation.text import listed
from bot.service.requests.stunts import Rule
from bot.service.views.magic import target_choices
from bot.service.views.stunts import StuntView
from bot.ui.forms import Box, Form, Menu

TRYING, RULING = "try", "ruling"


def trying(fight: Fight, actor: Combatant) -> Form:
    what = Box("what", "What do you try?", "kick the brazier at the orcs", most=limits.STUNT.most)
    choices = target_choices(fight, actor, Effect())
    others = {each.value: each.label for each in choices if each.value != str(actor.id)}
    target = [Menu("target", "Target, if any", others, required=False)] if others else []
    return Form(TRYING, f"{actor.name} tries something", (what, *target))


def ruling(stunt: StuntView, ways: list[Rule]) -> Form:
    by = Menu(
        "how",
        "How is it decided?",
        {key_of(way): _label(way) for way in ways},
        hint=f"“{stunt.words}”",
    )
    hint = f"With no target, it falls on {listed(stunt.names)}."
    if stunt.targets:
        hint = f"It falls on {listed(stunt.targets)}. To pin someone, write held."
    follows = Box(
        "effect",
        "What follows if it works?",
        "1d6 fire, prone for 1 round, or nothing",
        required=False,
        hint=hint,
        most=limits.STUNT.most,
    )
    return Form(RULING, f"Rule on {listed(stunt.names)}'s stunt", (by, follows))


def key_of(way: Rule) -> str:
    """Returns the value that stands in the menu for a way to decide a stunt."""
    return way.save or way.ability or way.by


def _label(way: Rule) -> str:
    match way.by:
        case "works" | "fails":
            return f"It {way.by}"
        case "attack":
            return "An attack roll"
        case "missile":
            return "An attack roll, thrown or shot"
        case "check":
            return f"A check of {ABILITIES[way.ability].capitalize()}"
        case "save":
            return f"The target's save against {way.save}"
        case _:
            assert_never(way.by)
