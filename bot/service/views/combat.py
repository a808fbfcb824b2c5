"""The attacks and shield uses that are worth offering now."""

from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple

from msgspec.structs import replace

from bot.engine.combat import shields
from bot.engine.combat.front import Front
from bot.engine.rolls import Kind
from bot.engine.rounds import pace
from bot.engine.ruleset import Charge, RuleSet
from bot.engine.state import PARTY, Combatant, Fight, OpenHit
from bot.engine.weapons import only_shoots
from bot.errors import AgainstTheRules
from bot.notation.stats import Stats
from bot.service.views.secrets import Audience


class AttackOffer(NamedTuple):
    """Which of the tracker's controls for attacking can work for someone."""

    kinds: tuple[Kind, ...] = ()
    is_the_gms: bool = False  # No player is on the side that the menus are for.
    all_attack: bool = False
    ahead: bool = False  # A player who is not acting can give an order for their own step.


def attack_offer(fight: Fight, rules: RuleSet, audience: Audience) -> AttackOffer:
    """Returns the attacks that the tracker offers: the acting side's, or between steps the party's.

    A secret stat line counts as a blank one, so that no missing control tells what is on it.
    """
    if not fight.step or fight.is_decided():
        return AttackOffer()
    side = fight.acting or PARTY
    able = [each for each in fight.combatants.values() if each.able]
    offered = [each for each in able if (fight.acts(each) if fight.acting else each.side == side)]
    waiting = {each.side for each in able if each.player and each not in offered}
    attackers = [each if audience.knows(each) else replace(each, stats=Stats()) for each in offered]
    kinds: tuple[Kind, ...] = ("melee", "missile")

    def is_the_gms(combatant: Combatant) -> bool:
        return combatant.player is None or fight.is_run_by(combatant.player)

    places = Front(fight)
    all_attack = any(
        _joins_all_attack(fight, rules, attacker)
        for attacker in attackers
        if is_the_gms(attacker) and not (attacker.passed and places.keeps_back(attacker))
    )
    if rules.options.pace == "auto":  # At that pace, All attack also closes the GM's step.
        all_attack |= any(map(is_the_gms, pace.awaited(fight, rules)))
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
    if attacker.stats.harmless or attacker.broken or (kind == "missile" and attacker.foes):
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


class ShieldOffer(NamedTuple):
    hit: int
    victim: str
    attacker: str
    damage: int
    chance: Fraction
    breaks: bool


def shield_offers(
    fight: Fight, rules: RuleSet, hits: Iterable[OpenHit], audience: Audience | None = None
) -> list[ShieldOffer]:
    """Returns the hits that a shield can answer, for a reader or by default for the channel.

    Whether one of the GM's has a use left is a secret even after it has spent one.
    """
    reader = audience or Audience.of(fight, rules.options)
    hits = (hit for hit in hits if reader.knows(fight.combatants[hit.victim]))
    return [
        ShieldOffer(
            hit.id,
            fight.combatants[hit.victim].name,
            hit.attacker,
            hit.damage,
            chance,
            rules.breaks_shields,
        )
        for hit, chance in shields.answerable(fight, rules, hits)
    ]
