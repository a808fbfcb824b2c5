"""What is asked of combat: an attack, a retreat, a parry, a rank, the front or a shield."""

import re
from dataclasses import dataclass

from msgspec.structs import replace

from bot import limits
from bot.engine import commands
from bot.engine.combat.front import Front
from bot.engine.combat.shields import answerable
from bot.engine.combat.subduing import only_the_subdued
from bot.engine.commands import ORDINARY, How, Situation
from bot.engine.conditions import REAR
from bot.engine.rolls import Kind
from bot.engine.state import Combatant
from bot.engine.weapons import choose
from bot.errors import AgainstTheRules, Unreadable, quoted
from bot.notation.pack import Item
from bot.notation.reader.damage import DAMAGE, read_damage
from bot.notation.text import fold, listed, one_line
from bot.service.access import Access, Who, is_standing
from bot.service.carried import weapon_or_ammunition
from bot.service.names import Filter
from bot.service.requests.request import (
    Aftermath,
    Answer,
    DoneBy,
    Question,
    Request,
    Resolved,
    Scope,
    Secrecy,
    ask_first,
    ids,
    names_in_public,
    with_names,
)
from bot.service.views.secrets import Audience


@dataclass(frozen=True)
class TakeRank(Request):
    """Goes to the rear, or comes to the front."""

    action = "Condition"
    scope = Scope.FIGHT
    secrecy = Secrecy.NEVER
    the_hidden = None
    waits_as = None

    who: Who
    rear: bool

    def resolve(self, access: Access) -> Resolved:
        movers = ids(access.own(self.who))
        if self.rear:
            return Resolved(commands.AddCondition(movers, REAR.name))
        return Resolved(commands.RemoveCondition(movers, REAR.name))

    def undo_label(self, aftermath: Aftermath) -> str:
        verb = "Adding" if self.rear else "Lifting"
        return with_names(f"{verb} {REAR.name}", names_in_public(aftermath))


@dataclass(frozen=True)
class SetFront(Request):
    """Says how many of the GM's can reach the party. None is any number."""

    action = "Front"
    scope = Scope.FIGHT
    secrecy = Secrecy.NEVER
    the_hidden = None
    waits_as = None

    width: int | None

    def resolve(self, access: Access) -> Resolved:
        access.require_gm("set the front")
        return Resolved(commands.SetFront(self.width))


@dataclass(frozen=True)
class Attack(Request):
    """The options of /melee, /shoot and /odds."""

    scope = Scope.FIGHT
    the_hidden = DoneBy("attacker")
    waits_as = None

    kind: Kind
    target: Who | None = None
    attacker: Who | None = None
    weapon: str | None = None
    situation: Situation = ORDINARY
    force: bool = False
    subdue: bool = False
    is_picked: bool = False  # The target is from a menu, which may be older than its knockout.
    accepted: str = ""

    @property
    def action(self) -> str:
        return "Melee" if self.kind == "melee" else "Missile"

    @property
    def secrecy(self) -> Secrecy:
        """A weapon may be named with its dice or its plus, which a miss does not show."""
        return Secrecy.ALWAYS if self.weapon else Secrecy.IN_AN_ORDER

    def resolve(self, access: Access) -> Resolved:
        if self.force:
            access.require_gm("force a roll", "Leave force out.")
        targets = access.find(self.target) if self.target else []
        if self.is_picked and (subdued := only_the_subdued(access.fight, ids(targets))):
            warning = f"{listed(each.name for each in subdued)}: subdued already."
            ask_first(access, self, warning, "Strike anyway")
        places = Front(access.fight)

        def suits(attacker: Combatant) -> bool:
            if not targets:
                return any(foe not in attacker.fought for foe in attacker.foes)
            if self.kind == "melee":
                free = not places.keeps_back(attacker)
            else:
                free = not (attacker.foes or choose(attacker, "missile") is None)
            return free and any(target.side != attacker.side for target in targets)

        attackers = access.actors(self.attacker, suits)
        weapon, ammunition = self.arms(attackers[0])
        return Resolved(
            commands.Attack(
                self.kind,
                ids(attackers),
                ids(targets),
                weapon,
                self.situation,
                self.force,
                ammunition=ammunition,
                subdue=self.subdue,
            )
        )

    def arms(self, attacker: Combatant) -> tuple[str, Item | None]:
        """Returns the weapon that is named, or the ammunition if that is what `weapon` names."""
        typed = one_line(self.weapon or "")[: limits.STAT_LINE.most]
        return weapon_or_ammunition(attacker, typed) if self.kind == "missile" else (typed, None)


