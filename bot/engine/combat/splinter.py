"""Shields that break to take back a hit, and the killing blows that stay open for them."""

from msgspec.structs import replace

from bot.engine.combat import showing
from bot.engine.effects import wounds
from bot.engine.options import SharedOptions
from bot.engine.play import Play
from bot.engine.state import Combatant, Fall, Fight, OpenHit
from bot.notation.stats import Stats


def without_shield(stats: Stats) -> Stats:
    """Returns the stats with no shield, and with a listed AC that counts it no longer."""
    ac = None if stats.ac is None else stats.ac + stats.shield_bonus
    return replace(stats, shield=None, ac=ac)


def with_shield(stats: Stats, plus: int) -> Stats:
    """Returns the stats with a shield in place of a broken one, counted in a listed AC too."""
    stats = replace(stats, shield=plus)
    return stats if stats.ac is None else replace(stats, ac=stats.ac - stats.shield_bonus)


def break_shield(bearer: Combatant) -> None:
    bearer.stats, bearer.has_lost_shield = without_shield(bearer.stats), True
    if (shown := bearer.shown.stats.ac) is not None:
        showing.note(bearer, {"ac": shown + 1})  # The card does not show the shield's plus.


def keep_open(fight: Fight, hits: list[OpenHit], fall: Fall, was_down: bool) -> None:
    """Opens again the hits that a victim's fall has closed, each with a record of that fall.

    For a victim that `was_down` already, the record takes in its earlier fall.
    """
    for hit in hits:
        whole = hit.fall + fall if hit.fall and was_down else fall
        fight.hits += (replace(hit, fall=whole, is_seen=False),)


def could_save(fight: Fight, options: SharedOptions, hit: OpenHit, refund: int) -> bool:
    """Would taking back this hit leave its fallen victim standing, or at least alive?"""
    assert hit.fall
    others = (each for each in fight.hits if each.victim == hit.victim and each.id != hit.id)
    if any(other.riders and other.riders.kills for other in others):
        return False
    victim = fight.combatants[hit.victim]
    hp = victim.hp + hit.fall.hp + refund
    return hp > 0 or (wounds.would_bleed(victim, hp, options) and not victim.is_subdued)


def undo_fall(victim: Combatant, fall: Fall) -> int:
    """Gives a victim who is still down the hit points it had as it fell, and returns the change."""
    change = min(fall.hp, victim.max_hp - victim.hp) if victim.hp <= 0 else 0
    victim.hp += change
    return change


def rise(play: Play, victim: Combatant, hit: OpenHit) -> None:
    """Puts a victim whose hit has been taken back into its melee, or else leaves it down."""
    assert hit.fall
    if victim.is_subdued:
        wounds.knock_out(play.fight, victim, 0)
    elif victim.hp <= 0:
        wounds.fall(play, victim)
    for foe in play.fight.by_ids(hit.fall.foes + (hit.riders.foes if hit.riders else ())):
        if foe.able and victim.able:
            play.fight.engage(victim, foe)
