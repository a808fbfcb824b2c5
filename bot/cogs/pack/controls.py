"""The entries under More… that use an item or choose ammunition, and their targets."""

from collections.abc import Iterator

from bot.cogs.combat import controls as combat_controls
from bot.cogs.magic import cards as magic_cards
from bot.cogs.magic import controls as magic_controls
from bot.delivery.call import Call
from bot.delivery.messages import Reply, note
from bot.engine.combat.missiles import ammunition_of, launcher_of
from bot.engine.pack.items import ItemKind, ready_items, usable
from bot.engine.state import Combatant
from bot.errors import AgainstTheRules
from bot.notation.item_text import distinct_name
from bot.notation.pack import Stack
from bot.service.requests.magic import Use
from bot.service.views.magic import Choice, item_targets
from bot.ui import control_ids as ids


def item_choices(user: Combatant) -> Iterator[Choice]:
    for ready in ready_items(user):
        verb = "Throw" if ready.kind == ItemKind.FLASK else "Use"
        name = distinct_name(ready.stack, user.pack)
        yield Choice(f"{verb} {name} ({ready.stack.uses} left)", f"item.{ids.key_of(name)}")


def ammunition_choices(shooter: Combatant) -> Iterator[Choice]:
    """Offers each kind of ammunition that is left, unless all of it is plain."""
    quiver = [
        stack
        for stack in ammunition_of(shooter)
        if stack.count and launcher_of(shooter, stack.item) is not None
    ]
    if all(stack.item.is_plain for stack in quiver):
        return
    for stack in quiver:
        name = distinct_name(stack, shooter.pack)
        yield Choice(f"Shoot {name} ({stack.count} left)", f"ammunition.{ids.key_of(name)}")


async def shoot_with(call: Call, control: ids.ShootWith) -> Reply:
    access = await call.services.lookup.access(call.caller, call.at)
    shooter = access.own((control.shooter,))[0]
    _, name = _keyed(shooter, control.ammunition)
    return await combat_controls.attack(call, "missile", call.picked, shooter.id, weapon=name)


async def offer(call: Call, control: ids.UseItem) -> Reply:
    """Offers a menu of an item's targets, or uses it at once if it can have only one, or none."""
    assert call.at
    access = await call.services.lookup.access(call.caller, call.at)
    user = access.own((control.user,))[0]
    stack, name = _keyed(user, control.item)
    choices, takes_one = item_targets(access.fight, user, usable(user, stack.item))
    if not choices:
        return await call.play(Use(name, (user.id,)))
    menu = magic_cards.targets_menu("Targets", control, call.at, choices, takes_one)
    return note(f"{user.name} uses {name} on…", [menu])


async def use_on(call: Call, control: ids.UseItem) -> Reply:
    access = await call.services.lookup.access(call.caller, call.at)
    user = access.own((control.user,))[0]
    stack, name = _keyed(user, control.item)
    used = usable(user, stack.item)
    return await call.play(Use(name, (user.id,), magic_controls.targets(call, access, used.name)))


def _keyed(user: Combatant, key: int) -> tuple[Stack, str]:
    """Returns the stack that a key stands for, and the name that tells it from the others."""
    for stack in user.pack:
        if ids.key_of(name := distinct_name(stack, user.pack)) == key:
            return stack, name
    raise AgainstTheRules(f"{user.name} no longer has that. Press More… again.")
