"""Blows that fall at once: whoever drops still strikes, and is slain only afterwards."""

from dataclasses import dataclass, field

from msgspec.structs import replace

from bot.engine.combat import front, killing_blows, open_hits, shields, showing, subduing
from bot.engine.effects import wounds
from bot.engine.effects.afflict import Source
from bot.engine.effects.lasting import come_into_sight, give_condition
from bot.engine.events import Attacked, Health, HealthWord, HpChanged, Reminded, Shielded
from bot.engine.modifiers import changing_a_blow, take_image
from bot.engine.play import Play
from bot.engine.ruleset import Blow
from bot.engine.state import Combatant, OpenHit
from bot.engine.weapons import MERGED, SPELL_TOUCH, STUNT
from bot.notation.effects import rider_text
from bot.notation.text import fold

_LONGEST_REMINDER = 300


@dataclass(slots=True)
class _Fall:
    """The blows of one command that found a victim at 0 hit points or fewer, or left it there."""

    hp_before: int
    harms: list[Attacked | HpChanged] = field(default_factory=list)  # These include their riders.
    wounding: list[Attacked] = field(default_factory=list)  # These are the ones that cost hp.


def resolve_blows(play: Play, blows: list[Blow]) -> None:
    if not blows:
        return
    if play.attack_rolls is not None:
        play.attack_rolls += len(blows)
    play.fight.has_blows = True
    told = len(play.events)
    felled: dict[int, _Fall] = {}
    doomed: dict[int, list[int | None]] = {}  # These are the hits whose riders kill, by victim.
    for blow in blows:
        victim = blow.defender
        if blow.attacker.is_charmed_by(victim.side):
            continue
        hp_before = victim.hp
        event = _strike(play, blow)
        play.emit(event)
        if play.is_posted:
            showing.note_blow(play.rules, event, blow.attacker, victim)
            showing.note_shrug(blow, event)
        if event.outcome == "fumble" and (stumble := play.rules.fumble()):
            give_condition(play, blow.attacker, stumble)
        if not event.wound:
            continue
        before_riders = len(play.events)
        has_riders = blow.weapon.riders and event.wound.resisted != "no harm"
        if has_riders and _play_riders(play, blow, event):
            doomed.setdefault(victim.id, []).append(event.hit)
        has_wounded = victim.hp < hp_before
        if victim.hp <= 0 and (has_wounded or (blow.weapon.riders and not victim.downed)):
            fall = felled.setdefault(victim.id, _Fall(hp_before))
            by_riders = (
                each for each in play.events[before_riders:] if isinstance(each, HpChanged)
            )
            fall.harms += [event, *by_riders]
            if has_wounded:
                fall.wounding.append(event)
        if blow.attacker.notes and blow.attacker.player is None:
            _remind(play, blow)
    for blow in blows:
        if blow.attacker.conditions:
            come_into_sight(play, blow.attacker)
    for victim in play.fight.by_ids(felled | doomed):
        fall = felled.get(victim.id, _Fall(victim.hp))
        _fell(play, victim, fall, doomed.get(victim.id, []), told)


def _fell(play: Play, victim: Combatant, fall: _Fall, deadly: list[int | None], told: int) -> None:
    """Fells a victim unless a shield saves it. The blows' events follow the first `told`.

    `deadly` are the hits whose riders kill. It is only knocked out if none of those stands, and
    each blow that wounded it at 0 or fewer, and stands, was to subdue.
    """
    before_shields = len(play.events)
    is_doomed, stopped = killing_blows.spend_unasked(play, victim, deadly)
    is_knockout = not deadly and all(blow.subdues for blow in fall.wounding)
    for answer in play.events[before_shields:]:
        if isinstance(answer, Shielded):
            answer.is_against_knockout = is_knockout
    if victim.hp > 0 and not is_doomed:
        _reword(fall, HealthWord.KNOCKOUT_BLOW if is_knockout else HealthWord.KILLING_BLOW)
        return
    standing = [blow for blow in fall.wounding if blow.hit not in stopped] or fall.wounding
    with killing_blows.open_through_a_fall(play, victim, deadly):
        if is_doomed:
            wounds.slay(play, victim)
        elif all(blow.subdues for blow in standing):
            wounds.knock_out(play.fight, victim, fall.hp_before)
            subduing.retell(play.events[told:], victim)
        else:
            wounds.fall(play, victim)
            _reword(fall, Health.of(victim).word)


