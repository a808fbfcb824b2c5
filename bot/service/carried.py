"""From what a user types to the items that someone carries."""

from contextlib import suppress

from msgspec.structs import replace

from bot.engine.combat.missiles import ammunition_of
from bot.engine.commands import Recruit
from bot.engine.pack.items import ready_items
from bot.engine.state import Combatant
from bot.engine.weapons import choose
from bot.errors import AgainstTheRules, Refusal, quoted
from bot.notation.belongings import read_belongings
from bot.notation.item_text import distinct_name
from bot.notation.pack import Item, Pack, Stack
from bot.notation.read_item import read_item
from bot.notation.text import fold


def with_belongings(recruit: Recruit) -> Recruit:
    """Returns the recruit with the gear and gold that its notes list."""
    return replace(recruit, belongings=read_belongings(recruit.notes))


def named(stacks: Pack, wanted: Item) -> list[Stack]:
    """Returns the stack of just that item, or else those of its name that fit what it says."""
    return [stack for stack in stacks if stack.item == wanted] or [
        stack
        for stack in stacks
        if (stack.item.name, stack.item.plus) == (wanted.name, wanted.plus)
        and fold(wanted.detail) in ("", fold(stack.item.detail))
        and wanted.charges in (None, stack.item.charges)
    ]


def one_carried(owner: Combatant, stacks: Pack, wanted: Stack) -> Stack:
    """Finds an item by its name, or by words that only its name has. Refuses if there is none."""
    if not (found := named(stacks, wanted.item) or _with_words(stacks, wanted)):
        raise has_no(owner, wanted.name)
    return only(found)


def has_no(owner: Combatant, name: str) -> AgainstTheRules:
    return AgainstTheRules(f"{owner.name} has no {quoted(name)}. /pack show lists what they carry.")


def only(found: list[Stack]) -> Stack:
    if len(found) > 1:
        names = (distinct_name(stack, tuple(found)) for stack in found)
        raise AgainstTheRules(f"Say which: {', '.join(names)}.")
    return found[0]


def items_to_use(user: Combatant, typed: str) -> list[Stack]:
    """Returns the items that a name could mean, unless it is a power's. Usable ones come first.

    Of wands that differ only in their charges, the emptiest that works is meant.
    """
    powers = [fold(power.name) for power in user.stats.powers]
    if not user.pack or fold(typed) in powers or not (wanted := read_or_none(typed)):
        return []
    found = named(user.pack, wanted.item)
    if not found and not any(f" {fold(typed)}" in f" {power}" for power in powers):
        found = _with_words(user.pack, wanted)
    found = [ready.stack for ready in ready_items(user) if ready.stack in found] or found
    if len({replace(stack.item, charges=None) for stack in found}) == 1:
        return [min(found, key=lambda stack: stack.uses)]
    return found


def weapon_or_ammunition(shooter: Combatant, typed: str) -> tuple[str, Item | None]:
    """Sorts the `weapon` of a shot into a weapon's name or the ammunition that it names."""
    quiver = tuple(ammunition_of(shooter))
    if not (quiver and (wanted := read_or_none(typed))):
        return typed, None
    if not (found := named(quiver, wanted.item)):
        with suppress(AgainstTheRules):
            choose(shooter, "missile", typed)
            return typed, None
        found = _with_words(quiver, wanted)
    return ("", only(found).item) if found else (typed, None)


def read_or_none(typed: str) -> Stack | None:
    try:
        return read_item(typed)
    except Refusal:
        return None


def _with_words(stacks: Pack, wanted: Stack) -> list[Stack]:
    """Returns the stacks whose names have these whole words, so `light` finds no `lightning`."""
    if wanted.item.detail or wanted.item.charges is not None:
        return []
    return [
        stack
        for stack in stacks
        if f" {fold(wanted.name)} " in f" {fold(stack.name)} "
        or f" {Stack(wanted.item).name} " in f" {Stack(stack.item).name} "
    ]
