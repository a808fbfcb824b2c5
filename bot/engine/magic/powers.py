"""What a power does when it is used, and turning the undead."""

from bot.engine import figures
from bot.engine.conditions import BROKEN
from bot.engine.effects import afflict, wounds
from bot.engine.effects.lasting import give_condition
from bot.engine.events import PowerUsed, Reminded, Turned, Unaffected
from bot.engine.magic import slots
from bot.engine.play import Play
from bot.engine.state import Combatant
from bot.errors import AgainstTheRules, quoted
from bot.notation.effects import power_text
from bot.notation.stats import Damage, Power
from bot.notation.text import fold

_TURNED_HIT_DICE = Damage(((2, 6),))


def power_named(user: Combatant, name: str) -> Power:
    powers = user.stats.powers
    found = [each for each in powers if fold(each.name) == fold(name)]
    found = found or [each for each in powers if f" {fold(name)}" in f" {fold(each.name)}"]
    if len(found) != 1:
        has = ", ".join(each.name for each in powers) or "none; /encounter edit adds one"
        raise AgainstTheRules(
            f"I can't tell which power {quoted(name)} is. {user.name} has: {has}."
        )
    if found[0] not in slots.ready_powers(user):
        raise AgainstTheRules(f"{user.name} has used {found[0].name} up until a rest.")
    return found[0]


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
