"""What is asked of a member's pack."""

from dataclasses import dataclass
from typing import ClassVar

from msgspec.structs import replace

from bot import limits
from bot.engine import commands
from bot.errors import AgainstTheRules, Unreadable
from bot.notation.pack import Item, read_gold, read_item
from bot.service.access import Access
from bot.service.requests.party import named_members
from bot.service.requests.request import Resolved, Scope, ids


@dataclass(frozen=True)
class Change:
    scope: ClassVar = Scope.PARTY
    item: str
    count: int | None = None
    who: str | None = None

    def resolve(self, access: Access) -> Resolved:
        members = named_members(access, self.who)
        return Resolved(commands.ChangePack(ids(members), _counted(self.item, self.count)))


@dataclass(frozen=True)
class Give:
    scope: ClassVar = Scope.PARTY
    item: str
    to: str
    count: int | None = None
    who: str | None = None

    def resolve(self, access: Access) -> Resolved:
        giver, *others = named_members(access, self.who)
        if others:
            raise AgainstTheRules(f"Name one giver, such as {giver.name}.")
        item = _counted(self.item, self.count)
        return Resolved(commands.Give((giver.id,), item, access.one(self.to).id))


def _counted(text: str, count: int | None) -> Item:
    item = read_item(text)
    if read_gold(text) is not None or item.name.lower() in ("gp", "gold"):
        raise Unreadable("Gold goes in the purse. Use /party gold.")
    if count is not None and item.count != 1:
        raise Unreadable("Give the number once: in the item, or as count.")
    item = item if count is None else replace(item, count=count)
    limits.ITEM_COUNT.check(abs(item.count), "Use a smaller count.")
    return item
