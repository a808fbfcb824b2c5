"""What play takes out of a pack by itself, and what a thrown flask leaves behind."""

from bot.engine.effects import wounds
from bot.engine.effects.afflict import rolled
from bot.engine.events import AmmunitionSpent, Lingered
from bot.engine.pack import items
from bot.engine.play import Play
from bot.engine.ruleset import Blow
from bot.engine.state import Combatant
from bot.notation import pack


def spend(owner: Combatant, name: str, count: int = 1) -> int:
    """Takes up to `count` of something that the pack lists. Returns how many are left."""
    item = pack.find(owner.pack, name)
    assert item
    left = max(item.count - count, 0)
    owner.pack = pack.with_count(owner.pack, item, left)
    return left


def spend_ammunition(play: Play, shots: list[Blow]) -> None:
    """Spends ammunition for each shot, if the pack lists any. Running out stops nobody."""
    loosed: dict[tuple[int, str], int] = {}
    for shot in shots:
        if shot.attacker.pack and (name := items.ammunition_for(shot.weapon, shot.attacker.pack)):
            key = shot.attacker.id, name
            loosed[key] = loosed.get(key, 0) + 1
    for (shooter_id, name), count in loosed.items():
        shooter = play.fight.combatants[shooter_id]
        if item := pack.find(shooter.pack, name):
            left = spend(shooter, name, count)
            spent, is_secret = item.count - left, shooter.player is None
            play.emit(AmmunitionSpent(shooter.name, name, spent, left, spent < count, is_secret))


def burn(play: Play) -> None:
    """Deals the second die of the last round's oil and holy water, as a round opens."""
    for victim in play.fight.combatants.values():
        if not victim.splashes:
            continue
        splashes, victim.splashes = victim.splashes, ()
        for splash in splashes:
            if not victim.out:
                play.emit(Lingered(victim.name, splash.item))
                wounds.harm(play, victim, rolled(play, items.SPLASH), {splash.type}, half=False)
