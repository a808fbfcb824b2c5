"""What the table applies by hand: hit points and conditions."""

from msgspec.structs import replace

from bot import limits
from bot.engine.actions import spells
from bot.engine.actions.blows import take_out
from bot.engine.actions.play import Play
from bot.engine.commands import AddCondition, ChangeHp, RemoveCondition, Situation
from bot.engine.conditions import key_of, usual_condition
from bot.engine.events import ConditionAdded, ConditionEnded, Health, HpChanged, HpRolled
from bot.errors import AgainstTheRules, quoted
from bot.notation.expression import roll_amount
from bot.notation.text import listed

_MOST_ROUNDS = 1_000


def change_hp(play: Play, command: ChangeHp) -> None:
    fight, setting = play.fight, command.change == "="
    everyone = fight.these(command.who)
    if strays := [each.name for each in fight.these(command.half) if each not in everyone]:
        raise AgainstTheRules(
            f"{listed(strays)} would take half, but is not in who. Add them there."
        )
    result = roll_amount(command.amount, play.dice)
    limits.HIT_POINTS.check(abs(result.total), "Use a smaller number.")
    if result.faces:
        secret = setting and any(each.player is None for each in everyone)
        play.emit(HpRolled(str(command.amount), result.faces, result.total, secret))
    spells.set_off_first(play)
    for each in everyone:
        half = each.id in command.half
        amount = result.total if setting else max(result.total, 0)
        amount = amount // 2 if half else amount
        change = amount - each.hp if setting else -amount if command.change == "-" else amount
        if setting:
            each.max_hp = max(each.max_hp, amount)
        change = min(change, each.max_hp - each.hp)
        each.hp += change
        each.hurt += max(-change, 0)
        if each.hp <= 0:
            take_out(fight, each)
        play.emit(HpChanged(each.name, None if setting else change, half, Health.of(each)))


def add_condition(play: Play, command: AddCondition) -> None:
    fight = play.fight
    play.rules.admit_situation(Situation(prowess=command.prowess))
    if abs(command.defense or 0) > 2:
        raise AgainstTheRules("Defense goes from −2 to +2.")
    if not 0 <= (command.rounds or 0) <= _MOST_ROUNDS:
        raise AgainstTheRules(f"Rounds go from 0 to {_MOST_ROUNDS:,}. Leave it out for no end.")
    usual = usual_condition(command.name)
    condition = replace(
        usual,
        prowess=usual.prowess if command.prowess is None else command.prowess,
        defense=usual.defense if command.defense is None else command.defense,
        until=None if command.rounds is None else fight.round + command.rounds,
    )
    by_nature = command.rounds is None and (usual.lasting or fight.is_camp)
    lasting = by_nature if command.lasting is None else command.lasting
    condition = replace(condition, lasting=lasting, brought=fight.is_camp and not lasting)
    everyone = fight.these(command.who)
    spells.set_off_first(play)
    for each in everyone:
        others = [old for old in each.conditions if key_of(old.name) != key_of(condition.name)]
        limits.CONDITIONS.check(len(others) + 1, "Remove one first.")
        each.conditions = (*others, condition)
        if not each.able:
            fight.part(each)
    play.emit(ConditionAdded(tuple(each.name for each in everyone), condition))


def remove_condition(play: Play, command: RemoveCondition) -> None:
    everyone = play.fight.these(command.who)
    present = {key_of(old.name): old.name for each in everyone for old in each.conditions}
    wanted = key_of(command.name)
    near = [wanted] if wanted in present else [key for key in present if key.startswith(wanted)]
    if len(near) != 1:
        raise AgainstTheRules(
            f"I can't find {quoted(command.name)} on {listed(each.name for each in everyone)}. "
            f"Conditions there: {', '.join(present.values()) or 'none'}."
        )
    freed = []
    for each in everyone:
        kept = tuple(old for old in each.conditions if key_of(old.name) != near[0])
        if kept != each.conditions:
            each.conditions = kept
            freed.append(each.name)
    play.emit(ConditionEnded(tuple(freed), present[near[0]]))
