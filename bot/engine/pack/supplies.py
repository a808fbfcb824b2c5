"""What play takes out of a pack and puts back by itself, and what a thrown flask leaves behind."""

from collections import Counter

from msgspec.structs import replace

from bot.engine import weapons
from bot.engine.combat.missiles import Shot
from bot.engine.effects import wounds
from bot.engine.effects.afflict import rolled
from bot.engine.events import AmmunitionSpent, Lingered, Recovered
from bot.engine.pack import contents
from bot.engine.play import Play
from bot.engine.state import Combatant, Fight
from bot.notation import pack
from bot.notation.pack import Stack


def spend(owner: Combatant, stack: Stack) -> int:
    """Spends one of a stack, or one of its charges. Returns how many are left."""
    if stack.item.charges is None:
        owner.pack = pack.with_fewer(owner.pack, stack)
    else:
        owner.pack = pack.with_charges(owner.pack, stack, stack.uses - 1)
    return stack.uses - 1


def spend_ammunition(play: Play, shots: list[Shot]) -> None:
    """Spends what was shot or thrown, if the pack lists it. Running out stops nobody."""
    loosed = Counter((shot.blow.attacker.id, shot.spends) for shot in shots)
    for (shooter_id, item), count in loosed.items():
        shooter = play.fight.combatants[shooter_id]
        if not (item and (stack := pack.find(shooter.pack, item))):
            continue
        spent = min(count, stack.count)
        left = stack.count - spent
        shooter.pack = pack.with_count(shooter.pack, stack, left)
        if spent and item.category != "ammunition":
            shooter.thrown = pack.with_more(shooter.thrown, replace(stack, count=spent))
            if weapons.is_gone(shooter, weapons.melee_routine(shooter)):
                shooter.weapon = None
        is_secret = shooter.player is None
        play.emit(AmmunitionSpent(shooter.name, stack.name, spent, left, spent < count, is_secret))


def recover_thrown(play: Play) -> None:
    """Gives back the weapons that the winners threw, as the fight ends."""
    fight = play.fight
    for thrower in fight.combatants.values():
        if not (thrower.thrown and _has_won(fight, thrower.side)):
            continue
        for stack in thrower.thrown:
            contents.put(thrower, stack)
            left, is_secret = pack.count_of(thrower.pack, stack.item), thrower.player is None
            play.emit(Recovered(thrower.name, stack.name, stack.count, left, is_secret))
        thrower.thrown = ()


def _has_won(fight: Fight, side: str) -> bool:
    return side in fight.fighting_sides() and all(foe.beaten for foe in fight.foes_of(side))


def burn(play: Play) -> None:
    """Rolls the last round's oil and holy water again, as a round opens."""
    for victim in play.fight.combatants.values():
        if not victim.splashes:
            continue
        splashes, victim.splashes = victim.splashes, ()
        for splash in splashes:
            if not victim.out:
                play.emit(Lingered(victim.name, splash.item))
                wounds.harm(play, victim, rolled(play, splash.damage), {splash.type}, half=False)
