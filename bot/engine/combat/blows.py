"""Blows that fall at once: whoever drops still strikes, and is slain only afterwards."""

from msgspec.structs import replace

from bot.engine.combat import shields, showing
from bot.engine.effects import wounds
from bot.engine.effects.afflict import Source
from bot.engine.effects.lasting import come_into_sight, give_condition
from bot.engine.events import Attacked, Health, HealthWord, Reminded
from bot.engine.modifiers import changing_a_blow, take_image
from bot.engine.play import Play
from bot.engine.ruleset import Blow
from bot.engine.state import OpenHit
from bot.engine.weapons import MERGED, SPELL_TOUCH
from bot.notation.effects import rider_text
from bot.notation.text import fold

_LONGEST_REMINDER = 300


def resolve_blows(play: Play, blows: list[Blow]) -> None:
    if not blows:
        return
    if play.attack_rolls is not None:
        play.attack_rolls += len(blows)
    play.fight.has_blows = True
    felled: dict[int, list[Attacked]] = {}
    doomed: dict[int, list[int | None]] = {}  # These are the hits whose riders kill, by victim.
    for blow in blows:
        victim = blow.defender
        if blow.attacker.is_charmed_by(victim.side):
            continue
        event = _strike(play, blow)
        play.emit(event)
        if play.is_posted:
            showing.note_blow(play.rules, event, blow.attacker, victim)
            showing.note_shrug(blow, event)
        if event.outcome == "fumble" and (stumble := play.rules.fumble()):
            give_condition(play, blow.attacker, stumble)
        if not event.wound:
            continue
        has_riders = blow.weapon.riders and event.wound.resisted != "no harm"
        if has_riders and _play_riders(play, blow, event.hit):
            doomed.setdefault(victim.id, []).append(event.hit)
        if victim.hp <= 0 and (event.damage or blow.weapon.riders):
            felled.setdefault(victim.id, []).append(event)
        if blow.attacker.notes and blow.attacker.player is None:
            _remind(play, blow)
    for blow in blows:
        if blow.attacker.conditions:
            come_into_sight(play, blow.attacker)
    for victim in play.fight.by_ids(felled | doomed):
        if not shields.meet_killing_blows(play, victim, doomed.get(victim.id, [])):
            continue
        word = HealthWord.KILLING_BLOW if victim.hp > 0 else Health.of(victim).word
        for event in felled.get(victim.id, ()):
            if event.health and event.health.has_fallen:
                event.health = replace(event.health, word=word)


def _play_riders(play: Play, blow: Blow, hit: int | None) -> bool:
    """Applies a blow's riders, and returns whether one of them kills."""
    victim, options = blow.defender, play.rules.options
    is_spell = SPELL_TOUCH in blow.weapon.traits
    if options.specials == "off" and not is_spell:
        for rider in blow.weapon.riders:
            play.emit(Reminded(blow.attacker.name, f"{blow.weapon.name}: {rider_text(rider)}"))
        return False
    if victim.hp <= 0 and options.death == "zero" and (hit is None or play.rules.breaks_shields):
        # A save that was rolled only for the dead who have a shield would tell which do.
        shields.put_off(play.fight, hit, blow.weapon.riders)
        return False
    is_magic = is_spell or blow.weapon.kind == "gaze"
    source = Source(
        blow.attacker, blow.weapon.name, is_magic=is_magic, is_rider=True, is_spell=is_spell
    )
    return shields.suffer_riders(play, victim, hit, blow.weapon.riders, source).kills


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
    )
    if blow.image:
        event.changed_by, event.images_left = (blow.image.name,), blow.image.images
    elif SPELL_TOUCH not in blow.weapon.traits:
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
