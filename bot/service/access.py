"""One user's access to a running fight: whom they can name, and for whom they may act."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from bot.engine.rounds.orders import held_orders
from bot.engine.ruleset import RuleSet
from bot.engine.state import Combatant, Fight
from bot.errors import NotAllowed, Refusal, UnknownName, quoted
from bot.service.caller import Caller
from bot.service.names import Filter, Names
from bot.storage.history import Revision

_ABANDONED_SECONDS = 30 * 24 * 3600
# Combatants are named by typed text, or by the ids that a control holds.
Who = str | tuple[int, ...]


class Stamp(NamedTuple):
    """The fight and step that a control was made for. It expires with them."""

    fight: int
    step: int | None  # None for a control that outlives its step.
    party: int = 0  # For a control that belongs to a party, and to no fight.
    is_chosen: bool = False  # The user has picked that party from several.

    @classmethod
    def of_party(cls, number: int) -> "Stamp":
        return cls(0, None, number)


class NoFight(Refusal):
    def __init__(self) -> None:
        super().__init__("No fight is running here. Open one with /encounter start.")


class Expired(Refusal):
    def __init__(self) -> None:
        super().__init__(
            "That control has expired: the fight has moved on. Use the latest tracker; "
            "/encounter status reposts it."
        )


def is_standing(combatant: Combatant) -> bool:
    return not combatant.out


@dataclass
class Access:
    caller: Caller
    fight: Fight  # Between fights, and for a command to the party, this is the camp.
    rules: RuleSet
    last_change: int = 0
    lender: Fight | None = None  # The camp that `fight` borrows its members from.
    is_confirmed: bool = False  # The GM has said yes, so nobody is asked again.

    @cached_property
    def _names(self) -> Names:
        return Names(self.fight)

    @property
    def is_gm(self) -> bool:
        """Is the user the GM or a co-GM?"""
        return self.fight.is_run_by(self.caller.user_id)

    @property
    def is_co_gm(self) -> bool:
        return self.is_gm and not self.fight.belongs_to(self.caller.user_id)

    @property
    def camp(self) -> Fight:
        return self.lender or self.fight

    @property
    def is_strict(self) -> bool:
        """Must a player ask the GM before helping themselves?"""
        return self.rules.options.trust == "gm"

    @property
    def is_abandoned(self) -> bool:
        return not self.fight.has_a_gm or self.caller.at - self.last_change >= _ABANDONED_SECONDS

    def require_gm(self, what: str, instead: str = "Ask them.") -> None:
        if not self.fight.has_a_gm:
            instead = (
                f"There is none in {self.fight.called}: any of its players can name one with "
                "/encounter gm."
            )
        if not self.is_gm:
            raise NotAllowed(f"Only the GM can {what}. {instead}")

    def find(self, who: Who, prefer: Filter = is_standing) -> list[Combatant]:
        if isinstance(who, str):
            return self._names.find(who, prefer)
        if found := self.fight.by_ids(who):
            return found
        raise UnknownName("That combatant has left the fight. Pick another.")

    def one(self, who: Who) -> Combatant:
        first, *others = self.find(who)
        if others:
            raise UnknownName(f"{quoted(str(who))} is a group. Name one, such as {first.name}.")
        return first

    def may_act_for(self, combatant: Combatant) -> bool:
        return self.is_gm or combatant.player == self.caller.user_id

    def own(self, who: Who, prefer: Filter = is_standing) -> list[Combatant]:
        """Returns those named, and refuses if the user may not act for any one of them."""
        found = self.find(who, prefer)
        for combatant in found:
            if not self.may_act_for(combatant):
                raise NotAllowed(
                    f"{combatant.name} is not yours. Name your own character, or ask the GM."
                )
        return found

    @property
    def has_a_part(self) -> bool:
        """Is the user the GM, or a player in the fight or its party?"""
        return self.caller.user_id in self.fight.users() | self.camp.users()

    def require_a_part(self) -> None:
        if not self.has_a_part:
            raise NotAllowed(
                f"You have nobody in {self.fight.called}. Press Join, or use /encounter join."
            )

    def to_help(self, who: Who) -> list[Combatant]:
        """Returns those named, whoever runs them, but not for a passer-by."""
        self.require_a_part()
        return self.find(who)

    def own_or_fellows(self, who: Who) -> list[Combatant]:
        """Finds the user's own, or between fights any member, for the GM to confirm."""
        return self.find(who) if self.fight.is_camp and self.mine() else self.own(who)

    def mine(self) -> list[Combatant]:
        """Returns the user's own characters and, for the GM, the monsters too."""
        runners = (self.caller.user_id, None) if self.is_gm else (self.caller.user_id,)
        return [each for each in self.fight.combatants.values() if each.player in runners]

    def actors(self, who: Who | None, suits: Filter = bool) -> list[Combatant]:
        """Returns those named, or else the one of the user's own who is readiest to act."""
        if who:
            return self.own(who)
        mine = self.mine()
        if not mine and self.is_gm:
            raise NotAllowed("You run nobody here. Name who acts.")
        if not mine:
            raise NotAllowed(
                f"You have nobody in {self.fight.called}. Press Join, or use /encounter join."
            )
        waiting = held_orders(self.fight)

        def readiness(combatant: Combatant) -> tuple[bool, ...]:
            spent = combatant.has_acted or combatant.id in waiting
            return (
                not combatant.out,
                bool(suits(combatant)),
                self.fight.goes_along(combatant),
                self.fight.acts(combatant),
                combatant.able,
                not spent,
            )

        return [max(mine, key=readiness)]


def require_running(head: Revision | None, at: Stamp | None) -> Revision:
    """Returns `head`, the channel's latest change, if its fight is running.

    It refuses a control whose stamp, `at`, is for another fight or step.
    """
    if not head or head.fight.ended:
        raise Expired if at else NoFight
    if at and at[:2] not in ((head.number, head.fight.step), (head.number, None)):
        raise Expired
    return head
