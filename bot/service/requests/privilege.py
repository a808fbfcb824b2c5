"""What a player may not do unasked at a strict table, judged by its effect and not its wording."""

from typing import NamedTuple

from bot.engine import commands, figures
from bot.engine.actions.powers import item_named
from bot.engine.casting import Resource
from bot.engine.commands import Ids, Recruit
from bot.engine.conditions import DECIDING, KNOWN, usual_condition
from bot.engine.items import ready_items
from bot.engine.state import Combatant, Fight
from bot.engine.step import step
from bot.notation.conditions import condition_key
from bot.notation.dice import Dice
from bot.notation.pack import item_text
from bot.notation.spells import known_spells, read_spell, spell_key
from bot.notation.stats import Effect
from bot.notation.text import listed, visible
from bot.notation.tidy import class_text
from bot.service.access import Access


class Privilege(NamedTuple):
    reason: str  # It follows "That", and says enough to tell when it has gone stale.
    members: Ids = ()  # Whom it is about.


class _Loaded(NamedTuple):
    """For trying a command out without throwing any real dice."""

    high: bool

    def randint(self, a: int, b: int, /) -> int:
        return b if self.high else a


def privilege_of(access: Access, command: commands.AnyCommand) -> Privilege | None:
    if isinstance(command, commands.LevelUp) and command.max_hp is None:
        return None
    if isinstance(command, commands.Cast | commands.Use) and access.lender:
        # It takes its turn before the GM's eyes. But with no spell step, a spell lands at once.
        if isinstance(command, commands.Use) or access.rules.has_spell_step:
            return None
        return Privilege("casts a home-made spell") if _is_home_made(command.spell) else None
    dice = Dice(_Loaded(high=not isinstance(command, commands.Save)))
    after, _ = step(access.fight, command, access.rules, dice)
    if isinstance(command, commands.Cast):
        is_away = any(map(access.camp.fights_of, access.camp.these(command.who)))
        unseen = Privilege("casts out of turn, from outside a fight") if is_away else None
        return _of_spell(command.spell) or unseen
    if isinstance(command, commands.Memorize):
        return _of_memorizing(access.camp, command)
    if isinstance(command, commands.Use) and _is_hostile_item(access, command):
        return Privilege("uses an item that harms or hinders")
    if isinstance(command, commands.ChangePack) and command.item.count > 0:
        whose = listed(each.name for each in access.camp.these(command.who))
        return Privilege(f"adds {item_text(command.item)} to the pack of {whose}", command.who)
    if isinstance(command, commands.Add):
        return _of_joining(access, command.recruits[0])
    for old in access.fight.combatants.values():
        if reason := _of_change(access, command, old, after.combatants.get(old.id)):
            member = old.member if access.lender else old.id
            return Privilege(reason, (member,) if member else ())
    return None


def _of_change(
    access: Access, command: commands.AnyCommand, old: Combatant, new: Combatant | None
) -> str:
    if new is None:
        is_in_danger = access.fight.fights_of(old) or old.foes or _deciding(old) or old.is_slain
        return f"takes {old.name} out of harm's way" if is_in_danger else ""
    if old.is_slain and not new.is_slain:
        return f"raises {old.name} from the dead"
    if isinstance(command, commands.Edit | commands.LevelUp) and _standing(old) != _standing(new):
        return f"changes {old.name} from {_standing(old)} to {_standing(new)}"
    if new.max_hp > old.max_hp:
        return f"raises {old.name}'s maximum hit points from {old.max_hp} to {new.max_hp}"
    if isinstance(command, commands.ChangeHp):
        return ""
    if gained := _deciding(new) - _deciding(old):
        return f"makes {old.name} {', '.join(sorted(gained))}"
    if lost := _deciding(old) - _deciding(new):
        return f"makes {old.name} no longer {', '.join(sorted(e.split()[0] for e in lost))}"
    if isinstance(command, commands.AddCondition) and command.effect.has_modifiers:
        return f"gives {old.name} a home-made effect"
    return ""


def _of_joining(access: Access, recruit: Recruit) -> Privilege | None:
    """Joining again under an old name would heal."""
    if recruit.member:
        return None
    member = access.camp.namesake(recruit.name)
    if member and member.is_slain:
        return Privilege(f"puts a new {member.name} in the place of the dead", (member.id,))
    if member and not access.camp.fights_of(member):
        return Privilege(f"gives {member.name} a new sheet", (member.id,))
    for each in access.camp.departed:
        if visible(each.name) == visible(recruit.name):
            how = "dead" if each.was_slain else "the worse for wear"
            return Privilege(f"brings back {each.name} as new, who left the party {how}")
    return None


def _of_memorizing(camp: Fight, command: commands.Memorize) -> Privilege | None:
    """Spells are chosen freely after a rest, until one is cast or a fight begins."""
    for each in camp.these(command.who):
        if camp.fights_of(each):
            return Privilege(f"changes {each.name}'s spells during a fight", (each.id,))
        if any(spent.resource == Resource.SPELL for spent in each.used_today):
            return Privilege(f"changes {each.name}'s spells without a rest", (each.id,))
    return None


def _of_spell(text: str) -> Privilege | None:
    """Judged by the spell alone, since its targets can be picked afterwards."""
    spell = read_spell(text)
    if not (effect := spell.effect):
        # A note that is named after a condition would be that condition.
        is_condition = spell.note and condition_key(spell.name) in KNOWN
        return Privilege("casts a spell that harms or hinders") if is_condition else None
    if _is_home_made(text):
        return Privilege("casts a home-made spell")
    if effect.raises:
        return Privilege("casts a spell that raises the dead")
    return Privilege("casts a spell that harms or hinders") if _is_hostile(effect) else None


def _is_home_made(spell: str) -> bool:
    effect, known = read_spell(spell).effect, known_spells().get(spell_key(spell))
    return bool(effect) and (not known or effect != known.effect)


def _is_hostile(effect: Effect) -> bool:
    """Does it harm or hinder? The answer is the same for a spell and for an item."""
    given = usual_condition(effect.condition)
    harms = effect.damage or effect.scale or effect.kills or effect.drain
    is_lasting_harm = effect.save and (effect.lasting or given.lasting)
    return bool(harms or given.name in DECIDING or is_lasting_harm)


def _is_hostile_item(access: Access, command: commands.Use) -> bool:
    """Judged by the item, since trying it out may happen to do nothing."""
    for user in access.fight.these(command.who):
        item = item_named(user, command.power)
        for each in ready_items(user):
            if each.item == item and each.effect:
                return _is_hostile(each.effect)
    return False


def _standing(combatant: Combatant) -> str:
    """Its class, level and XP. XP that an edit gives is still on the line."""
    stats = combatant.stats
    xp = stats.xp if stats.xp is not None else combatant.xp
    bonus = f" {stats.xp_bonus:+d}%" if stats.xp_bonus else ""
    return f"{class_text(stats)} with {figures.xp_at(stats) if xp is None else xp:,} XP{bonus}"


def _deciding(combatant: Combatant) -> set[str]:
    """Each condition that decides whether it can act or be attacked, and for how long."""
    found = set()
    for each in combatant.conditions:
        if each.name in DECIDING and each.rounds_left is not None:
            found.add(f"{each.name} (rounds:{each.rounds_left})")
        elif each.name in DECIDING:
            found.add(f"{each.name} (lasting)" if each.lasting else each.name)
    return found
