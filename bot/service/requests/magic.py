"""What is asked of magic: casting, aiming and memorizing spells, powers, and turning."""

import dataclasses
from dataclasses import dataclass

from msgspec import structs

from bot import limits
from bot.engine import commands, events
from bot.engine.casting import Resource
from bot.engine.commands import AnyCommand
from bot.engine.effects.afflict import helps, hinders
from bot.engine.figures import spell_slots, turning_level
from bot.engine.magic.powers import power_named
from bot.engine.magic.slots import spells_of_level
from bot.engine.pack.items import Usable, ready_items
from bot.engine.state import Combatant, Fight
from bot.errors import AgainstTheRules, quoted
from bot.notation import spells
from bot.notation.belongings import is_familiar
from bot.notation.spells import Spell, known_spells, read_spell, spell_key
from bot.notation.stats import CASTERS, Power
from bot.notation.text import fold, nearest, read_name
from bot.service.access import Access, NoFight, Who
from bot.service.carried import has_no, items_to_use, only, read_or_none
from bot.service.requests.privilege import Privilege, privilege_by_effect, trespass_on, try_out
from bot.service.requests.request import (
    Aftermath,
    Answer,
    DoneBy,
    Question,
    Request,
    Resolved,
    Scope,
    Secrecy,
    actors_named,
    ids,
)

_OFFERED = 9


@dataclass(frozen=True)
class Cast(Request):
    action = "Spell"
    scope = Scope.EITHER
    secrecy = Secrecy.FOR_THE_GMS_OWN
    the_hidden = DoneBy("caster")
    waits_as = "cast"

    spell: str
    caster: Who | None
    target: Who | None = None
    is_whole: bool = False  # The caster has said that the name is no part of another spell's.
    untargeted: bool = False  # Between fights it goes off with no target, and waits for none.

    def resolve(self, access: Access) -> Resolved:
        casters = access.actors(
            self.caster, lambda caster: caster.stats.calling in CASTERS or caster.stats.spells
        )
        text, listed = read_name(self.spell, limits.TITLE), casters[0].stats.spells
        targets = ids(access.find(self.target)) if self.target else ()
        if "(" not in text:
            text = self._completed(text, casters[0], access)
            own = (each for each in listed if "(" in each)
            text = next((each for each in own if spell_key(each) == spell_key(text)), text)
        if text not in listed:
            spells.refuse_unknown_effect(text)
        remark = "The GM applies that spell." if targets and not read_spell(text).effect else ""
        command = commands.Cast(ids(casters), text, targets, untargeted=self.untargeted)
        return Resolved(command, (remark,))

    def _completed(self, text: str, caster: Combatant, access: Access) -> str:
        """Returns the name of the spell that was meant, and asks if that is not certain."""
        own = [read_spell(each).name for each in caster.stats.spells]
        is_whole = spell_key(text) in {*map(spell_key, own), *spells.classic_by_key()}
        if is_whole or self.is_whole or access.is_confirmed:
            return text
        levels = range(1, len(spell_slots(caster.stats)) + 1)
        ready = [name for level in levels for name in spells_of_level(caster, level)]
        classic = [each.name for each in spells.classic_spells()]
        meant = spells.part_of(text, own or ready) or spells.part_of(text, classic)
        if len(meant) == 1 and (meant[0] in own or fold(meant[0]).startswith(fold(text))):
            return meant[0]
        meant = meant or nearest(text, [*own, *classic], cutoff=0.8)[:1]
        if not meant:
            return text
        answers = [Answer(name, dataclasses.replace(self, spell=name)) for name in meant[:_OFFERED]]
        answers.append(Answer("A spell of my own", dataclasses.replace(self, is_whole=True)))
        raise Question(f"Which spell is {quoted(text)}?", answers)

    def trespass(self, access: Access, command: AnyCommand) -> Privilege | None:
        assert isinstance(command, commands.Cast)
        return _spell_on_others(access, command, command.spell)

    def privilege(self, access: Access, command: AnyCommand) -> Privilege | None:
        assert isinstance(command, commands.Cast)
        if access.lender:
            # In a fight the GM sees a spell coming, unless there is no spell step to wait for.
            is_sudden = not access.rules.has_spell_step and _is_home_made(command.spell)
            return Privilege("casts a home-made spell") if is_sudden else None
        try_out(access, command)
        is_away = any(map(access.camp.fights_of, access.camp.by_ids(command.who)))
        unseen = Privilege("casts out of turn, from outside a fight") if is_away else None
        return _of_spell(command.spell) or unseen

    def spelled_out(self, fight: Fight, command: AnyCommand) -> Request:
        assert isinstance(command, commands.Cast)
        caster, target = actors_named(fight, command), _as_typed(fight, self.target)
        return dataclasses.replace(self, spell=command.spell, caster=caster, target=target)


