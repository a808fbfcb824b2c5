"""The spells that wait for an aim, the powers that are ready, and the targets for either."""

from typing import NamedTuple

from bot.engine.defenses import is_person
from bot.engine.effects.afflict import helps as is_for_friends
from bot.engine.magic.slots import ready_powers
from bot.engine.pack.items import ItemKind, Usable
from bot.engine.rounds import pace
from bot.engine.ruleset import RuleSet
from bot.engine.state import Combatant, Fight
from bot.notation.spells import read_spell
from bot.notation.stats import Effect
from bot.service.views.secrets import Audience


class Choice(NamedTuple):
    label: str
    value: str  # A combatant's id; or a group's first, after `k` for its kind or `s` for its side.


class AimOffer(NamedTuple):
    caster: int
    name: str
    spell: str
    choices: list[Choice]  # None are offered while the GM is asked about `doubted`.
    takes_one: bool
    doubted: list[str]


class PowerOffer(NamedTuple):
    user: int
    name: str
    power: str
    is_due: bool  # It is its user's step. Otherwise the order would be held for that.


def aim_offers(fight: Fight, audience: Audience) -> list[AimOffer]:
    offers = []
    for caster in fight.combatants.values():
        casting = caster.casting
        if casting and casting.waits and (spell := read_spell(casting.spell)).effect:
            named = fight.by_ids(casting.targets) if casting.is_told else []
            doubted = [target.name for target in named if is_person(target) is None]
            takes_one = spell.effect.takes_one
            name = spell.name if audience.knows(caster) or casting.is_told else "a spell"
            # The order and size of a menu must not tell what a secret spell is.
            effect = spell.effect if name == spell.name else Effect()
            choices = target_choices(fight, caster, effect)
            offers.append(
                AimOffer(
                    caster.id, caster.name, name, choices, takes_one and name == spell.name, doubted
                )
            )
    return offers


def power_offers(fight: Fight, rules: RuleSet) -> list[PowerOffer]:
    """Returns the ready powers of the GM's combatants, with those whose step it is first."""
    users = sorted(pace.with_a_power_ready(fight, rules.options), key=lambda e: not fight.acts(e))
    return [
        PowerOffer(user.id, user.name, power.name, fight.acts(user))
        for user in users
        for power in ready_powers(user)
    ]


def target_choices(fight: Fight, user: Combatant, effect: Effect) -> list[Choice]:
    """Returns a menu of targets for an effect: groups, and then each combatant by name.

    Foes come first for what harms, and friends for what helps.
    """
    helps = is_for_friends(effect)
    near = _beside(fight, user)
    dead = [each for each in near if each.is_slain and each.side == user.side]
    if dead and effect.raises:
        return [Choice(each.name, str(each.id)) for each in dead]
    standing = [each for each in near if not each.out]
    standing.sort(key=lambda target: fight.are_foes(target.side, user.side) == helps)
    if effect.on_caster:
        standing.sort(key=lambda target: target.id != user.id)
    groups: dict[tuple[str, str], list[int]] = {}
    for target in standing if not effect.takes_one else ():
        if fight.are_foes(target.side, user.side) != helps:
            groups.setdefault(("s", target.side), []).append(target.id)
            groups.setdefault(("k", target.kind), []).append(target.id)
    distinct = {
        tuple(ids): (mark, name) for (mark, name), ids in reversed(groups.items()) if ids[1:]
    }
    return [
        *(
            Choice(f"{name} (all {len(ids)})", f"{mark}{ids[0]}")
            for ids, (mark, name) in reversed(distinct.items())
        ),
        *(Choice(each.name, str(each.id)) for each in standing),
    ]


def item_targets(fight: Fight, user: Combatant, used: Usable) -> tuple[list[Choice], bool]:
    """Returns a menu of targets for an item, and whether it takes only one.

    The menu is empty if the item takes no target, or can only be for its user.
    """
    effect, is_potion = used.effect, used.kind == ItemKind.POTION
    if not effect or effect.on_caster or (is_potion and not (effect.heals or effect.lifts)):
        return [], True
    takes_one = is_potion or effect.takes_one
    choices = target_choices(fight, user, effect)
    if takes_one:
        choices = [each for each in choices if each.value.isdigit()]
    if used.kind == ItemKind.FLASK:
        choices = [each for each in choices if each.value != str(user.id)]
    if is_potion:
        choices.sort(key=lambda choice: choice.value != str(user.id))
    return choices, takes_one


def _beside(fight: Fight, combatant: Combatant) -> list[Combatant]:
    """Returns those in a combatant's reach. An exploring party and those at home are apart."""
    is_along = fight.goes_along(combatant)
    return [each for each in fight.combatants.values() if fight.goes_along(each) == is_along]


def chosen(fight: Fight, values: list[str], raising: bool = False) -> tuple[int, ...]:
    """Returns the ids of the combatants that the values of picked `Choice`s stand for."""
    ids: list[int] = []
    for value in values:
        for first in fight.by_ids([int(value.lstrip("ks"))]):
            field = {"k": "kind", "s": "side"}.get(value[0], "id")
            side = (each for each in _beside(fight, first) if each.side == first.side)
            kin = (each for each in side if getattr(each, field) == getattr(first, field))
            # The dead are picked only by name, to be raised.
            ids += [each.id for each in kin if not each.out or (raising and field == "id")]
    return tuple(dict.fromkeys(ids))
