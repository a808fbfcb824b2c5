"""What a fight can be told now: an attack, a spell's targets, or whether to use a power."""

from typing import NamedTuple

from msgspec.structs import replace

from bot.engine.actions import pace
from bot.engine.actions.orders import held_orders
from bot.engine.defenses import is_person
from bot.engine.effects.afflict import helps as is_for_friends
from bot.engine.rolls import Kind
from bot.engine.ruleset import Charge, RuleSet
from bot.engine.slots import ready_powers
from bot.engine.state import PARTY, Combatant, Fight
from bot.engine.weapons import only_shoots
from bot.errors import AgainstTheRules
from bot.notation.spells import read_spell
from bot.notation.stats import Effect, Stats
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
    place: int  # This is the power's index among the user's powers.
    power: str


class AttackOffer(NamedTuple):
    """Which of the tracker's controls for attacking can work for someone."""

    kinds: tuple[Kind, ...] = ()
    is_the_gms: bool = False  # No player is on the side that the menus are for.
    all_attack: bool = False
    ahead: bool = False  # A player who is not acting can give an order for their own step.


def attack_offer(fight: Fight, rules: RuleSet, reader: Reader) -> AttackOffer:
    """Returns the attacks that the tracker offers: the acting side's, or between steps the party's.

    A secret stat line counts as a blank one, so that no missing control tells what is on it.
    """
    if not fight.step or fight.is_decided():
        return AttackOffer()
    side = fight.acting or PARTY
    able = [each for each in fight.combatants.values() if each.able]
    offered = [each for each in able if (fight.acts(each) if fight.acting else each.side == side)]
    waiting = {each.side for each in able if each.player and each not in offered}
    attackers = [each if reader.knows(each) else replace(each, stats=Stats()) for each in offered]
    kinds: tuple[Kind, ...] = ("melee", "missile")
    runners = (None, fight.gm)
    all_attack = any(
        _joins_all_attack(fight, rules, attacker)
        for attacker in attackers
        if attacker.player in runners
    )
    if rules.options.pace == "auto":  # At that pace, All attack also closes the GM's step.
        all_attack |= any(each.player in runners for each in pace.awaited(fight))
    return AttackOffer(
        kinds=tuple(
            kind
            for kind in kinds
            if any(may_attack(fight, rules, attacker, kind) for attacker in attackers)
        ),
        is_the_gms=not any(each.player for each in attackers),
        all_attack=bool(fight.acting and all_attack and fight.foes_of(side)),
        ahead=any(fight.foes_of(each) for each in waiting),
    )


def may_attack(fight: Fight, rules: RuleSet, attacker: Combatant, kind: Kind) -> bool:
    """Is an attack worth offering? Outside its side's step, it would be a held order."""
    if attacker.stats.harmless or (kind == "missile" and attacker.foes):
        return False
    if not fight.acts(attacker):
        is_casting = attacker.casting and fight.has_step_left(attacker)
        return not is_casting and bool(fight.foes_of(attacker.side))
    if not _is_free(attacker):
        return False
    foes = fight.foes_of(attacker.side)
    if kind == "missile":
        return bool(foes) and not (attacker.shot or attacker.attacked)
    return any(_is_admitted(rules, Charge(attacker, foe)) for foe in foes)


def _is_free(attacker: Combatant) -> bool:
    """Is it free to attack? This goes only by what the tracker shows, so not by a held order."""
    is_occupied = attacker.casting or attacker.busy or attacker.retreated or attacker.attacks_owed
    return not (is_occupied or attacker.broken or attacker.stats.harmless)


def _joins_all_attack(fight: Fight, rules: RuleSet, attacker: Combatant) -> bool:
    if not _is_free(attacker) or (attacker.shot and rules.acts_once):
        return False
    if attacker.foes:
        return _is_admitted(rules, Charge(attacker, None))
    kind: Kind = "missile" if only_shoots(attacker) else "melee"
    return not attacker.attacked and may_attack(fight, rules, attacker, kind)


def _is_admitted(rules: RuleSet, charge: Charge) -> bool:
    try:
        rules.admit_melee(charge)
    except AgainstTheRules:
        return False
    return True


def aim_offers(fight: Fight, reader: Reader) -> list[AimOffer]:
    offers = []
    for caster in fight.combatants.values():
        casting = caster.casting
        if casting and casting.waits and (spell := read_spell(casting.spell)).effect:
            named = fight.these(casting.targets) if casting.is_told else []
            doubted = [target.name for target in named if is_person(target) is None]
            takes_one = spell.effect.takes_one
            name = spell.name if reader.knows(caster) or casting.is_told else "a spell"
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
    """Returns the powers that the GM's combatants on the acting side could use now."""
    waiting = held_orders(fight)
    return [
        PowerOffer(user.id, user.name, user.stats.powers.index(power), power.name)
        for user in fight.acting_now()
        if user.stats.powers and user.player is None and rules.options.specials == "on"
        if user.able and not (user.busy or user.id in waiting)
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


def _beside(fight: Fight, combatant: Combatant) -> list[Combatant]:
    """Returns those in a combatant's reach. An exploring party and those at home are apart."""
    is_along = fight.goes_along(combatant)
    return [each for each in fight.combatants.values() if fight.goes_along(each) == is_along]


def chosen(fight: Fight, values: list[str], raising: bool = False) -> tuple[int, ...]:
    """Returns the ids of the combatants that the values of picked `Choice`s stand for."""
    ids: list[int] = []
    for value in values:
        for first in fight.these([int(value.lstrip("ks"))]):
            field = {"k": "kind", "s": "side"}.get(value[0], "id")
            side = (each for each in _beside(fight, first) if each.side == first.side)
            kin = (each for each in side if getattr(each, field) == getattr(first, field))
            # The dead are picked only by name, to be raised.
            ids += [each.id for each in kin if not each.out or (raising and field == "id")]
    return tuple(dict.fromkeys(ids))