@dataclass(frozen=True)
class Memorize(Request):
    action = "Memorizing"
    scope = Scope.PARTY
    secrecy = Secrecy.FOR_THE_GMS_OWN
    the_hidden = None
    waits_as = "memorize"

    who: Who
    add: str = ""  # Names, parted by semicolons. It is text so that a petition can store it.
    forget: str = ""

    def resolve(self, access: Access) -> Resolved:
        add, forget = (tuple(filter(None, each.split("; "))) for each in (self.add, self.forget))
        return Resolved(commands.Memorize(ids(access.own(self.who)), add, forget))

    def privilege(self, access: Access, command: AnyCommand) -> Privilege | None:
        """Lets spells be chosen freely after a rest, until one is cast or a fight begins."""
        try_out(access, command)
        for caster in access.own(self.who):
            if access.camp.fights_of(caster):
                return Privilege(f"changes {caster.name}'s spells during a fight", (caster.id,))
            if any(spent.resource == Resource.SPELL for spent in caster.used_today):
                return Privilege(f"changes {caster.name}'s spells without a rest", (caster.id,))
        return None

    def spelled_out(self, fight: Fight, command: AnyCommand) -> Request:
        return dataclasses.replace(self, who=actors_named(fight, command))


@dataclass(frozen=True)
class Aim(Request):
    action = "Spell"
    scope = Scope.EITHER
    secrecy = Secrecy.NEVER
    the_hidden = None
    waits_as = "cast"

    caster: int
    targets: tuple[int, ...] = ()
    person: bool | None = None

    def resolve(self, access: Access) -> Resolved:
        if self.person is not None:
            access.require_gm("say who is a person")
        targets = ids(access.find(self.targets)) if self.targets else ()
        return Resolved(commands.Aim(ids(access.own((self.caster,))), targets, self.person))

    def trespass(self, access: Access, command: AnyCommand) -> Privilege | None:
        assert isinstance(command, commands.Aim)
        casting = access.fight.combatants[self.caster].casting
        return _spell_on_others(access, command, casting.spell) if casting else None

    def privilege(self, access: Access, command: AnyCommand) -> Privilege | None:
        """Lets it pass, since the spell was judged when it was cast."""
        return None

    def spelled_out(self, fight: Fight, command: AnyCommand) -> Request:
        """Returns the spell, named again with its targets, which aims it just the same."""
        caster = fight.combatants[self.caster]
        assert caster.casting
        return Cast(caster.casting.spell, caster.name, _as_typed(fight, self.targets))


@dataclass(frozen=True)
class Use(Request):
    action = "Power"
    scope = Scope.EITHER
    secrecy = Secrecy.IN_AN_ORDER
    the_hidden = DoneBy("who")
    waits_as = "use"

    power: str
    who: Who | None = None
    target: Who | None = None

    def resolve(self, access: Access) -> Resolved:
        name = read_name(self.power, limits.TITLE)

        def has_it(user: Combatant) -> bool:
            has_power = any(fold(name) in fold(power.name) for power in user.stats.powers)
            return has_power or bool(items_to_use(user, name))

        users = access.actors(self.who, has_it)
        first, item = users[0], None
        if found := items_to_use(first, name):
            stack = only(found)
            name, item = stack.name, stack.item
        elif len(users) == 1 or access.fight.is_camp:
            typed = read_or_none(name)
            if not first.stats.powers and (first.pack or (typed and is_familiar(typed.item))):
                raise has_no(first, name)
            name = power_named(first, name).name
        if access.fight.is_camp and not item:
            _admit_between_fights(access.fight, users, name)
        targets = ids(access.find(self.target)) if self.target else ()
        return Resolved(commands.Use(ids(users), name, targets, item))

    def trespass(self, access: Access, command: AnyCommand) -> Privilege | None:
        assert isinstance(command, commands.Use)
        for item in _items_used(access, command):
            if deed := _unkindness(item):
                return trespass_on(access, command, command.targets, deed)
        return None

    def privilege(self, access: Access, command: AnyCommand) -> Privilege | None:
        assert isinstance(command, commands.Use)
        if access.lender:  # In a fight, a use takes its turn before the GM's eyes.
            return None
        by_effect = privilege_by_effect(access, command)
        if any(map(_is_hostile, _items_used(access, command))):
            return Privilege("uses an item that harms or hinders")
        return by_effect if command.item else Privilege("uses a power between fights")

    def spelled_out(self, fight: Fight, command: AnyCommand) -> Request:
        who, target = actors_named(fight, command), _as_typed(fight, self.target)
        return dataclasses.replace(self, who=who, target=target)

    def card_title(self, aftermath: Aftermath) -> str:
        is_item = any(isinstance(event, events.ItemUsed) for event in aftermath.happened)
        return "Item" if is_item else self.action


