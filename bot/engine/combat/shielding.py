"""Answering an open hit with a shield. Damage applies at once, and the shield gives it back."""

from msgspec.structs import replace

from bot.engine.casting import Resource, Spent
from bot.engine.combat import open_hits, shields, showing, splinter
from bot.engine.commands import Shield
from bot.engine.effects import wounds
from bot.engine.effects.afflict import Source
from bot.engine.events import Health, Retreated, Shielded
from bot.engine.play import Play
from bot.engine.ruleset import RuleSet
from bot.engine.state import Combatant, OpenHit
from bot.errors import AgainstTheRules


def shield(play: Play, command: Shield) -> None:
    fight = play.fight

    def best_hit(victim: Combatant) -> OpenHit:
        hits = [h for h in fight.hits if h.victim == victim.id and command.hit in (None, h.id)]
        hits = [hit for hit in hits if shields.may_answer(victim, hit)]
        _require_use(play.rules, victim, bool(hits))
        if not hits:
            raise AgainstTheRules(
                f"{victim.name} has no such hit to answer. A hit is open until its side "
                "has had another step, and is answered once."
                + (" The shield must have been in hand." if play.rules.breaks_shields else "")
            )
        best = max(hits, key=lambda hit: shields.gain(fight, play.rules, hit))
        if not shields.gain(fight, play.rules, best):
            raise AgainstTheRules(f"A shield could change nothing here, so {victim.name} keeps it.")
        return best

    for hit in play.admitted(fight.by_ids(command.who), best_hit):
        answer(play, hit, automatic=False)


def _require_use(rules: RuleSet, victim: Combatant, has_hit: bool) -> None:
    if (victim.is_slain or victim.helpless) and not has_hit:
        why = victim.out or victim.helpless
        raise AgainstTheRules(f"{victim.name} is {why} and can't use a shield.")
    if victim.has_lost_shield and not rules.shield_uses(victim):
        raise AgainstTheRules(
            f"{victim.name}'s shield is broken. A spare in the pack replaces it after the fight, "
            "and /encounter edit adds one now."
        )
    if not rules.shield_uses(victim):
        would_help = rules.shield_uses(replace(victim, stats=replace(victim.stats, shield=0)))
        advice = "/encounter edit adds a shield." if would_help else rules.words.idle_shield
        raise AgainstTheRules(
            f"{victim.name} has nothing that answers a hit under this table's rules. {advice}"
        )
    if not shields.uses_left(rules, victim):
        raise AgainstTheRules(f"{victim.name} has no shield use left until the next encounter.")


def answer(play: Play, hit: OpenHit, automatic: bool) -> bool:
    """Spends a shield use on a hit, and returns whether the hit has become a miss."""
    fight, options = play.fight, play.rules.options
    victim = fight.combatants[hit.victim]
    was_stopped = hit.stops_flight and not victim.able
    use = shields.uses_left(play.rules, victim)[0]
    if breaks := play.rules.breaks_shields:
        splinter.break_shield(victim)
    else:
        victim.used_in_fight += (Spent(Resource.SHIELD, use),)
    if play.is_posted:
        showing.note(victim, play.rules.facts_of_shield(use))
    fight.hits = tuple(each for each in fight.hits if each.id != hit.id)
    roll = play.rules.shield(hit.roll, play.dice)
    back = shields.refund(hit, roll.outcome)
    was_spoiled, is_miss = wounds.is_spoiled(victim, options), roll.outcome in shields.MISSES
    if is_miss:
        victim.splashes = tuple(each for each in victim.splashes if each.hit != hit.id)
    if hit.riders and is_miss:
        open_hits.take_back(fight, victim, hit.riders)
    elif hit.riders:
        open_hits.confirm(fight, victim, hit.riders)
    restored = splinter.undo_fall(victim, hit.fall) if hit.fall else 0
    restored += wounds.heal(victim, back)
    if hit.fall:
        splinter.rise(play, victim, hit)
    if hit.round == fight.round:
        victim.hurt = max(victim.hurt - back, 0)
    play.emit(
        Shielded(
            defender=victim.name,
            attacker=hit.attacker,
            use=use,
            automatic=automatic,
            old_dice=hit.roll.dice,
            dice=roll.dice,
            modifiers=roll.modifiers,
            total=roll.total,
            outcome=roll.outcome,
            restored=restored,
            health=Health.of(victim),
            undoes=is_miss and bool(hit.riders),
            saves_spell=was_spoiled and not wounds.is_spoiled(victim, options),
            breaks=breaks,
            ac=victim.stats.armor_class if breaks and victim.player else None,
        )
    )
    if is_miss and (hit.riders or breaks):
        _play_put_off(play, victim)
    if was_stopped and victim.able:
        victim.get_away()
        play.emit(Retreated((victim.name,), "flee"))
    if breaks:  # A new shield must not answer the hits that the old one met.
        fight.hits = tuple(each for each in fight.hits if each.victim != victim.id)
    return is_miss


def _play_put_off(play: Play, victim: Combatant) -> None:
    """Plays the riders that were put off while the victim was helpless or dead."""
    for hit in play.fight.hits:
        if hit.victim == victim.id and hit.put_off and not (hit.fall and victim.is_slain):
            suffered = open_hits.suffer_riders(
                play, victim, hit.id, hit.put_off, Source(is_rider=True)
            )
            if suffered.kills:
                wounds.slay(play, victim)
            elif victim.hp <= 0 and hit.fall:
                wounds.fall(play, victim)
