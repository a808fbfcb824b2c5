"""What combatants do in a round."""

import dataclasses
import re
from dataclasses import dataclass
from typing import Literal

from msgspec.structs import replace

from bot import limits
from bot.engine import commands, events
from bot.engine.actions.encounter import reaction_of
from bot.engine.actions.shields import answerable
from bot.engine.commands import ORDINARY, How, Situation
from bot.engine.conditions import REAR
from bot.engine.events import AnyEvent
from bot.engine.rolls import Kind
from bot.engine.state import PARTY, Combatant
from bot.engine.weapons import choose
from bot.errors import AgainstTheRules, NotAllowed, Unreadable, quoted
from bot.notation.reader.damage import DAMAGE, read_damage
from bot.notation.text import fold, listed, one_line, round_name
from bot.service.access import Access, Expired, Who
from bot.service.requests.request import (
    Aftermath,
    Answer,
    DoneBy,
    Question,
    Request,
    Resolved,
    Scope,
    Secrecy,
    ids,
    names_in_public,
    with_names,
)


@dataclass(frozen=True)
class Initiative(Request):
    action = "Initiative"
    scope = Scope.FIGHT
    secrecy = Secrecy.NEVER
    the_hidden = None
    waits_as = None

    def resolve(self, access: Access) -> Resolved:
        if not access.is_gm and not access.mine():
            raise NotAllowed("Only someone in the fight can roll initiative. Press Join first.")
        ambush = access.fight.ambush
        if access.is_gm and ambush and ambush.combatants and len(access.fight.sides()) < 2:
            raise AgainstTheRules("The party's foes are all hidden. Reveal some in GM view first.")
        return Resolved(commands.Initiative())


@dataclass(frozen=True)
class Next(Request):
    action = "Next"
    scope = Scope.FIGHT
    secrecy = Secrecy.NEVER
    the_hidden = None
    waits_as = None

    def resolve(self, access: Access) -> Resolved:
        access.require_gm("close a step", "Tell them when you are done.")
        return Resolved(commands.Next())

    def undo_label(self, aftermath: Aftermath) -> str:
        fight = aftermath.before
        closed = "the declarations" if fight.declaring else "the spell step"
        if fight.acting:
            closed = fight.places_left()[0].called
        return f"Next (closing {closed} in {round_name(fight.round)})"


@dataclass(frozen=True)
class Pass(Request):
    action = "Done"
    scope = Scope.FIGHT
    secrecy = Secrecy.NEVER
    the_hidden = None
    waits_as = None

    def resolve(self, access: Access) -> Resolved:
        return Resolved(commands.Pass(ids(access.mine())))


@dataclass(frozen=True)
class Wield(Request):
    action = "Weapon"
    scope = Scope.FIGHT
    secrecy = Secrecy.IN_AN_ORDER
    the_hidden = None
    waits_as = None

    who: Who
    routine: int

    def resolve(self, access: Access) -> Resolved:
        (wielder,) = access.own(self.who)
        if self.routine >= len(wielder.stats.routines):
            raise Expired
        return Resolved(commands.Wield((wielder.id,), self.routine))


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
class Meet(Request):
    """The party's choice before initiative, when it is not to fight."""

    scope = Scope.FIGHT
    secrecy = Secrecy.NEVER
    the_hidden = None
    waits_as = None

    choice: Literal["flee", "parley", "wait"]
    is_agreed: bool = False  # The presser has said that the whole party flees.

    @property
    def action(self) -> str:
        return self.choice.capitalize()

    def resolve(self, access: Access) -> Resolved:
        """Returns the party's choice as a command. The GM's click lets its best speaker speak."""
        if not access.is_gm and not access.mine():
            raise NotAllowed("Only someone in the fight can choose that. Press Join first.")
        if self.choice == "flee" and not (access.is_gm or self.is_agreed):
            self._ask_who_runs(access)
        speakers = access.fight.members(PARTY) if access.is_gm else access.mine()
        return Resolved(commands.Meet(self.choice, ids(speakers)))

    def for_the_gm(self, aftermath: Aftermath) -> list[AnyEvent]:
        """Returns the monsters' reaction, unless the party is running from them."""
        if self.choice == "flee":
            return super().for_the_gm(aftermath)
        reaction = aftermath.after.reaction
        rolled: list[AnyEvent] = [
            event for event in aftermath.happened if isinstance(event, events.ReactionRolled)
        ]
        return rolled or [events.Reminded("Reaction", f"{reaction}, {reaction_of(reaction)}")]

    def _ask_who_runs(self, access: Access) -> None:
        """Keeps one player's click from deciding for the others."""
        party = [each for each in access.fight.members(PARTY) if each.able]
        own = [each for each in party if access.may_act_for(each)]
        if len(own) == len(party):
            return
        answers = [Answer("All have agreed", dataclasses.replace(self, is_agreed=True))]
        if own:
            names = listed(each.name for each in own)
            answers.append(Answer(f"Only {names}", Retreat(ids(own), "flee")))
        raise Question("Who flees? The whole party goes only if all have agreed.", answers)