@dataclass(frozen=True)
class Turn(Request):
    action = "Turning"
    scope = Scope.FIGHT
    secrecy = Secrecy.IN_AN_ORDER
    the_hidden = DoneBy("who")
    waits_as = None

    who: Who | None = None
    target: Who | None = None

    def resolve(self, access: Access) -> Resolved:
        clerics = access.actors(self.who, lambda cleric: turning_level(cleric.stats))
        targets = ids(access.find(self.target)) if self.target else ()
        return Resolved(commands.Turn(ids(clerics), targets))


def works_between_fights(power: Power) -> bool:
    """Does the power only help? Any other takes its turn in a fight, before the GM's eyes."""
    return helps(power.effect) and not hinders(power.effect, power.name)


def _admit_between_fights(camp: Fight, users: list[Combatant], name: str) -> None:
    for user in users:
        if not works_between_fights(power_named(user, name)):
            raise NoFight
        if camp.fights_of(user):
            raise AgainstTheRules(f"{user.name} is in a fight. Use {name} there.")


def _as_typed(fight: Fight, who: Who | None) -> str | None:
    """Returns those whom a menu picked by name, which is how a petition keeps and shows them."""
    return ", ".join(each.name for each in fight.by_ids(who)) if isinstance(who, tuple) else who


def _spell_on_others(
    access: Access, command: commands.Cast | commands.Aim, text: str
) -> Privilege | None:
    deed = _unkindness(read_spell(text))
    return trespass_on(access, command, command.targets, deed) if deed else None


def _unkindness(magic: Spell | Usable) -> str:
    """Returns what a spell or an item could do against its target, or nothing if it is harmless.

    The bot cannot tell what one that the GM applies will do, unless it is marked as kindly.
    """
    if _is_hostile(magic):
        return "harms or hinders"
    return "" if magic.effect or spells.is_kindly(magic.name) else "may harm or hinder"


def _of_spell(text: str) -> Privilege | None:
    """Judges a spell by itself alone, since its targets can be picked afterwards."""
    spell = read_spell(text)
    if _is_home_made(text):
        return Privilege("casts a home-made spell")
    if spell.effect and spell.effect.raises:
        return Privilege("casts a spell that raises the dead")
    return Privilege("casts a spell that harms or hinders") if _is_hostile(spell) else None


def _is_home_made(spell: str) -> bool:
    effect, known = read_spell(spell).effect, known_spells().get(spell_key(spell))
    return bool(effect) and (not known or effect != known.effect)


def _is_hostile(magic: Spell | Usable) -> bool:
    """Could what the bot plays of a spell or an item harm or hinder?"""
    name, effect, note = magic.name, magic.effect, magic.note
    if note:  # One that the GM applies leaves its name as a condition.
        return hinders(structs.replace(note, condition=name), name)
    return effect is not None and hinders(effect, name)


def _items_used(access: Access, command: commands.Use) -> list[Usable]:
    """Returns the items that a use is judged by, since trying it out may happen to do nothing."""
    return [
        usable
        for user in access.fight.by_ids(command.who)
        for usable in ready_items(user)
        if usable.stack.item == command.item
    ]
