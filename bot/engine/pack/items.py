"""What an item in a pack does when it is used."""

from contextlib import suppress
from enum import Enum, auto
from functools import cache
from typing import NamedTuple

from bot import limits
from bot.engine import figures
from bot.engine.modifiers import FLASK
from bot.engine.state import Combatant
from bot.engine.weapons import ONE_OFF
from bot.errors import AgainstTheRules, Refusal, quoted
from bot.notation import pack
from bot.notation.pack import Item, Stack
from bot.notation.spells import Spell, classic_by_name
from bot.notation.stats import CASTERS, DAMAGE_TYPES, Calling, Damage, Effect, Stats, Weapon

_LISTS: dict[str, Calling] = {"C": "Cleric", "M": "Magic-User"}


class ItemKind(Enum):
    POTION = auto()
    SCROLL = auto()
    FLASK = auto()
    WAND = auto()  # Anything else that has its effect in brackets counts as a wand too.


class Usable(NamedTuple):
    """An item as a power."""

    stack: Stack
    kind: ItemKind
    name: str  # Its spell's name, or else its own. A condition that it gives may take this name.
    effect: Effect | None  # None for a scroll whose spell the GM applies.
    level: int = 1  # The caster's level that it works at, whoever uses it.
    note: Effect | None = None  # How long a scroll's spell lasts, if the GM applies it.


def usable(user: Combatant, item: Item) -> Usable:
    """Returns an item as a power that the user can use.

    Refuses an item that does nothing known, that is used up, or that is not for this user.
    """
    if not (stack := pack.find(user.pack, item)):
        raise AgainstTheRules(f"{user.name} has no {Stack(item).name} left.")
    if item.category == "potion":
        found = _potion(stack)
    elif item.category == "scroll":
        found = _scroll(user, stack)
    elif item.category == "flask":
        found = _flask(stack)
    elif item.effect and not item.unread:
        found = Usable(stack, ItemKind.WAND, stack.name, item.effect)
    else:
        raise _unknown(stack)
    if not stack.uses:
        raise AgainstTheRules(f"{user.name}'s {stack.name} has no charges left.")
    return found


def ready_items(user: Combatant) -> list[Usable]:
    ready = []
    for stack in user.pack:
        with suppress(Refusal):
            ready.append(usable(user, stack.item))
    return ready


def missile_of(flask: Usable) -> Weapon:
    assert flask.effect
    traits = ("missile", flask.effect.type, ONE_OFF, FLASK)
    return Weapon(flask.name, flask.effect.damage, traits=traits, kind=flask.stack.item.kind)


def _flask(stack: Stack) -> Usable:
    """Returns a flask with the dice and the type in its brackets, or else those of its row."""
    row, own = stack.item.row, stack.item.effect or Effect()
    assert row and row.dice
    usual_type = next((trait for trait in row.traits if trait in DAMAGE_TYPES), "")
    damage = own.damage or Damage((row.dice,))
    effect = Effect(damage=damage, type=own.type or usual_type, targets=Damage(bonus=1))
    return Usable(stack, ItemKind.FLASK, stack.name, effect)


def _potion(stack: Stack) -> Usable:
    if not (spell := _spell(stack)).effect:
        raise _unknown(stack)
    level = min(map(_lowest_level, spell.levels), default=1)
    return Usable(stack, ItemKind.POTION, spell.name, spell.effect, level)


def _scroll(reader: Combatant, stack: Stack) -> Usable:
    spell = _spell(stack)
    own = [each for each in spell.levels if each.startswith(figures.list_letter(reader.stats))]
    if reader.stats.calling not in CASTERS or (spell.levels and not own):
        who = " or ".join(f"a {_LISTS[each[0]].lower()}" for each in spell.levels) or "a caster"
        raise AgainstTheRules(
            f"{reader.name} can't read the {stack.name}: it takes {who}. /pack give hands it on."
        )
    level = min(map(_lowest_level, own), default=1)
    return Usable(stack, ItemKind.SCROLL, spell.name, spell.effect, level, spell.note)


def _spell(stack: Stack) -> Spell:
    """Returns an item's spell, with the effect in its brackets if it has one."""
    item = stack.item
    if not item.spell:
        raise _unknown(stack)
    classic = classic_by_name().get(item.spell, Spell(item.spell))
    if item.effect:
        return Spell(item.spell, item.effect, classic.levels)
    return classic._replace(name=item.spell)


@cache
def _lowest_level(spell_level: str) -> int:
    """Returns the lowest level at which a caster has a slot for a spell level such as `M3`."""
    calling, needed = _LISTS[spell_level[0]], int(spell_level[1:])
    for level in range(1, limits.HIT_DICE.most):
        if len(figures.spell_slots(Stats(calling, level))) >= needed:
            return level
    return 1


def _unknown(stack: Stack) -> AgainstTheRules:
    phrase = stack.item.unread
    what = f"{quoted(phrase)} on the {stack.name}" if phrase else quoted(stack.name)
    return AgainstTheRules(
        f"I don't know what {what} does, so nothing is spent. The GM can apply it, and "
        "/pack change with count:-1 takes one away."
    )
