"""Powers, items and turning the undead. Each takes the place of the round's attack."""

from bot.engine import figures, items, slots
from bot.engine.actions import using
from bot.engine.commands import Turn, Use
from bot.engine.conditions import BROKEN
from bot.engine.effects import afflict, wounds
from bot.engine.effects.lasting import give_condition
from bot.engine.events import PowerUsed, Reminded, Turned, Unaffected
from bot.engine.play import Play, require_able
from bot.engine.state import Combatant, Fight
from bot.errors import AgainstTheRules, quoted
from bot.notation.effects import power_text
from bot.notation.pack import Item, find, is_familiar, with_words
from bot.notation.stats import Damage, Power
from bot.notation.text import fold

_TURNED_HIT_DICE = Damage(((2, 6),))


def is_too_late(user: Combatant) -> bool:
    """Is it too late in the round for the user to use a power?

    A power takes the place of all the round's blows, even those struck in reply.
    """
    return user.struck or not user.has_action


def admit(fight: Fight, user: Combatant, order: Use | Turn) -> None:
    if isinstance(order, Use) and (item := item_named(user, order.power)):
        using.admit(fight, user, items.usable(user, item), order.targets)
    elif isinstance(order, Use):
        afflict.damage_dice(power_named(user, order.power).effect, user)
    elif not figures.turning_level(user.stats):
        raise AgainstTheRules(
            f"{user.name} is no cleric, and can't turn the undead. A paladin can from level 3."
        )


def item_named(user: Combatant, name: str) -> Item | None:
    """Returns the item that a name means, unless it is a power's. Usable items come first."""
    if not user.pack or any(fold(each.name) == fold(name) for each in user.stats.powers):
        return None
    if item := find(user.pack, name):
        return item
    if any(f" {fold(name)}" in f" {fold(each.name)}" for each in user.stats.powers):
        return None
    near = with_words(user.pack, name)
    near = [each.item for each in items.ready_items(user) if each.item in near] or near
    if len(near) > 1:
        raise AgainstTheRules(f"Say which: {', '.join(each.name for each in near)}.")
    return near[0] if near else None


def power_named(user: Combatant, name: str) -> Power:
    powers = user.stats.powers
    found = [each for each in powers if fold(each.name) == fold(name)]
    found = found or [each for each in powers if f" {fold(name)}" in f" {fold(each.name)}"]
    if not powers and (user.pack or is_familiar(Item(name))):
        raise AgainstTheRules(
            f"{user.name} has no {quoted(name)}. /pack show lists what they carry."
        )
    if len(found) != 1:
        has = ", ".join(each.name for each in powers) or "none; /encounter edit adds one"
        raise AgainstTheRules(
            f"I can't tell which power {quoted(name)} is. {user.name} has: {has}."
        )
    if found[0] not in slots.ready_powers(user):
        raise AgainstTheRules(f"{user.name} has used {found[0].name} up until a rest.")
    return found[0]


def use(play: Play, order: Use | Turn) -> None:
    fight = play.fight

    def act(user: Combatant) -> None:
        require_able(user)
        admit(fight, user, order)
        if isinstance(order, Use) and (item := item_named(user, order.power)):
            using.use(play, user, items.usable(user, item), order.targets)
            user.used_item = True
        elif isinstance(order, Use):
            use_power(play, user, power_named(user, order.power), _targets(fight, user, order))
        else:
            turn_undead(play, user, _targets(fight, user, order))
        user.busy = user.attacked = True
        user.attack_step = fight.step

    play.admitted(fight.these(order.who), act)


def _targets(fight: Fight, user: Combatant, order: Use | Turn) -> list[Combatant]:
    """Returns the targets of a power or a turning, and refuses if there are none.

    By default a power goes at whoever the user is fighting, and a turning at the undead foes, or at
    every foe if none is undead.
    """
    if order.targets:
        named = fight.these(order.targets)
    elif isinstance(order, Use):
        named = fight.these(user.foes)
    else:
        foes = fight.foes_of(user.side)
        named = [each for each in foes if each.stats.undead] or foes
    if not (targets := [each for each in named if not each.out]):
        raise AgainstTheRules(f"{user.name} has nobody to use that on. Name a target.")
    return targets


def use_power(play: Play, user: Combatant, power: Power, targets: list[Combatant]) -> None:
    slots.spend_power(user, power)
    names, left = tuple(each.name for each in targets), slots.uses_left(user, power)
    play.emit(PowerUsed(user.name, power.name, names, left, user.player is None, power.effect.type))
    if play.rules.options.specials == "on":
        afflict.afflict(
            play, power.effect, afflict.Source(user, power.name, is_magic=True), targets
        )
    else:
        play.emit(Reminded(user.name, power_text(power)))


def turn_undead(play: Play, cleric: Combatant, targets: list[Combatant]) -> None:
    """Turns or destroys the undead among the targets.

    One roll is set against every kind. It reaches at least one of those that it beats.
    """
    level = figures.turning_level(cleric.stats)
    needs = {each.id: figures.turning(level, each.stats) for each in targets}
    faces = play.dice.pool(2) if any(map(str.isdigit, needs.values())) else ()
    kinds = dict.fromkeys((each.kind, needs[each.id]) for each in targets)
    play.emit(Turned(cleric.name, faces, tuple(kinds)))
    beaten = [
        target
        for target in targets
        if (need := needs[target.id]) and (need.isalpha() or sum(faces) >= int(need))
        if need == "D" or not target.broken
    ]
    if not beaten:
        play.emit(Unaffected(tuple(each.name for each in targets)))
        return
    reached = afflict.weakest(beaten, afflict.rolled(play, _TURNED_HIT_DICE, "hit dice"))
    for target in reached or [
        min(beaten, key=lambda target: figures.hit_dice_of(target.stats).whole)
    ]:
        if needs[target.id] == "D":
            wounds.slay(play, target)
        else:
            give_condition(play, target, BROKEN)
