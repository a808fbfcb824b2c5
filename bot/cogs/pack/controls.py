"""The entries under More… that use an item, and the menu of its targets."""

from collections.abc import Iterator
from zlib import crc32

from bot.cogs.magic import cards as magic_cards
from bot.cogs.magic import controls as magic_controls
from bot.delivery.call import Call
from bot.delivery.messages import Reply, note
from bot.engine.pack.items import ItemKind, Usable, ready_items
from bot.engine.state import Combatant
from bot.errors import AgainstTheRules
from bot.service.requests.magic import Use
from bot.service.views.magic import Choice, target_choices
from bot.ui import control_ids as ids


def item_choices(user: Combatant) -> Iterator[Choice]:
    for ready in ready_items(user):
        verb = "Throw" if ready.kind == ItemKind.FLASK else "Use"
        yield Choice(f"{verb} {ready.item.name} ({ready.item.count} left)", f"item.{_key(ready)}")


async def offer(call: Call, control: ids.UseItem) -> Reply:
    """Offers a menu of an item's targets, or uses it at once if it can have only one, or none."""
    assert call.at
    access = await call.services.lookup.access(call.caller, call.at)
    user = access.own((control.user,))[0]
    used = _keyed(user, control.item)
    effect, is_potion = used.effect, used.kind == ItemKind.POTION
    if not effect or effect.on_caster or (is_potion and not (effect.heals or effect.lifts)):
        return await call.play(Use(used.item.name, (user.id,)))
    takes_one = is_potion or effect.takes_one
    choices = target_choices(access.fight, user, effect)
    if takes_one:
        choices = [each for each in choices if each.value.isdigit()]
    if used.kind == ItemKind.FLASK:
        choices = [each for each in choices if each.value != str(user.id)]
    if is_potion:
        choices.sort(key=lambda choice: choice.value != str(user.id))
    menu = magic_cards.targets_menu("Targets", control, call.at, choices, takes_one)
    return note(f"{user.name} uses {used.item.name} on…", [menu])


async def use_on(call: Call, control: ids.UseItem) -> Reply:
    access = await call.services.lookup.access(call.caller, call.at)
    user = access.own((control.user,))[0]
    used = _keyed(user, control.item)
    return await call.play(
        Use(used.item.name, (user.id,), magic_controls.targets(call, access, used.name))
    )


def _key(used: Usable) -> int:
    """Returns the number that stands for an item in a control's id.

    Its place in the pack would not do, since that moves as other items run out.
    """
    return crc32(used.item.name.encode())


def _keyed(user: Combatant, key: int) -> Usable:
    for ready in ready_items(user):
        if _key(ready) == key:
            return ready
    raise AgainstTheRules(f"{user.name} no longer has that. Press More… again.")
