"""What is asked of a member's pack."""

import dataclasses
from dataclasses import dataclass

from msgspec.structs import replace

from bot import limits
from bot.engine import commands
from bot.engine.commands import AnyCommand
from bot.engine.state import Fight
from bot.errors import AgainstTheRules, Unreadable
from bot.notation.pack import Item, item_text, read_gold, read_item
from bot.notation.text import listed
from bot.service.access import Access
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
        return Resolved(commands.ChangePack(ids(members), _counted(self.item, self.count)))

    def privilege(self, access: Access, command: AnyCommand) -> Privilege | None:
        assert isinstance(command, commands.ChangePack)
        try_out(access, command)
        if command.item.count <= 0:
            return None
        whose = listed(each.name for each in access.camp.by_ids(command.who))
        return Privilege(f"adds {item_text(command.item)} to the pack of {whose}", command.who)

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
        item, receiver = _counted(self.item, self.count), access.one(self.to)
        command = commands.Give((giver.id,), item, receiver.id)
        # A refusal would tell how full a secret pack is, so only a player's keeps room.
        if receiver.player and not access.may_act_for(receiver):
            kinds = len(try_out(access, command).combatants[receiver.id].pack)
            if kinds > len(receiver.pack):
                limits.GIFTS.check(kinds, f"{receiver.name}'s player or the GM can add more.")
        return Resolved(command)


def _counted(text: str, count: int | None) -> Item:
    item = read_item(text)
    if read_gold(text) is not None or item.name.lower() in ("gp", "gold"):
        raise Unreadable("Gold goes in the purse. Use /party gold.")
    if count is not None and item.count != 1:
        raise Unreadable("Give the number once: in the item, or as count.")
    item = item if count is None else replace(item, count=count)
    limits.ITEM_COUNT.check(abs(item.count), "Use a smaller count.")
    return item
