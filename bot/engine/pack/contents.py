"""Filling and emptying a member's pack. A weapon that comes or goes changes its stat line too."""

from msgspec.structs import replace

from bot import limits
from bot.engine import weapons
from bot.engine.combat.missiles import launcher_of
from bot.engine.commands import ChangePack, Give
from bot.engine.events import ItemGiven, PackChanged
from bot.engine.pack.spares import take_up_shields
from bot.engine.play import Play
from bot.engine.state import Combatant
from bot.errors import AgainstTheRules
from bot.notation import pack
from bot.notation.item_text import amount_text, stack_of
from bot.notation.pack import Item, Pack, Stack
from bot.notation.stats import Routine, Stats, Weapon
from bot.notation.tidy import stat_line


def change(play: Play, command: ChangePack) -> None:
    for member, changes in zip(play.fight.by_ids(command.who), command.changes, strict=True):
        for stack, is_of_charges in changes:
            if not stack.count:
                raise AgainstTheRules("A count of 0 changes nothing. A negative one takes away.")
            changing = _change_charges if is_of_charges else _change_count
            play.emit(changing(member, stack))
        take_up_shields(play, [member])


def _change_count(member: Combatant, wanted: Stack) -> PackChanged:
    item, difference = wanted.item, wanted.count
    if difference > 0:
        put(member, wanted)
        limits.ITEM_COUNT.check(pack.count_of(member.pack, item), f"{member.name} would pass it.")
        limits.ITEMS.check(len(member.pack), f"Take something out of {member.name}'s first.")
        if item.weapon and _is_weapon(item) and not _routines_of(member, item):
            line = stat_line(_armed(member, item.weapon))
            limits.STAT_LINE.check(len(line), f"{member.name} has too many weapons.")
    else:
        stack = _carried_stack(member, item)
        # Taking from an empty quiver strikes it off the list.
        difference = difference if stack.count else 0
        _take(member, stack, -difference)
    now = pack.find(member.pack, item) or replace(wanted, count=0)
    is_secret = member.player is None
    if item.charges is not None and difference == now.count == 1:
        return PackChanged(member.name, now.name, item.charges, item.charges, True, is_secret)
    return PackChanged(member.name, now.name, difference, now.count, False, is_secret)


def _change_charges(member: Combatant, wanted: Stack) -> PackChanged:
    wands = _carried_stack(member, wanted.item)
    left = wands.uses + wanted.count
    if left < 0 and wands.uses:
        raise AgainstTheRules(
            f"{member.name} has only {amount_text(wands.name, wands.uses, True)}."
        )
    if left < 0:  # Taking from a spent wand strikes it off the list.
        member.pack, left = pack.with_fewer(member.pack, wands), 0
    else:
        limits.ITEM_COUNT.check(left, f"{member.name} would pass it.")
        member.pack = pack.with_charges(member.pack, wands, left)
    return PackChanged(
        member.name, wands.name, left - wands.uses, left, True, member.player is None
    )


def give(play: Play, command: Give) -> None:
    camp = play.fight
    giver, receiver = camp.combatants[command.who[0]], camp.combatants[command.to]
    if giver is receiver:
        raise AgainstTheRules(f"{giver.name} has that already. Name another member in to.")
    if command.count < 1:
        raise AgainstTheRules("Give one or more.")
    stack = _carried_stack(giver, command.item)
    has_charges = stack.item.charges is not None
    gift = replace(stack, count=1 if has_charges else command.count)  # A wand goes whole.
    _take(giver, stack, gift.count)
    if receiver.player:
        _change_count(receiver, gift)
    else:
        # A refusal would tell what is in a secret pack, so gifts have room for a second packful.
        put(receiver, gift)
        past_the_limit = len(receiver.pack) - limits.ITEMS.most
        limits.ITEMS.check(past_the_limit, f"{receiver.name} can take no more gifts.")
    play.emit(ItemGiven(giver.name, receiver.name, gift.name, gift.uses, has_charges))
    take_up_shields(play, [receiver])


def carried(member: Combatant) -> Pack:
    """Returns the member's pack, and one of each weapon on its stat line that the pack lacks."""
    stacks = member.pack
    for first, *more in member.stats.routines:
        is_handed_over = first.row and first.row.category == "weapon" and not more
        if is_handed_over and not weapons.counted(member, first):
            stacks = pack.with_count(stacks, stack_of(replace(first, count=1)), 1)
    return stacks


def put(member: Combatant, stack: Stack) -> None:
    """Adds to the member's pack. A new weapon joins the stat line, if that has room for it."""
    old, weapon = pack.find(carried(member), stack.item), stack.item.weapon
    is_on_the_line = bool(old and _routines_of(member, stack.item))
    member.pack = pack.with_count(
        member.pack, old or stack, stack.count + (old.count if old else 0)
    )
    if weapon and _is_weapon(stack.item) and not is_on_the_line:
        stats = _armed(member, weapon)
        if len(stat_line(stats)) <= limits.STAT_LINE.most:
            weapons.restat(member, stats)


def stow_ammunition(member: Combatant) -> None:
    """Moves ammunition that a sheet lists as a weapon into the pack, if it has the bow for it."""
    for routine in member.stats.routines:
        stack = stack_of(replace(routine[0], count=1))
        if stack.item.category == "ammunition" and launcher_of(member, stack.item) is not None:
            # Its count was a note of its own, without the brackets.
            if counted := weapons.counted(member, routine[0]):
                member.pack = pack.without(member.pack, counted.item)
                stack = replace(stack, count=counted.count)
            member.pack = pack.with_more(member.pack, stack)
            _disarm(member, [routine])


def _carried_stack(member: Combatant, item: Item) -> Stack:
    if not (stack := pack.find(carried(member), item)):
        raise AgainstTheRules(f"{member.name} has no {Stack(item).name}.")
    return stack


def _take(member: Combatant, stack: Stack, count: int) -> None:
    if count and not stack.count:
        raise AgainstTheRules(f"{member.name} has no {stack.name} left.")
    if count > stack.count:
        has = amount_text(stack.name, stack.count)
        raise AgainstTheRules(
            f"{member.name} has only {f'one {has}' if stack.count == 1 else has}."
        )
    if count == stack.count:
        _disarm(member, _routines_of(member, stack.item))
    member.pack = (
        pack.with_fewer(member.pack, stack, count)
        if count
        else pack.without(member.pack, stack.item)
    )


def _armed(member: Combatant, weapon: Weapon) -> Stats:
    return replace(member.stats, routines=(*member.stats.routines, (weapon,)), harmless=False)


def _disarm(member: Combatant, gone: list[Routine]) -> None:
    kept = tuple(routine for routine in member.stats.routines if routine not in gone)
    weapons.restat(member, replace(member.stats, routines=kept))


def _is_weapon(item: Item) -> bool:
    return bool(item.weapon) and item.category != "ammunition"


def _routines_of(member: Combatant, item: Item) -> list[Routine]:
    """Returns the routines on the member's stat line that are this item."""
    found: list[Routine] = []
    for routine in member.stats.routines:
        stack = weapons.counted(member, routine[0]) or stack_of(replace(routine[0], count=1))
        if len(routine) == 1 and stack.item == item:
            found.append(routine)
    return found
