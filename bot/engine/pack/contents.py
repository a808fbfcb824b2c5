"""Filling and emptying a member's pack. A weapon that comes or goes changes its stat line too."""

from msgspec.structs import replace

from bot import limits
from bot.engine.commands import ChangePack, Give
from bot.engine.events import ItemGiven, PackChanged
from bot.engine.play import Play
from bot.engine.state import Combatant
from bot.engine.weapons import restat
from bot.errors import AgainstTheRules, Refusal, quoted
from bot.notation import pack
from bot.notation.pack import Item
from bot.notation.reader.words import is_carried
from bot.notation.stats import Routine
from bot.notation.text import fold
from bot.notation.tidy import routine_text, stat_line


def change(play: Play, command: ChangePack) -> None:
    wanted = command.item
    if not wanted.count:
        raise AgainstTheRules("A count of 0 changes nothing. A negative one takes away.")
    for member in play.fight.by_ids(command.who):
        if wanted.count > 0:
            item, difference = _put(member, wanted), wanted.count
        else:
            item = _carried_item(member, wanted.name)
            # Taking from an empty quiver or a spent wand strikes it off the list.
            difference = wanted.count if item.count else 0
            _take(member, item, -difference)
        left = pack.count_of(carried(member), item.name)
        is_secret = member.player is None
        play.emit(
            PackChanged(member.name, item.name, difference, left, item.has_charges, is_secret)
        )


def give(play: Play, command: Give) -> None:
    camp = play.fight
    giver, receiver = camp.combatants[command.who[0]], camp.combatants[command.to]
    if giver is receiver:
        raise AgainstTheRules(f"{giver.name} has that already. Name another member in to.")
    item, count = _carried_item(giver, command.item.name), command.item.count
    if count < 1:
        raise AgainstTheRules("Give one or more.")
    if item.has_charges:  # A wand goes whole.
        count, giver.pack = item.count, pack.without(giver.pack, item.name)
    else:
        _take(giver, item, count)
    put = _put if receiver.player else _put_in_secret
    put(receiver, replace(item, count=count))
    play.emit(ItemGiven(giver.name, receiver.name, item.name, count, item.has_charges))


def carried(member: Combatant) -> pack.Pack:
    """Returns the member's pack, and one of each weapon on its stat line that the pack lacks."""
    items = member.pack
    for routine in member.stats.routines:
        weapon = _as_item(routine)
        if weapon and not pack.find(items, weapon.name):
            items += (weapon,)
    return items


def _carried_item(member: Combatant, name: str) -> Item:
    """Finds an item that the member carries, by its name or by words that only its name has."""
    items = carried(member)
    if item := pack.find(items, name):
        return item
    near = pack.with_words(items, name)
    if len(near) == 1:
        return near[0]
    if near:
        raise AgainstTheRules(f"Say which: {', '.join(each.name for each in near)}.")
    raise AgainstTheRules(f"{member.name} has no {quoted(name)}. /pack show lists what they carry.")


def _put(member: Combatant, item: Item) -> Item:
    """Adds an item to the member's pack, and returns it under the name that it has there."""
    old = pack.find(carried(member), item.name)
    weapon = _as_weapon(item)
    if weapon and (tidy := _as_item(weapon)):
        item = replace(tidy, count=item.count)
        old = old or pack.find(carried(member), item.name)
    if old and _is_another(old, item):
        raise AgainstTheRules(
            f"{member.name} has a different {old.name}: {pack.item_text(old)}. "
            "Give one of them another name."
        )
    count = item.count + (old.count if old else 0)
    limits.ITEM_COUNT.check(count, f"{member.name} would pass it.")
    member.pack = pack.with_count(member.pack, old or item, count)
    limits.ITEMS.check(len(member.pack), f"Take something out of {member.name}'s first.")
    if weapon and not _routines_of(member, item.name):
        stats = replace(member.stats, routines=(*member.stats.routines, weapon), harmless=False)
        limits.STAT_LINE.check(len(stat_line(stats)), f"{member.name} has too many weapons.")
        restat(member, stats)
    return old or item


def _put_in_secret(member: Combatant, gift: Item) -> None:
    """Adds a gift to a secret pack. A refusal would tell what is there, so a misfit is kept apart.

    Gifts have room for a second packful, so only a flood of them is ever refused.
    """
    before = member.pack
    try:
        _put(member, gift)
    except Refusal:
        member.pack = (*before, gift)
        past_the_limit = len(member.pack) - limits.ITEMS.most
        limits.ITEMS.check(past_the_limit, f"{member.name} can take no more gifts.")


def _take(member: Combatant, item: Item, count: int) -> None:
    if count > item.count:
        has = pack.amount_text(item.name, item.count, item.has_charges)
        only = f"one {has}" if item.count == 1 and not item.has_charges else has
        raise AgainstTheRules(f"{member.name} has only {only}.")
    if not count:
        member.pack = pack.without(member.pack, item.name)
        return
    member.pack = pack.with_count(member.pack, item, item.count - count)
    if count == item.count and (gone := _routines_of(member, item.name)):
        kept = tuple(each for each in member.stats.routines if each not in gone)
        restat(member, replace(member.stats, routines=kept))


def _is_another(old: Item, new: Item) -> bool:
    """Is `new` a different thing from `old`, though they share a name?

    A bare name means the one that is there, so that a wand can be recharged by name.
    """
    if not (new.detail or new.has_charges):
        return False
    return (fold(old.detail), old.has_charges) != (fold(new.detail), new.has_charges)


def _routines_of(member: Combatant, name: str) -> list[Routine]:
    weapons = ((each, _as_item(each)) for each in member.stats.routines)
    return [each for each, item in weapons if item and pack.is_same(item.name, name)]


def _as_item(routine: Routine) -> Item | None:
    """Returns a weapon as an item, or None for claws and the like, which can't be handed over."""
    if len(routine) > 1 or not is_carried(routine[0].name):
        return None
    name, _, detail = routine_text((replace(routine[0], count=1),)).partition(" (")
    return Item(name.removeprefix("1 × "), detail=detail.removesuffix(")"))


def _as_weapon(item: Item) -> Routine | None:
    """Returns the weapon that a stat line would take the item for, if it is that and no more."""
    # This is imported only now, since the reader is slow to load and a forecast never needs it.
    from bot.notation.statline import read_stats

    if pack.is_familiar(item) or not is_carried(item.name):
        return None
    try:
        reading = read_stats(f"Fighter 1, {pack.item_text(replace(item, count=1))}")
    except Refusal:
        return None
    routines = reading.stats.routines
    return routines[0] if len(routines) == 1 and not reading.notes else None
