"""What the table applies by hand: hit points, saving throws and conditions."""

import dataclasses
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, TypeVar

from bot import limits
from bot.engine import commands, events
from bot.engine.commands import AnyCommand, Situation
from bot.engine.conditions import BANDAGED, KNOWN, OUT, usual_condition
from bot.engine.state import PARTY, Fight
from bot.errors import AgainstTheRules, Unreadable, quoted
from bot.notation.conditions import DEATH_WORDS, condition_key, spellings
from bot.notation.effects import read_modifiers
from bot.notation.expression import read_amount
from bot.notation.stats import Effect, Hazard
from bot.notation.text import fold, nearest, one_line, plain, read_name
from bot.service.access import Access
from bot.service.requests.privilege import Privilege, trespass_on
from bot.service.requests.request import (
    Aftermath,
    DoneTo,
    Request,
    Resolved,
    Scope,
    Secrecy,
    actors_named,
    ids,
    names_in_public,
    with_names,
)

T = TypeVar("T")


@dataclass(frozen=True)
class ChangeHp(Request):
    action = "Hit points"
    scope = Scope.EITHER
    secrecy = Secrecy.ALWAYS
    the_hidden = DoneTo("who")
    waits_as = "hp"

    who: str
    change: str
    half: str | None = None
    type: str = ""

    def resolve(self, access: Access) -> Resolved:
        sign, amount = read_change(
            self.change, read_amount, "damage or healing", "for damage", "to heal", "the hit points"
        )
        are_friends = all(each.player or each.side == PARTY for each in access.find(self.who))
        everyone = (access.to_help if sign == "+" and are_friends else access.own)(self.who)
        halved = access.find(self.half) if self.half else []
        return Resolved(commands.ChangeHp(ids(everyone), sign, amount, ids(halved), self.type))


@dataclass(frozen=True)
class AddCondition(Request):
    action = "Condition"
    scope = Scope.EITHER
    secrecy = Secrecy.NEVER
    the_hidden = DoneTo("who")
    waits_as = "condition add"

    who: str
    name: str
    rounds: int | None = None
    prowess: int | None = None
    defense: int | None = None
    lasting: bool | None = None
    effect: str | None = None

    def resolve(self, access: Access) -> Resolved:
        usual, remark = usual_condition(read_name(self.name)), ""
        limits.TITLE.check(len(self.effect or ""), "Give it fewer effects.")
        effect = read_modifiers(self.effect or "")
        # Whoever needs a bandage cannot ask for one.
        everyone = (access.to_help if self._is_a_bandage else access.own_or_fellows)(self.who)
        if any(each.condition_among(OUT) == usual.name for each in everyone):
            access.require_gm("bring someone back into the fight")
        if usual.name not in KNOWN and not (self.prowess or self.defense or effect.has_modifiers):
            near = nearest(usual.name, KNOWN, cutoff=0.75)
            remark = f"That is only a note. Did you mean {near[0]}?" if near else ""
        try:
            access.rules.admit_situation(
                Situation(
                    prowess=None if usual.damage or usual.advantage else usual.prowess or None
                )
            )
        except AgainstTheRules as refusal:
            remark = "" if effect.has_modifiers else f"Here it is only a note. {refusal}"
        command = commands.AddCondition(
            ids(everyone), usual.name, self.rounds, self.prowess, self.defense, self.lasting, effect
        )
        return Resolved(command, (remark,))

    def trespass(self, access: Access, command: AnyCommand) -> Privilege | None:
        assert isinstance(command, commands.AddCondition)
        victims = () if self._is_a_bandage else command.who
        return trespass_on(access, command, victims, "puts a condition on")

    @property
    def _is_a_bandage(self) -> bool:
        """Is it a bandage and nothing more?"""
        numbers = self.prowess or self.defense or self.effect or self.rounds is not None
        return usual_condition(read_name(self.name)) == BANDAGED and not numbers

    def undo_label(self, aftermath: Aftermath) -> str:
        name = usual_condition(read_name(self.name)).name
        return with_names(f"Adding {name}", names_in_public(aftermath))


@dataclass(frozen=True)
class RemoveCondition(Request):
    action = "Condition"
    scope = Scope.EITHER
    secrecy = Secrecy.NEVER
    the_hidden = DoneTo("who")
    waits_as = "condition remove"

    who: str
    name: str

    def resolve(self, access: Access) -> Resolved:
        everyone, name = (
            access.own(self.who, lambda combatant: combatant.hp > 0),
            read_name(self.name),
        )
        if any(each.condition_among(OUT).startswith(fold(name)) for each in everyone):
            access.require_gm("bring someone back into the fight")
        return Resolved(commands.RemoveCondition(ids(everyone), name))

    def undo_label(self, aftermath: Aftermath) -> str:
        ended = next(each for each in aftermath.public if isinstance(each, events.ConditionEnded))
        return with_names(f"Lifting {ended.condition}", names_in_public(aftermath))


def read_change(
    text: str, read: Callable[[str], T], question: str, less: str, more: str, what: str
) -> tuple[Literal["-", "+", "="], T]:
    """Reads a change such as `-5`, `+1d6` or `=8` into its sign, and the amount that `read` gives.

    A bare number is refused, with words that say what each sign does.
    """
    typed = one_line(plain(text))
    sign: Literal["-", "+", "="]
    for sign in ("-", "+", "="):
        if typed.startswith(sign):
            return sign, read(typed[1:].strip())
    amount = read(typed)
    raise Unreadable(
        f"Is {quoted(typed)} {question}? Write -{amount} {less}, +{amount} {more}, "
        f"or ={amount} to set {what}."
    )


@dataclass(frozen=True)
class Save(Request):
    action = "Saving throw"
    scope = Scope.EITHER
    secrecy = Secrecy.NEVER
    the_hidden = DoneTo("who")
    waits_as = "save"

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
        savers = access.own_or_fellows(self.who) if self.who else access.actors(None)
        return Resolved(commands.Save(ids(savers), effect, damage), (remark,))

    def trespass(self, access: Access, command: AnyCommand) -> Privilege | None:
        assert isinstance(command, commands.Save)
        return trespass_on(access, command, command.who, "forces a saving throw on")

    def spelled_out(self, fight: Fight, command: AnyCommand) -> Request:
        return dataclasses.replace(self, who=actors_named(fight, command))