def _reword(fall: _Fall, word: HealthWord) -> None:
    """Has the blows that told of a victim as slain say how it really fared."""
    for harm in fall.harms:
        if harm.health and harm.health.has_fallen:
            harm.health = replace(harm.health, word=word)


def _play_riders(play: Play, blow: Blow, event: Attacked) -> bool:
    """Applies a blow's riders, and returns whether one of them kills."""
    victim, options, hit = blow.defender, play.rules.options, event.hit
    is_spell = SPELL_TOUCH in blow.weapon.traits
    if options.specials == "off" and not _is_a_touch(blow):
        for rider in blow.weapon.riders:
            play.emit(Reminded(blow.attacker.name, f"{blow.weapon.name}: {rider_text(rider)}"))
        return False
    may_live = event.subdues or (victim.downed and not event.damage) or options.death != "zero"
    if victim.hp <= 0 and not may_live and (hit is None or play.rules.breaks_shields):
        # A save that was rolled only for the dead who have a shield would tell which do.
        open_hits.put_off(play.fight, hit, blow.weapon.riders)
        return False
    is_magic = is_spell or blow.weapon.kind == "gaze"
    source = Source(
        blow.attacker, blow.weapon.name, is_magic=is_magic, is_rider=True, is_spell=is_spell
    )
    return open_hits.suffer_riders(play, victim, hit, blow.weapon.riders, source).kills


def _is_a_touch(blow: Blow) -> bool:
    """Does the blow only carry a spell or a stunt, and so use no weapon of the attacker's?"""
    return SPELL_TOUCH in blow.weapon.traits or STUNT in blow.weapon.traits


def _remind(play: Play, blow: Blow) -> None:
    """Reminds the GM, once, of each note that speaks of the weapon that has hit."""
    attacker = blow.attacker
    for note in attacker.notes:
        reminder = Reminded(attacker.kind, note, round=play.fight.round)
        is_about = any(name in fold(note) for name in fold(blow.weapon.name).split("/"))
        if is_about and len(note) <= _LONGEST_REMINDER and reminder not in play.events:
            play.emit(reminder)


def _strike(play: Play, blow: Blow) -> Attacked:
    fight, attacker, defender = play.fight, blow.attacker, blow.defender
    if defender.conditions:
        blow.image = take_image(defender)
    roll = play.rules.attempt(blow, play.dice)
    attacker.struck = True
    is_hand_to_hand = blow.kind == "melee" and not _is_a_touch(blow)
    if is_hand_to_hand and front.is_with_the_party(fight, defender):
        attacker.has_reached = front.is_limited(fight, attacker)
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
        merged=MERGED in blow.weapon.traits,
        subdues=is_hand_to_hand and subduing.subdues(fight, attacker),
    )
    if blow.image:
        event.changed_by, event.images_left = (blow.image.name,), blow.image.images
    elif not _is_a_touch(blow):
        event.changed_by = changing_a_blow(attacker, defender, blow.kind, blow.weapon)
    for fighter, prowess in zip((attacker, defender), blow.prowess or (), strict=False):
        if prowess.bonuses and prowess != fighter.shown_prowess:
            event.has_new_prowess += (fighter.name,)
        fighter.shown_prowess = prowess
    if not roll.hit:
        return event
    wound = play.rules.harm(blow, roll, play.dice)
    types = blow.weapon.types if defender.stats.regeneration else set()
    event.spoils = wounds.injure(play, defender, wound.total, types)
    event.outcome = "critical" if wound.critical else "hit"
    event.damage, event.wound, event.health = wound.total, wound, Health.of(defender)
    if shields.stays_open(play, blow):
        event.hit = fight.new_id()
        defender.is_newly_hurt = bool(defender.player)  # A touch can harm with no damage.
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
    elif defender.player is None:
        fight.new_id()  # Or else a gap in later ids would tell who has a shield.
    return event
