"""What the table applies by hand: hit points and conditions."""

import re
from typing import NamedTuple

from bot.engine import commands
from bot.engine.commands import Situation
from bot.engine.conditions import KNOWN, OUT, usual_condition
from bot.errors import AgainstTheRules, Unreadable, quoted
from bot.notation.expression import read_amount
from bot.notation.text import fold, nearest, one_line, plain, read_name
from bot.service.access import Access
from bot.service.requests.request import Resolved, ids


class ChangeHp(NamedTuple):
    who: str
    change: str
    half: str | None = None

    def resolve(self, access: Access) -> Resolved:
        everyone, halved = access.own(self.who), access.own(self.half) if self.half else []
        typed = one_line(plain(self.change))
        parts = re.fullmatch(r"([-+=]) ?(.+)", typed)
        if not parts:
            amount = read_amount(typed)
            raise Unreadable(
                f"Is {quoted(typed)} damage or healing? Write -{amount} for damage, "
                f"+{amount} to heal, or ={amount} to set the hit points."
            )
        sign, amount = parts[1], read_amount(parts[2])
        return Resolved(commands.ChangeHp(ids(everyone), sign, amount, ids(halved)))  # type: ignore[arg-type]


class AddCondition(NamedTuple):
    who: str
    name: str
    rounds: int | None = None
    prowess: int | None = None
    defense: int | None = None

    def resolve(self, access: Access) -> Resolved:
        everyone, usual, remark = access.own(self.who), usual_condition(read_name(self.name)), ""
        if any(each.condition_among(OUT) == usual.name for each in everyone):
            access.require_gm("bring someone back into the fight")
        if usual.name not in KNOWN and not (self.prowess or self.defense):
            near = nearest(usual.name, KNOWN, cutoff=0.75)
            remark = f"That is only a note. Did you mean {near[0]}?" if near else ""
        try:
            access.rules.admit_situation(Situation(prowess=usual.prowess or None))
        except AgainstTheRules as refusal:
            remark = f"Here it is only a note. {refusal}"
        command = commands.AddCondition(
            ids(everyone), usual.name, self.rounds, self.prowess, self.defense
        )
        return Resolved(command, (remark,))


class RemoveCondition(NamedTuple):
    who: str
    name: str

    def resolve(self, access: Access) -> Resolved:
        everyone, name = access.own(self.who, lambda each: each.hp > 0), read_name(self.name)
        if any(each.condition_among(OUT).startswith(fold(name)) for each in everyone):
            access.require_gm("bring someone back into the fight")
        return Resolved(commands.RemoveCondition(ids(everyone), name))
