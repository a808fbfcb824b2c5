"""The round: initiative, a step for each place in its order, and the spell step."""

from collections.abc import Callable

from msgspec.structs import replace

from bot import limits
from bot.engine.combat import attacks, maneuvers, open_hits, shields
from bot.engine.combat.blows import resolve_blows
from bot.engine.commands import AllAttack, AnyCommand, Order, Parry, Pass
from bot.engine.effects import wounds
from bot.engine.effects.lasting import pass_time, shorten
from bot.engine.events import Lapsed, RoundOpened, StepOpened
from bot.engine.magic import spells
from bot.engine.pack import supplies
from bot.engine.play import Play, among_the_hidden
from bot.engine.rounds import initiative, orders, pace
from bot.engine.rounds.morale import check_morale
from bot.engine.ruleset import Blow
from bot.engine.state import Combatant, Fight, OpenHit, Place
from bot.engine.stunts import attempts
from bot.errors import AgainstTheRules


def roll_initiative(play: Play) -> None:
    fight = play.fight
    if fight.step:
        raise AgainstTheRules(f"Initiative is already rolled. {initiative.describe_order(fight)}")
    if len(fight.sides()) < 2:
        raise AgainstTheRules(
            "A fight needs two sides. Players press Join, and the GM uses /encounter add."
        )
    has_free_round = fight.members(fight.surprised) and fight.fighting_sides() - {fight.surprised}
    if not has_free_round:  # Round 0 is passed over, but timed conditions still count it.
        for combatant in fight.combatants.values():
            shorten(combatant, 1)
    _open_round(play, 0 if has_free_round else 1)


def next_step(play: Play) -> None:
    fight = play.fight
    if not fight.step:
        raise AgainstTheRules("The fight has not begun. Press Initiative, or use /init.")
    was_decided = fight.is_decided()
    if fight.declaring:
        _end_declarations(play)
        return
    attempts.lapse_the_unruled(play)
    spells.go_off(play, closing=True)
    if fight.acting is None:
        open_hits.close_old_hits(fight)
    elif not _close_step(play):
        most = f"{limits.ATTACK_ROLLS.most:,} {limits.ATTACK_ROLLS.what}"
        play.emit(Lapsed(f"That is the limit of {most}. Press Next for the rest.", False))
        return
    if fight.fallen_to_answer():  # The step stays open, so that one who rises has missed nothing.
        return

    def is_won() -> bool:
        """Has this command decided the fight? Then the GM may end it in the round it was won in."""
        return not was_decided and fight.is_decided()

    if fight.acting and _open_step(play, () if is_won() else fight.places_left()[1:]):
        return
    if fight.held and not is_won():
        orders.release_slow(play)
    if not (is_won() or fight.fallen_to_answer()):
        spells.as_the_round_closes(play)
        pass_time(play, fight.combatants.values(), 1)
        if fight.ambush:
            with among_the_hidden(play) as hidden:
                pass_time(hidden, hidden.fight.combatants.values(), 1)
        _open_round(play, fight.round + 1)


def note_hits_seen(play: Play, command: AnyCommand, hits: tuple[OpenHit, ...]) -> None:
    """Marks as seen those of `hits`, which were open before the command, that it has let go by."""
    fight = play.fight
    if isinstance(command, AllAttack):
        # With `pace auto`, that is how the GM closes a step.
        if not pace.awaited(fight, play.rules):
            open_hits.mark_seen(fight, {hit.id for hit in hits})
    elif isinstance(command, Order | Parry | Pass):
        players = {each.player for each in fight.by_ids(command.who)}
        theirs = {each.id for each in fight.combatants.values() if each.player in players}
        # Only Done lets a killing blow stand, and not an order for another of the player's own.
        let_go = (hit for hit in hits if isinstance(command, Pass) or not hit.fall)
        open_hits.mark_seen(fight, {hit.id for hit in let_go if hit.victim in theirs})


def note_hurts_seen(fight: Fight, command: AnyCommand) -> None:
    """Marks those who have acted or passed as newly hurt no longer, even by the command's blows."""
    if isinstance(command, Order | Parry):
        actors = fight.by_ids(command.who)
    elif isinstance(command, Pass | AllAttack):  # These name all that a user runs, in any step.
        actors = [
            each for each in fight.by_ids(command.who) if fight.acts(each) or fight.is_spell_step
        ]
    else:
        return
    for actor in actors:
        actor.is_newly_hurt = False


def keep_pace(play: Play) -> None:
    """Closes each step that has nothing left to wait for, if the option `pace` is `auto`."""
    fight = play.fight
    while play.rules.options.pace == "auto" and fight.step and not fight.ended:
        if fight.is_decided() and not _has_spell_step(play):
            return
        if pace.awaited(fight, play.rules) or _spells_wait(play) or _powers_wait(play):
            return
        if fight.stunts:
            return
        before = fight.step
        next_step(play)
        spells.go_off(play)
        attempts.lapse_the_impossible(play)
        if fight.step == before or not fight.fighting_sides():
            return


def _powers_wait(play: Play) -> bool:
    """Has one of the GM's a power ready, and this step's action still to use it with?"""
    users = pace.with_a_power_ready(play.fight, play.rules.options)
    return any(play.fight.acts(each) and each.has_action and not each.passed for each in users)


