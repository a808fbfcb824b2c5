"""Blows that fall at once: whoever drops still strikes, and is slain only afterwards."""

from msgspec.structs import replace

from bot import limits
from bot.engine.actions import shields
from bot.engine.actions.play import Play
from bot.engine.events import Attacked, Health
from bot.engine.ruleset import Blow
from bot.engine.state import Combatant, Fight, OpenHit


def resolve_blows(play: Play, blows: list[Blow]) -> None:
    if play.attack_rolls is not None:
        play.attack_rolls += len(blows)
        limits.ATTACK_ROLLS.check(
            play.attack_rolls, "Fight it in smaller groups with /melee, or /cancel held orders."
        )
    felled: dict[int, list[Attacked]] = {}
    for blow in blows:
        event = _strike(play, blow)
        play.emit(event)
        if event.health and blow.defender.hp <= 0:
            felled.setdefault(blow.defender.id, []).append(event)
    for victim in play.fight.these(felled):
        shields.save_life(play, victim)
        if victim.hp <= 0:
            take_out(play.fight, victim)
            continue
        for event in felled[victim.id]:
            event.health = event.health and replace(event.health, word="killing blow")


def take_out(fight: Fight, combatant: Combatant) -> None:
    """The slain and the removed leave their pairs, and their hits close."""
    fight.part(combatant)
    if fight.hits:
        fight.hits = tuple(hit for hit in fight.hits if hit.victim != combatant.id)


def _strike(play: Play, blow: Blow) -> Attacked:
    fight, attacker, defender = play.fight, blow.attacker, blow.defender
    roll = play.rules.roll(blow, play.dice)
    attacker.struck = True
    event = Attacked(
        kind=blow.kind,
        attacker=attacker.name,
        defender=defender.name,
        weapon=blow.weapon.name,
        roller=play.rules.roller,
        dice=roll.dice,
        modifiers=roll.modifiers,
        total=roll.total,
        outcome=roll.outcome,
        damage=0,
        prowess=blow.prowess,
        confirmation=roll.confirmation,
        needed=blow.needed,
    )
    if not roll.hit:
        return event
    wound = play.rules.harm(blow, roll, play.dice)
    defender.hp -= wound.total
    defender.hurt += wound.total
    event.outcome = "critical" if wound.critical else "hit"
    event.damage, event.wound, event.health = wound.total, wound, Health.of(defender)
    if shields.uses_left(play.rules, defender):
        event.hit = fight.new_id()
        fight.hits += (
            OpenHit(
                id=event.hit,
                victim=defender.id,
                attacker=attacker.name,
                roll=roll,
                damage=wound.total,
                plain_damage=wound.plain,
                round=fight.round,
                step=fight.step,
            ),
        )
    return event
