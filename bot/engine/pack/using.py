"""Using an item from the pack. It is a power with a count, and takes the round's attack."""

from msgspec.structs import replace

from bot.engine.casting import Casting, Splash, Stage
from bot.engine.combat.blows import resolve_blows
from bot.engine.commands import ORDINARY
from bot.engine.defenses import is_person
from bot.engine.effects.afflict import Source, afflict, helps
from bot.engine.effects.lasting import come_into_sight
from bot.engine.events import Attacked, ItemUsed, Lapsed, SpellWaits, Unaffected
from bot.engine.magic import spells
from bot.engine.magic.landing import land, leave_note, require_voice
from bot.engine.pack import items, supplies
from bot.engine.pack.items import ItemKind, Usable
from bot.engine.play import Play
from bot.engine.state import Combatant, Fight
from bot.errors import AgainstTheRules
from bot.notation.stats import Damage, Duration, Effect
from bot.notation.text import listed

POTION_LASTS = Duration(Damage(((1, 6),), 6), "turn")


def admit(fight: Fight, user: Combatant, used: Usable, named: tuple[int, ...]) -> None:
    """Refuses a use that is sure to fail, before anything is held or spent."""
    name = used.stack.name
    if fight.is_camp and fight.fights_of(user):
        raise AgainstTheRules(f"{user.name} is in a fight. Use the {name} there.")
    if fight.is_camp and used.kind == ItemKind.FLASK:
        raise AgainstTheRules(f"There is no foe to throw {name} at. /pack change takes some away.")
    if used.kind == ItemKind.SCROLL:
        require_voice(user)
    takes_one = used.kind == ItemKind.POTION or (used.effect and used.effect.takes_one)
    if takes_one and len(named) > 1:
        raise AgainstTheRules(f"The {name} takes one target. Name just that one.")


def use(play: Play, user: Combatant, used: Usable, named: tuple[int, ...]) -> None:
    targets = _targets(play.fight, user, used, named)
    if used.kind == ItemKind.FLASK:
        _throw(play, user, used, targets[0])
        return
    _spend(play, user, used, targets)
    if used.kind == ItemKind.SCROLL:
        come_into_sight(play, user)
    if used.note:
        leave_note(play, user, used.name, used.note, targets, used.level)
    if not (effect := used.effect):
        play.emit(Lapsed(f"The GM applies {used.name}.", False))
        return
    doubted = [each.name for each in targets if is_person(each) is None]
    if (
        effect.only == "persons"
        and doubted
        and used.kind == ItemKind.SCROLL
        and not used.stack.item.detail
    ):
        # From here it is a spell like any other, which waits for the GM's word.
        ids = tuple(each.id for each in targets)
        user.casting = Casting(used.name, ids, Stage.DOUBTED, is_safe=True)
        play.emit(SpellWaits(user.name, tuple(doubted)))
        return
    if used.kind == ItemKind.SCROLL:
        land(play, user, used.name, effect, targets, used.level)
        return
    is_potion = used.kind == ItemKind.POTION
    if is_potion:
        effect = _as_a_potion(effect, used)
    source = Source(user, used.name, is_magic=True, level=used.level, is_spell=is_potion)
    afflict(play, effect, source, targets)


def _as_a_potion(effect: Effect, used: Usable) -> Effect:
    """Returns the effect with a potion's duration, whatever that of its spell is.

    A potion whose brackets say how long it lasts keeps that length.
    """
    has_own_length = used.stack.item.detail and (effect.rounds is not None or effect.lasts)
    if has_own_length or not (effect.condition or effect.has_modifiers):
        return effect
    return replace(effect, rounds=None, lasts=POTION_LASTS, lasts_for_clerics=None, lasting=False)


def _targets(
    fight: Fight, user: Combatant, used: Usable, named: tuple[int, ...]
) -> list[Combatant]:
    """Returns the targets of an item.

    By default what helps is for the user, and what harms for whoever it is fighting.
    """
    effect, name = used.effect, used.stack.name
    if named:
        targets = fight.by_ids(named)
        if used.kind == ItemKind.SCROLL:
            spells.admit_targets(fight, used.name, named)
        else:
            targets = [each for each in targets if not each.out]
    elif not effect:
        return []
    elif used.kind == ItemKind.POTION or effect.on_caster or helps(effect):
        targets = [user]
    else:
        targets = fight.by_ids(user.foes[:1] if effect.takes_one else user.foes)
    if not targets:
        gone = listed(each.name for each in fight.by_ids(named))
        why = f"{gone}: out of the fight. " if gone else ""
        raise AgainstTheRules(f"{why}{user.name} has nobody to use the {name} on. Name a target.")
    return targets


def _spend(play: Play, user: Combatant, used: Usable, targets: list[Combatant]) -> None:
    stack = used.stack
    is_for_the_user = len(targets) == 1 and targets[0] is user
    names = () if is_for_the_user else tuple(each.name for each in targets)
    left = supplies.spend(user, stack)
    has_charges = stack.item.charges is not None
    play.emit(ItemUsed(user.name, stack.name, names, left, has_charges, user.player is None))


def _throw(play: Play, thrower: Combatant, flask: Usable, target: Combatant) -> None:
    """Throws a flask at the target.

    Holy water is thrown at the living all the same, or a refusal would tell who is undead.
    """
    if target is thrower:
        raise AgainstTheRules(f"{thrower.name} can't throw that at themselves. Name a foe.")
    if thrower.is_charmed_by(target.side):
        raise AgainstTheRules(f"{thrower.name} is charmed, and attacks {target.side} no more.")
    missile = items.missile_of(flask)
    play.rules.admit_attack(thrower, (missile,), ORDINARY)
    play.admit_rolls(1)
    _spend(play, thrower, flask, [target])
    row = flask.stack.item.row
    if row and "undead-only" in row.traits and not target.stats.undead:
        play.emit(Unaffected((target.name,)))
        return
    told = len(play.events)
    blows = play.rules.shot(play.fight, thrower, target, (missile,), ORDINARY)
    resolve_blows(play, blows[:1])  # There is one flask, however fast its thrower is.
    for event in play.events[told:]:
        if isinstance(event, Attacked) and _clings(play.fight, event, target):
            assert flask.effect and flask.effect.damage
            target.splashes += (
                Splash(flask.name, flask.effect.damage, flask.effect.type, event.hit),
            )


def _clings(fight: Fight, throw: Attacked, target: Combatant) -> bool:
    """Does a thrown flask cling to its target, to burn again next round?

    It does not if it did no harm, or if a shield has turned it already to save a life.
    """
    if not throw.wound or throw.wound.resisted == "no harm" or target.is_slain:
        return False
    return throw.hit is None or any(each.id == throw.hit for each in fight.hits)
