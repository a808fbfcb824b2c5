"""What a fight is waiting to be told: a spell's targets, or whether to use a power."""

from typing import NamedTuple

from bot.engine.actions.afflict import helps as is_for_friends
from bot.engine.actions.orders import held_orders
from bot.engine.defenses import is_person
from bot.engine.ruleset import RuleSet
from bot.engine.slots import ready_powers
from bot.engine.state import Combatant, Fight
from bot.notation.spells import read_spell
from bot.notation.stats import Effect
from bot.service.views.secrets import Reader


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
    place: int  # Among its powers.
    power: str


def aim_offers(fight: Fight, reader: Reader) -> list[AimOffer]:
    offers = []
    for each in fight.combatants.values():
        casting = each.casting
        if casting and casting.waits and (spell := read_spell(casting.spell)).effect:
            named = fight.these(casting.targets) if casting.is_told else []
            doubted = [one.name for one in named if is_person(one) is None]
            takes_one = spell.effect.takes_one
            name = spell.name if reader.knows(each) or casting.is_told else "a spell"
            # The order and size of a menu must not tell what a secret spell is.
            effect = spell.effect if name == spell.name else Effect()
            choices = target_choices(fight, each, effect)
            offers.append(
                AimOffer(
                    each.id, each.name, name, choices, takes_one and name == spell.name, doubted
                )
            )
    return offers


def power_offers(fight: Fight, rules: RuleSet) -> list[PowerOffer]:
    """Those of the GM's combatants on the acting side."""
    waiting = held_orders(fight)
    return [
        PowerOffer(each.id, each.name, each.stats.powers.index(power), power.name)
        for each in fight.members(fight.acting)
        if each.stats.powers and each.player is None and rules.options.specials == "on"
        if each.able and not (each.busy or each.id in waiting)
        for power in ready_powers(each)
    ]


def target_choices(fight: Fight, user: Combatant, effect: Effect) -> list[Choice]:
    """Groups, and then each by name: foes first for what harms, and friends for what helps."""
    helps = is_for_friends(effect)
    standing = [each for each in fight.combatants.values() if not each.out]
    standing.sort(key=lambda each: fight.are_foes(each.side, user.side) == helps)
    groups: dict[tuple[str, str], list[int]] = {}
    for each in standing if not effect.takes_one else ():
        if fight.are_foes(each.side, user.side) != helps:
            groups.setdefault(("s", each.side), []).append(each.id)
            groups.setdefault(("k", each.kind), []).append(each.id)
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


def chosen(fight: Fight, values: list[str]) -> tuple[int, ...]:
    ids: list[int] = []
    for value in values:
        for first in fight.these([int(value.lstrip("ks"))]):
            field = {"k": "kind", "s": "side"}.get(value[0], "id")
            kin = (
                e for e in fight.members(first.side) if getattr(e, field) == getattr(first, field)
            )
            ids += [each.id for each in kin if not each.out]
    return tuple(dict.fromkeys(ids))
