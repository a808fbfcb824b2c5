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
from bot.notation.effects import read_power
from bot.notation.pack import Item, find, with_words
from bot.notation.spells import Spell, classic_by_key, read_spell, spell_key
from bot.notation.stats import CASTERS, Calling, Damage, Effect, Stats, Weapon
from bot.notation.text import fold

SPLASH = Damage(((1, 8),))
_THROWN = {
    pack.OIL: Effect(damage=SPLASH, type="fire", targets=Damage(bonus=1)),
    pack.HOLY_WATER: Effect(damage=SPLASH, type="magic", targets=Damage(bonus=1)),
}
# The potions that are not called after their spell.
_POTIONS = {
    "healing": "cure light wounds",
    "extra healing": "cure serious wounds",
    "fire resistance": "resist fire",
    "cold resistance": "resist cold",
    "speed": "haste",
}
_LISTS: dict[str, Calling] = {"C": "Cleric", "M": "Magic-User"}


class ItemKind(Enum):
    POTION = auto()
    SCROLL = auto()
    FLASK = auto()
    WAND = auto()  # Anything else that has its effect in brackets counts as a wand too.


class Usable(NamedTuple):
    """An item as a power."""

    item: Item
    kind: ItemKind
    name: str  # Its spell's name, or else its own. A condition that it gives may take this name.
    effect: Effect | None  # None for a scroll whose spell the GM applies.
    level: int = 1  # The caster's level that it works at, whoever uses it.
    note: Effect | None = None  # How long a scroll's spell lasts, if the GM applies it.


def usable(user: Combatant, item: Item) -> Usable:
    """Returns an item as a power that the user can use.

    Refuses an item that does nothing known, that is used up, or that is not for this user.
    """
    if magic := pack.magic_of(item):
        word, name = magic
        found = _potion(item, name) if word == "potion" else _scroll(user, item, name)
    elif item.name in _THROWN:
        found = Usable(item, ItemKind.FLASK, item.name, _THROWN[item.name])
    else:
        found = _wand(item)
    if not item.count:
        raise AgainstTheRules(f"{user.name}'s {item.name} has no charges left.")
    return found


def ready_items(user: Combatant) -> list[Usable]:
    ready = []
    for item in user.pack:
        with suppress(Refusal):
            ready.append(usable(user, item))
    return ready


def missile_of(flask: Usable) -> Weapon:
    assert flask.effect
    return Weapon(flask.name, SPLASH, traits=("missile", flask.effect.type, ONE_OFF, FLASK))


def ammunition_for(weapon: Weapon, packed: pack.Pack) -> str:
    """Returns the name of a weapon's ammunition, or nothing if it takes none that is counted.

    A weapon such as a `silver arrow` is its own ammunition, if the pack holds it.
    """
    if weapon.name.endswith(pack.ARROW) and (own := pack.find(packed, weapon.name)):
        return own.name
    name = fold(weapon.name).replace("-", "").replace(" ", "")
    if "crossbow" in name:
        return pack.BOLT
    return pack.ARROW if "bow" in name or name.endswith(pack.ARROW) else ""


def _potion(item: Item, name: str) -> Usable:
    spell = _spell(item, _POTIONS.get(name, name))
    if not (spell and spell.effect):
        raise _unknown(item)
    level = min(map(_lowest_level, spell.levels), default=1)
    return Usable(item, ItemKind.POTION, spell.name, spell.effect, level)


def _scroll(reader: Combatant, item: Item, name: str) -> Usable:
    if not (spell := _spell(item, name)):
        raise _unknown(item)
    own = [each for each in spell.levels if each.startswith(figures.list_letter(reader.stats))]
    if reader.stats.calling not in CASTERS or (spell.levels and not own):
        who = " or ".join(f"a {_LISTS[each[0]].lower()}" for each in spell.levels) or "a caster"
        raise AgainstTheRules(
            f"{reader.name} can't read the {item.name}: it takes {who}. /pack give hands it on."
        )
    level = min(map(_lowest_level, own), default=1)
    return Usable(item, ItemKind.SCROLL, spell.name, spell.effect, level, spell.note)


def _wand(item: Item) -> Usable:
    """Returns an item with the effect that its brackets give, or refuses it if they give none.

    Dice alone in brackets are a weapon's, unless there are charges too.
    """
    phrases = item.detail.split(", ")
    if not (item.has_charges or "power" in phrases):
        raise _unknown(item)
    power, unread = read_power(item.name, phrases)
    if not power or unread:
        raise _unknown(item, unread[0] if power else "")
    return Usable(item, ItemKind.WAND, item.name, power.effect)


def _spell(item: Item, name: str) -> Spell | None:
    """Returns the spell that the item's brackets describe, or else the classic one of that name."""
    if item.detail and (own := read_spell(f"{name} ({item.detail})")).effect:
        return own
    classic = classic_by_key().get(spell_key(name))
    if not classic:
        return None
    # The name is put in lower case, as a sheet's spells are, since a condition may take it.
    return classic._replace(name=classic.name.lower(), effect=read_spell(name).effect)


@cache
def _lowest_level(spell_level: str) -> int:
    """Returns the lowest level at which a caster has a slot for a spell level such as `M3`."""
    calling, needed = _LISTS[spell_level[0]], int(spell_level[1:])
    for level in range(1, limits.HIT_DICE.most):
        if len(figures.spell_slots(Stats(calling, level))) >= needed:
            return level
    return 1


def _unknown(item: Item, phrase: str = "") -> AgainstTheRules:
    what = f"{quoted(phrase)} on the {item.name}" if phrase else quoted(item.name)
    return AgainstTheRules(
        f"I don't know what {what} does, so nothing is spent. The GM can apply it, and "
        "/pack change with count:-1 takes one away."
    )


def item_named(user: Combatant, name: str) -> Item | None:
    """Returns the item that a name means, unless it is a power's. Usable items come first."""
    if not user.pack or any(fold(each.name) == fold(name) for each in user.stats.powers):
        return None
    if item := find(user.pack, name):
        return item
    if any(f" {fold(name)}" in f" {fold(each.name)}" for each in user.stats.powers):
        return None
    near = with_words(user.pack, name)
    near = [each.item for each in ready_items(user) if each.item in near] or near
    if len(near) > 1:
        raise AgainstTheRules(f"Say which: {', '.join(each.name for each in near)}.")
    return near[0] if near else None
