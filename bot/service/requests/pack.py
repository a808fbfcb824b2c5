"""What is asked of a member's pack."""

import dataclasses
from dataclasses import dataclass

from msgspec.structs import replace

from bot import limits
from bot.engine import commands
from bot.engine.commands import AnyCommand
from bot.engine.pack.contents import carried
from bot.engine.state import Combatant, Fight
from bot.errors import AgainstTheRules, Unreadable
from bot.notation.item_text import amount_text, item_text
from bot.notation.pack import Stack
from bot.notation.read_item import read_items
from bot.notation.text import listed
from bot.service.access import Access, Who
from bot.service.carried import named, one_carried, only
from bot.service.requests.party import Award, named_members
from bot.service.requests.privilege import Privilege, try_out
from bot.service.requests.request import Request, Resolved, Scope, Secrecy, actors_named, ids


@dataclass(frozen=True)
class ChangePack(Request):
    action = "Pack"
    scope = Scope.PARTY
    secrecy = Secrecy.FOR_THE_GMS_OWN
    the_hidden = None
    waits_as = "pack change"

    item: str  # It may be a list.
    count: int | None = None
    who: Who | None = None

    def resolve(self, access: Access) -> Resolved:
        return Resolved(_changing(named_members(access, self.who), self.item, self.count))

    def privilege(self, access: Access, command: AnyCommand) -> Privilege | None:
        assert isinstance(command, commands.ChangePack)
        try_out(access, command)
        added = ", ".join(
            amount_text(stack.name, stack.count, True) if is_of_charges else item_text(stack)
            for stack, is_of_charges in command.changes[0]
            if stack.count > 0
        )
        if not added:
            return None
        whose = listed(each.name for each in access.camp.by_ids(command.who))
        return Privilege(f"adds {added} to the pack of {whose}", command.who)

    def spelled_out(self, fight: Fight, command: AnyCommand) -> Request:
        return dataclasses.replace(self, who=actors_named(fight, command))


@dataclass(frozen=True)
class Hoard(Award):
    """An award of coins and things together, which one undo takes back."""

    things: str = ""
    bearer: Who = ()

    def resolve(self, access: Access) -> Resolved:
        award = super().resolve(access).command
        assert isinstance(award, commands.Award)
        if self.things:
            if not self.bearer:
                raise Unreadable("Pick who carries the things.")
            award = replace(award, things=_changing([access.one(self.bearer)], self.things))
        return Resolved(award)


@dataclass(frozen=True)
class Give(Request):
    action = "Gift"
    scope = Scope.PARTY
    secrecy = Secrecy.NEVER
    the_hidden = None
    waits_as = None

    item: str
    to: str
    count: int | None = None
    who: str | None = None

    def resolve(self, access: Access) -> Resolved:
        giver, *others = named_members(access, self.who)
        if others:
            raise AgainstTheRules(f"Name one giver, such as {giver.name}.")
        wanted, *more = _counted(self.item, self.count)
        if more:
            raise Unreadable("Give one kind of thing at a time.")
        receiver = access.one(self.to)
        item = one_carried(giver, carried(giver), wanted).item
        command = commands.Give((giver.id,), item, wanted.count, receiver.id)
        # A refusal would tell how full a secret pack is, so only a player's keeps room.
        if receiver.player and not access.may_act_for(receiver):
            kinds = len(try_out(access, command).combatants[receiver.id].pack)
            if kinds > len(receiver.pack):
                limits.GIFTS.check(kinds, f"{receiver.name}'s player or the GM can add more.")
        return Resolved(command)


def _changing(members: list[Combatant], text: str, count: int | None = None) -> commands.ChangePack:
    """Returns the command that makes the same changes to each member's pack."""
    wanted = _counted(text, count)
    changes = tuple(tuple(_change(member, stack) for stack in wanted) for member in members)
    return commands.ChangePack(ids(members), changes)


def _change(member: Combatant, wanted: Stack) -> commands.Change:
    """Returns a change to one member's pack. A wand that is named without charges is recharged."""
    if wanted.count < 0:
        stack = one_carried(member, carried(member), wanted)
    else:
        found = named(member.pack, wanted.item)
        wands = [stack for stack in found if stack.item.charges is not None]
        stack = only(wands) if wands else wanted
    is_of_charges = stack.item.charges is not None and wanted.item.charges is None
    return commands.Change(replace(stack, count=wanted.count), is_of_charges)


def _counted(text: str, count: int | None) -> list[Stack]:
    """Reads a list of things. A `count` is for each of them."""
    stacks = read_items(text)
    if count is not None:
        if any(stack.count != 1 for stack in stacks):
            raise Unreadable("Give the number once: in the item, or as count.")
        stacks = [replace(stack, count=count) for stack in stacks]
    for stack in stacks:
        limits.ITEM_COUNT.check(abs(stack.count), "Use a smaller count.")
    return stacks
