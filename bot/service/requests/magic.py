"""Spells, powers, saving throws and the GM's own rolls."""

from dataclasses import dataclass
from typing import ClassVar, Literal

from bot import limits
from bot.engine import commands
from bot.engine.actions.powers import item_named, power_named
from bot.engine.conditions import KNOWN
from bot.engine.figures import turning_level
from bot.engine.state import PARTY, Combatant
from bot.errors import AgainstTheRules, Unreadable, quoted
from bot.notation import spells
from bot.notation.conditions import DEATH_WORDS, condition_key, spellings
from bot.notation.expression import read_amount
from bot.notation.pack import usual_name
from bot.notation.stats import CASTERS, Effect, Hazard
from bot.notation.text import fold, nearest, read_name
from bot.service.access import Access, NoFight, Who
from bot.service.requests.request import Resolved, Scope, ids


@dataclass(frozen=True)
class Cast:
    scope: ClassVar = Scope.EITHER
    spell: str
    caster: Who | None
    target: Who | None = None

    def resolve(self, access: Access) -> Resolved:
        casters = access.actors(
            self.caster, lambda one: one.stats.calling in CASTERS or one.stats.spells
        )
        text = read_name(self.spell, limits.TITLE)
        if "(" not in text:
            own = (each for each in casters[0].stats.spells if "(" in each)
            text = next(
                (each for each in own if spells.spell_key(each) == spells.spell_key(text)), text
            )
        if text not in casters[0].stats.spells:
            spells.refuse_unknown_effect(text)
        targets, remark = ids(access.find(self.target)) if self.target else (), ""
        if not (spell := spells.read_spell(text)).effect:
            near = nearest(text, (each.name for each in spells.classic_spells()), cutoff=0.85)
            if near and not spell.levels:
                remark = f"The GM applies that spell. Did you mean {near[0]}?"
            elif targets:
                remark = "The GM applies that spell."
        return Resolved(commands.Cast(ids(casters), text, targets), (remark,))


@dataclass(frozen=True)
class Memorize:
    scope: ClassVar = Scope.PARTY
    who: Who
    add: str = ""  # Names, parted by semicolons. It is text so that a petition can store it.
    forget: str = ""

    def resolve(self, access: Access) -> Resolved:
        add, forget = (tuple(filter(None, each.split("; "))) for each in (self.add, self.forget))
        return Resolved(commands.Memorize(ids(access.own(self.who)), add, forget))


@dataclass(frozen=True)
class Aim:
    scope: ClassVar = Scope.EITHER
    caster: int
    targets: tuple[int, ...] = ()
    person: bool | None = None

    def resolve(self, access: Access) -> Resolved:
        if self.person is not None:
            access.require_gm("say who is a person")
        targets = ids(access.find(self.targets)) if self.targets else ()
        return Resolved(commands.Aim(ids(access.own((self.caster,))), targets, self.person))


@dataclass(frozen=True)
class Use:
    scope: ClassVar = Scope.EITHER
    power: str
    who: Who | None = None
    target: Who | None = None

    def resolve(self, access: Access) -> Resolved:
        name = read_name(self.power, limits.TITLE)
        packed = usual_name(name)  # `flask of oil` is packed as `oil`.

        def has_it(each: Combatant) -> bool:
            in_pack = any(fold(packed) in fold(item.name) for item in each.pack)
            return in_pack or any(fold(name) in fold(power.name) for power in each.stats.powers)

        users = access.actors(self.who, has_it)
        is_power = any(fold(name) == fold(each.name) for each in users[0].stats.powers)
        if not is_power and (item := item_named(users[0], packed)):
            name = item.name
        elif len(users) == 1 or access.fight.is_camp:
            name = power_named(users[0], name).name
        if access.fight.is_camp and not all(item_named(each, name) for each in users):
            raise NoFight
        targets = ids(access.find(self.target)) if self.target else ()
        return Resolved(commands.Use(ids(users), name, targets))


@dataclass(frozen=True)
class Turn:
    who: Who | None = None
    target: Who | None = None

    def resolve(self, access: Access) -> Resolved:
        clerics = access.actors(self.who, lambda each: turning_level(each.stats))
        targets = ids(access.find(self.target)) if self.target else ()
        return Resolved(commands.Turn(ids(clerics), targets))


@dataclass(frozen=True)
class Save:
    scope: ClassVar = Scope.EITHER
    vs: Hazard
    who: str | None = None
    damage: str | None = None
    type: str = ""
    success: Literal["half", "none"] = "half"
    fail: str | None = None
    rounds: int | None = None
    bonus: int = 0

    def resolve(self, access: Access) -> Resolved:
        if access.is_gm and not self.who:
            raise AgainstTheRules("Say who saves, such as who:Party or who:Orc 1-3.")
        fail = read_name(self.fail) if self.fail else ""
        kills, remark = condition_key(fail) in DEATH_WORDS, ""
        if fail and not kills and condition_key(fail) not in KNOWN:
            meanings = spellings() | dict.fromkeys(DEATH_WORDS, "death")
            if near := nearest(fail, meanings, cutoff=0.8):
                raise Unreadable(
                    f"I don't know {quoted(fail)}. Did you mean {meanings[near[0]]}? For a note, "
                    "use other words."
                )
            remark = f"{quoted(fail)} is only a note: the GM applies it."
        if self.rounds is not None and (kills or not fail):
            raise Unreadable(
                "rounds is how long a condition lasts. Name one in fail, or leave it out."
            )
        effect = Effect(
            self.vs,
            self.bonus,
            half=self.success == "half",
            type=self.type,
            condition="" if kills else fail,
            rounds=self.rounds,
            kills=kills,
        )
        damage = read_amount(self.damage.strip().lstrip("-−")) if self.damage else None
        return Resolved(commands.Save(ids(access.actors(self.who)), effect, damage), (remark,))


@dataclass(frozen=True)
class CheckMorale:
    scope: ClassVar = Scope.EITHER
    who: str | None = None
    modifier: int = 0

    def resolve(self, access: Access) -> Resolved:
        access.require_gm("check morale")
        everyone = access.fight.combatants.values()
        foes = [each for each in everyone if each.side != PARTY] or everyone
        return Resolved(
            commands.CheckMorale(ids(access.find(self.who) if self.who else foes), self.modifier)
        )


@dataclass(frozen=True)
class React:
    scope: ClassVar = Scope.EITHER
    modifier: int = 0

    def resolve(self, access: Access) -> Resolved:
        access.require_gm("roll a reaction")
        return Resolved(commands.React(self.modifier))
