"""The menus and buttons that aim a spell or a power."""

from bot.cogs.magic import cards
from bot.delivery.call import Call
from bot.delivery.messages import Reply, note
from bot.engine.state import Combatant
from bot.errors import UnknownName
from bot.notation.spells import read_spell
from bot.notation.stats import Power
from bot.service.access import Access, Expired, Stamp
from bot.service.requests import magic
from bot.service.requests.request import Scope
from bot.service.views.magic import chosen, target_choices
from bot.ui import control_ids as ids


async def pick_targets(call: Call, control: ids.Aim) -> Reply:
    access = await _access(call, control.party)
    waiting = [each.casting for each in access.fight.by_ids((control.caster,)) if each.casting]
    spell = waiting[0].spell if waiting else ""
    named = () if cards.NO_TARGET in call.picks else targets(call, access, spell)
    return await call.play(magic.Aim(control.caster, named))


async def person(call: Call, control: ids.Person) -> Reply:
    await _access(call, control.party)
    return await call.play(magic.Aim(control.caster, person=control.answer == "yes"))


async def power(call: Call, control: ids.Power) -> Reply:
    """Asks for a power's targets when its button is pressed, and uses it when they are picked."""
    access = await _access(call, 0)
    if not call.picked:
        return offer_power(call, access, control)
    user, used = _user_and_power(access, control)
    return await call.play(magic.Use(used.name, (user.id,), targets(call, access)))


def offer_power(call: Call, access: Access, control: ids.Power) -> Reply:
    assert call.at
    user, used = _user_and_power(access, control)
    choices = target_choices(access.fight, user, used.effect)
    menu = cards.targets_menu("Targets", control, call.at, choices)
    return note(f"Whom does {user.name}'s {used.name} catch?", [menu])


def _user_and_power(access: Access, control: ids.Power) -> tuple[Combatant, Power]:
    user = access.own((control.user,))[0]
    return user, ids.keyed(control.power, user.stats.powers, lambda power: power.name)


async def _access(call: Call, party: int) -> Access:
    """Returns the caller's access to the fight or the party that a menu was offered for.

    A menu that was offered between fights names its party, and is no good in a fight.
    """
    if party:
        call.at = Stamp.of_party(party)
    access = await call.services.lookup.access(call.caller, call.at, Scope.EITHER)
    if party and access.lender:
        raise Expired
    return access


def targets(call: Call, access: Access, spell: str = "") -> tuple[int, ...]:
    effect = read_spell(spell).effect
    if found := chosen(access.fight, call.picks, raising=bool(effect and effect.raises)):
        return found
    raise UnknownName("Those targets have left the fight. Pick others.")
