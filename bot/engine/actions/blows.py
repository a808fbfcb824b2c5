"""Blows that fall at once: whoever drops still strikes, and is slain only afterwards."""

from msgspec.structs import replace

from bot import limits
from bot.engine.actions import shields, wounds
from bot.engine.actions.afflict import Source, give_condition, suffer
from bot.engine.actions.play import Play
from bot.engine.defenses import is_untouched
from bot.engine.events import Attacked, ConditionAdded, Health, Reminded
from bot.engine.figures import hit_dice_of
from bot.engine.ruleset import Blow
from bot.engine.state import OpenHit, Sting
from bot.engine.weapons import MERGED
from bot.notation.effects import rider_text
from bot.notation.text import fold

_LONGEST_REMINDER = 300


def resolve_blows(play: Play, blows: list[Blow]) -> None:
    if not blows:
        return
    if play.attack_rolls is not None:
        play.attack_rolls += len(blows)
        limits.ATTACK_ROLLS.check(
            play.attack_rolls, "Fight it in smaller groups with /melee, or /cancel held orders."
        )
    play.fight.has_blows |= bool(blows)
    felled: dict[int, list[Attacked]] = {}
    doomed: dict[int, list[int | None]] = {}  # Each victim of a rider that kills, with its hits.
    for blow in blows:
        victim = blow.defender
        if blow.attacker.is_charmed_by(victim.side):
            continue
        event = _strike(play, blow)
        play.emit(event)
        if event.outcome == "fumble" and (stumble := play.rules.fumble(play.fight.round)):
            give_condition(play, [blow.attacker], stumble)
        if not event.wound:
            continue
        if (
            blow.weapon.riders
            and event.wound.resisted != "no harm"
            and _sting(play, blow, event.hit)
        ):
            doomed.setdefault(victim.id, []).append(event.hit)
        if victim.hp <= 0 and event.damage + len(blow.weapon.riders):
            felled.setdefault(victim.id, []).append(event)
        if play.fight.notes:
            _remind(play, blow)
    for victim in play.fight.these(felled | doomed):
        if not shields.stop_riders(play, victim, doomed.get(victim.id, [])):
            wounds.slay(play, victim)
            continue
        shields.save_life(play, victim)
        if victim.hp <= 0:
            wounds.fall(play, victim)
        word = "killing blow" if victim.hp > 0 else Health.of(victim).word
        for event in felled.get(victim.id, ()):
            if event.health and event.health.word in ("slain", "unconscious"):
                event.health = replace(event.health, word=word)


def _sting(play: Play, blow: Blow, hit: int | None) -> bool:
    """Play a hit's riders, and note on the open hit what they did. Returns whether one kills."""
    fight, victim, options = play.fight, blow.defender, play.rules.options
    if options.specials == "off":
        for rider in blow.weapon.riders:
            play.emit(Reminded(blow.attacker.name, f"{blow.weapon.name}: {rider_text(rider)}"))
        return False
    if victim.hp <= 0 and hit is None and options.death == "zero":
        return False
    before, told, kills = replace(victim), len(play.events), False
    for rider in blow.weapon.riders:
        if not is_untouched(victim, rider, options):
            kills |= suffer(play, rider, Source(blow.attacker), victim, None, rider.bonus, True)
    # A condition that it had already is this hit's to lift only if another open hit gave it.
    open_ones = {
        name
        for each in fight.hits
        if each.sting and each.victim == victim.id
        for name in each.sting.conditions
    }
    given = (each.condition.name for each in play.events[told:] if isinstance(each, ConditionAdded))
    sting = Sting(
        tuple(name for name in given if name in open_ones or not before.condition_among((name,))),
        before.foes if before.foes != victim.foes else (),
        before.hp - victim.hp,
        before.max_hp - victim.max_hp,
        hit_dice_of(before.stats).whole - hit_dice_of(victim.stats).whole,
        (before.xp or 0) - (victim.xp or 0),
        kills,
    )
    if sting != Sting():
        fight.hits = tuple(
            replace(one, sting=sting) if one.id == hit else one for one in fight.hits
        )
    return kills


def _remind(play: Play, blow: Blow) -> None:
    """The GM hears once of each note that speaks of the weapon that has hit."""
    attacker = blow.attacker
    for note in play.fight.notes_on(attacker) if attacker.player is None else ():
        reminder = Reminded(attacker.kind, note, round=play.fight.round)
        is_about = any(name in fold(note) for name in fold(blow.weapon.name).split("/"))
        if is_about and len(note) <= _LONGEST_REMINDER and reminder not in play.events:
            play.emit(reminder)


def _strike(play: Play, blow: Blow) -> Attacked:
    fight, attacker, defender = play.fight, blow.attacker, blow.defender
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
    if not roll.hit:
        return event
    wound = play.rules.harm(blow, roll, play.dice)
    types = blow.weapon.types if defender.stats.regeneration else set()
    event.spoils = wounds.injure(play, defender, wound.total, types)
    event.outcome = "critical" if wound.critical else "hit"
    event.damage, event.wound, event.health = wound.total, wound, Health.of(defender)
    if shields.uses_left(play.rules, defender) and not defender.stats.always_hit:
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