@dataclass(frozen=True)
class AllAttack(Request):
    action = "All attack"
    scope = Scope.FIGHT
    secrecy = Secrecy.NEVER
    the_hidden = None
    waits_as = None

    def resolve(self, access: Access) -> Resolved:
        access.require_gm("order All attack", "Pick your own target under Melee… or Shoot…")
        return Resolved(commands.AllAttack(ids(access.mine())))

    def undo_label(self, aftermath: Aftermath) -> str:
        return self.action


@dataclass(frozen=True)
class Attack(Request):
    """The options of /melee, /shoot and /odds."""

    scope = Scope.FIGHT
    secrecy = Secrecy.IN_AN_ORDER
    the_hidden = DoneBy("attacker")
    waits_as = None

    kind: Kind
    target: Who | None = None
    attacker: Who | None = None
    weapon: str | None = None
    situation: Situation = ORDINARY
    force: bool = False

    @property
    def action(self) -> str:
        return "Melee" if self.kind == "melee" else "Missile"

    def resolve(self, access: Access) -> Resolved:
        if self.force:
            access.require_gm("force a roll", "Leave force out.")
        targets = access.find(self.target) if self.target else []

        def suits(attacker: Combatant) -> bool:
            if not targets:
                return any(foe not in attacker.fought for foe in attacker.foes)
            free = self.kind == "melee" or not (
                attacker.foes or choose(attacker, "missile") is None
            )
            return free and any(target.side != attacker.side for target in targets)

        who = ids(access.actors(self.attacker, suits))
        weapon = one_line(self.weapon or "")[: limits.STAT_LINE.most]
        return Resolved(
            commands.Attack(self.kind, who, ids(targets), weapon, self.situation, self.force)
        )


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
class Cancel(Request):
    action = "Cancel"
    scope = Scope.EITHER
    secrecy = Secrecy.IN_AN_ORDER
    the_hidden = None
    waits_as = None

    who: Who | None

    def resolve(self, access: Access) -> Resolved:
        waiting = {actor for order in access.fight.held for actor in order.who}
        actors = access.actors(self.who, lambda actor: actor.id in waiting or actor.casting)
        return Resolved(commands.Cancel(ids(actors)))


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
            _ask_whose_shield(access, fight.these(dict.fromkeys(struck)))
        return commands.Shield(ids(access.actors(who, lambda victim: victim.id in struck)))

    def _named(self, access: Access, hit: str) -> commands.Shield:
        """Returns the command that answers one hit, named by its number or by who struck it."""
        who, fight = self.who, access.fight
        victims = access.own(who) if who else filter(access.may_act_for, fight.combatants.values())
        typed, mine = fold(hit).lstrip("#"), ids(victims)
        numbered = [each for each in fight.hits if str(each.id) == typed and not who]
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