def _spells_wait(play: Play) -> bool:
    """Does a due spell wait for a target, for the GM to apply it, or for a shield to save it?"""
    fight = play.fight
    if not (casters := spells.due(fight, play.rules)):
        return False
    savable = {hit.victim for hit, _ in shields.answerable(fight, play.rules, fight.hits)}
    savable -= {each.id for each in casters if each.player and each.passed}
    if play.rules.options.secrets != "open":
        # Waiting only for those of the GM's who have a shield would tell the table which do.
        savable |= {each.id for each in casters if not each.player and _could_shield(play, each)}
    for caster in casters:
        if caster.casting and caster.casting.waits:
            return True
        is_due = caster.casting and not caster.casting.is_told
        if is_due and (caster.id in savable or not wounds.is_spoiled(caster, play.rules.options)):
            return True
    return False


def _could_shield(play: Play, combatant: Combatant) -> bool:
    """Could it answer a hit under this table's rules, if it had a shield?"""
    shielded = replace(combatant, stats=replace(combatant.stats, shield=0))
    return bool(play.rules.shield_uses(shielded))


def _open_round(play: Play, number: int) -> None:
    fight = play.fight
    fight.round = number
    for combatant in fight.combatants.values():
        combatant.open_round()
    fight.order, fight.acting, fight.actors = initiative.roll(play), None, ()
    play.emit(RoundOpened(fight.order))
    wounds.as_a_round_opens(play)
    supplies.burn(play)
    fight.declaring = play.rules.options.declare == "first"
    orders.release_spells(play)
    if fight.declaring and pace.awaited(fight, play.rules):
        fight.step += 1
        play.emit(StepOpened(None, declaring=True))
    else:
        _end_declarations(play)


def _end_declarations(play: Play) -> None:
    fight = play.fight
    fight.declaring = False
    for combatant in fight.combatants.values():
        combatant.passed = False
    if not _open_step(play, fight.order):
        _begin(play, None)


def _open_step(play: Play, places: tuple[Place, ...]) -> bool:
    """Opens the step of the first of `places` that can act, or else the spell step, if any.

    Returns whether it opened one.
    """
    fight = play.fight
    for place in places:
        members = list(filter(place.holds, fight.combatants.values()))
        has_a_part = any(each.able or _is_waited_for(play, each) for each in members)
        if has_a_part and not _stands_by(fight, place.side, members):
            _begin(play, place)
            check_morale(play, place.side)
            orders.release_for_step(play)
            return True
    if _has_spell_step(play):
        _begin(play, None)
        return True
    return False


def _is_waited_for(play: Play, helpless: Combatant) -> bool:
    """Does one who cannot act get a step all the same, to answer the hit that made it so?"""
    is_auto = play.rules.options.pace == "auto" and play.is_posted
    return is_auto and pace.has_hit_to_answer(play.fight, play.rules, helpless)


def _has_spell_step(play: Play) -> bool:
    return play.rules.has_spell_step and bool(spells.casters(play.fight))


def _stands_by(fight: Fight, side: str, members: list[Combatant]) -> bool:
    """Is the side left without a step? The neutral are, until drawn in or given an order."""
    if fight.stances.get(side) != "neutral":
        return False
    held = orders.held_orders(fight)
    return not any(each.foes or each.id in held or each.broken for each in members)


def _begin(play: Play, place: Place | None) -> None:
    """Opens the step of `place`, or the spell step if there is no place."""
    fight = play.fight
    fight.step += 1
    if place:
        fight.acting, fight.actors = place.side, place.who
        play.emit(StepOpened(place.side, name=place.name))
    else:
        fight.acting, fight.actors = None, ()
        play.emit(StepOpened(None, tuple(each.name for each in spells.casters(fight))))


def _close_step(play: Play) -> bool:
    """Has the broken flee and the engaged fight. Returns False if the limit leaves some to go."""
    fight, rules = play.fight, play.rules
    broken = [each for each in fight.acting_now() if each.broken and each.able]
    leavers, blows = _within_the_limit(
        play, broken, lambda leaver: rules.parting(fight, leaver, True)
    )
    if leavers:
        maneuvers.leave(play, leavers, "flee", blows)
    engaged = attacks.hold_the_slow(play, [each for each in fight.acting_now() if each.foes])
    fighters, blows = _within_the_limit(
        play, engaged, lambda fighter: rules.closing(fight, fighter)
    )
    resolve_blows(play, blows)
    if len(leavers) < len(broken) or len(fighters) < len(engaged):
        return False
    for actor in fight.acting_now():
        actor.is_ambushing = False
    maneuvers.age_parries(fight)
    open_hits.close_old_hits(fight)
    return True


def _within_the_limit(
    play: Play, everyone: list[Combatant], plan: Callable[[Combatant], list[Blow]]
) -> tuple[list[Combatant], list[Blow]]:
    """Plans blows until the limit on rolls is reached. Returns whose it planned, and the blows."""
    blows: list[Blow] = []
    for place, combatant in enumerate(everyone):
        if not play.has_rolls_after(len(blows)):
            return everyone[:place], blows
        blows += plan(combatant)
    return everyone, blows
