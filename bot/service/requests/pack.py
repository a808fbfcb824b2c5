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
from bot.notation.read_item import money_in, read_item
from bot.notation.text import listed
from bot.service.access import Access
from bot.service.carried import named, one_carried, only
from bot.service.requests.party import named_members
from bot.service.requests.privilege import Privilege, try_out
from bot.service.requests.request import Request, Resolved, Scope, Secrecy, actors_named, ids


@dataclass(frozen=True)
class ChangePack(Request):
    action = "Pack"
    scope = Scope.PARTY
    secrecy = Secrecy.FOR_THE_GMS_OWN
    the_hidden = None
    waits_as = "pack change"

    item: str
    count: int | None = None
    who: str | None = None

    def resolve(self, access: Access) -> Resolved:
        members = named_members(access, self.who)
        wanted = _counted(self.item, self.count)
        changes = tuple(_change(member, wanted) for member in members)
        return Resolved(commands.ChangePack(ids(members), changes))

    def privilege(self, access: Access, command: AnyCommand) -> Privilege | None:
        assert isinstance(command, commands.ChangePack)
        try_out(access, command)
        stack, is_of_charges = command.changes[0]
        if stack.count <= 0:
            return None
        added = amount_text(stack.name, stack.count, True) if is_of_charges else item_text(stack)
        whose = listed(each.name for each in access.camp.by_ids(command.who))
        return Privilege(f"adds {added} to the pack of {whose}", command.who)

    def spelled_out(self, fight: Fight, command: AnyCommand) -> Request:
        return dataclasses.replace(self, who=actors_named(fight, command))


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
        wanted, receiver = _counted(self.item, self.count), access.one(self.to)
        item = one_carried(giver, carried(giver), wanted).item
        command = commands.Give((giver.id,), item, wanted.count, receiver.id)
        # A refusal would tell how full a secret pack is, so only a player's keeps room.
        if receiver.player and not access.may_act_for(receiver):
            kinds = len(try_out(access, command).combatants[receiver.id].pack)
            if kinds > len(receiver.pack):
                limits.GIFTS.check(kinds, f"{receiver.name}'s player or the GM can add more.")
        return Resolved(command)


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


def _counted(text: str, count: int | None) -> Stack:
    stack = read_item(text)
    if money_in(text) is not None or stack.item.name in ("gp", "sp", "cp", "gold"):
        raise Unreadable("Gold goes in the purse. Use /party gold.")
    if count is not None and stack.count != 1:
        raise Unreadable("Give the number once: in the item, or as count.")
    stack = stack if count is None else replace(stack, count=count)
    limits.ITEM_COUNT.check(abs(stack.count), "Use a smaller count.")
    return stack