@dataclass(frozen=True)
class Retreat(Request):
    action = "Retreat"
    scope = Scope.FIGHT
    secrecy = Secrecy.IN_AN_ORDER
    the_hidden = None
    waits_as = None

    who: Who | None
    how: How

    def resolve(self, access: Access) -> Resolved:
        if self.how == "free":
            access.require_gm("part fighters without dice", "Choose fighting or flee.")
        leavers = access.actors(self.who, lambda leaver: leaver.foes)
        return Resolved(commands.Retreat(ids(leavers), self.how))


@dataclass(frozen=True)
class Parry(Request):
    action = "Parry"
    scope = Scope.FIGHT
    secrecy = Secrecy.IN_AN_ORDER
    the_hidden = None
    waits_as = None

    who: Who | None
    ally: str | None = None

    def resolve(self, access: Access) -> Resolved:
        access.rules.require("parrying")
        parriers = access.actors(self.who, lambda parrier: not parrier.parry)
        ally = access.one(self.ally).id if self.ally else None
        return Resolved(commands.Parry(ids(parriers), ally))


@dataclass(frozen=True)
class Shield(Request):
    action = "Shield"
    scope = Scope.FIGHT
    secrecy = Secrecy.NEVER
    the_hidden = None
    waits_as = None

    who: Who | None
    hit: str | None = None

    def resolve(self, access: Access) -> Resolved:
        return Resolved(self._named(access, self.hit) if self.hit else self._best(access))

    def _best(self, access: Access) -> commands.Shield:
        who, fight = self.who, access.fight
        struck = [each.victim for each, _ in answerable(fight, access.rules, fight.hits)]
        if access.is_gm and not who:
            _ask_whose_shield(access, fight.by_ids(dict.fromkeys(struck)))
        if who:
            return commands.Shield(ids(access.own(who, _standing_or(struck))))
        fallen = [each for each in access.mine() if each.id in struck and each.hp <= 0]
        own = fallen[:1] or access.actors(None, lambda victim: victim.id in struck)
        return commands.Shield(ids(own))

    def _named(self, access: Access, hit: str) -> commands.Shield:
        """Returns the command that answers one hit, named by its number or by who struck it."""
        who, fight = self.who, access.fight
        victims = (
            access.own(who, _standing_or([each.victim for each in fight.hits]))
            if who
            else filter(access.may_act_for, fight.combatants.values())
        )
        typed, mine = fold(hit).lstrip("#"), ids(victims)
        # To refuse a secret hit in other words would tell that its victim has a shield.
        reader = Audience.of(fight, access.rules.options, access.caller.user_id)
        known = (each for each in fight.hits if reader.knows(fight.combatants[each.victim]))
        numbered = [each for each in known if str(each.id) == typed and not who]
        named = [
            open_hit
            for open_hit in fight.hits
            if open_hit.victim in mine and typed in (str(open_hit.id), fold(open_hit.attacker))
        ]
        for found in numbered + named:
            return commands.Shield(ids(access.own((found.victim,))), found.id)
        raise AgainstTheRules(
            "That hit is not open. A hit can be answered once, until its side has had a step."
        )


def _standing_or(struck: list[int]) -> Filter:
    """Returns a filter for a group's name, which takes in the fallen who have a hit to answer."""
    return lambda member: is_standing(member) or member.id in struck


def _ask_whose_shield(access: Access, victims: list[Combatant]) -> None:
    """Asks the GM whose shield is meant, unless nobody or just one of the GM's own was hit.

    The GM may act for anyone, so a guess could spend a use that a player was keeping.
    """
    if not victims or (len(victims) == 1 and victims[0].id in ids(access.mine())):
        return
    answers = [Answer(each.name, Shield((each.id,))) for each in victims]
    raise Question("Whose shield? Pick one, or name anyone with /shield who.", answers)


def one_off(situation: Situation, text: str | None) -> Situation:
    """Returns the situation with one attack's `damage`: dice such as `2d6`, or a multiple, `x2`."""
    if not (typed := fold(text or "")[:40]):
        return situation
    if times := re.fullmatch(r"[x×*] ?([1-9])|([1-9]) ?[x×]", typed):
        return replace(situation, times=int(times[1] or times[2]))
    if not re.fullmatch(DAMAGE, typed):
        raise Unreadable(f"I can't read {quoted(text or '')} as damage. Try 2d6, or x2.")
    return replace(situation, damage=read_damage(typed))
