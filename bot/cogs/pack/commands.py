"""/pack: the things that members carry."""

from discord import app_commands
from discord.app_commands import Transform
from discord.ext.commands import GroupCog

from bot.cogs.options import AnyMember, Member, Suggested
from bot.cogs.pack.cards import pack_card, pack_controls
from bot.delivery.call import Call
from bot.delivery.dispatcher import answered
from bot.delivery.messages import Reply, add_buttons, privately
from bot.engine.pack.contents import carried
from bot.notation.item_text import distinct_name, item_text
from bot.service.requests import pack
from bot.service.requests.request import Scope
from bot.service.views.pack import pack_views
from bot.service.views.suggestions import Suggestion, Typing


async def items(typing: Typing) -> list[Suggestion]:
    access, who = await typing.access(Scope.PARTY), typing.filled.get("who")
    owners = access.own(who, bool) if who else access.mine()
    found = {
        distinct_name(stack, stacks): item_text(stack)
        for stacks in map(carried, owners)
        for stack in stacks
    }
    return typing.matching(
        Suggestion(name, "" if text == name else text) for name, text in found.items()
    )


Item = Transform[str, Suggested(items)]


class PackCommands(
    GroupCog, group_name="pack", description="Torches, arrows, potions and other gear"
):
    @app_commands.command()
    @answered
    async def show(self, call: Call, who: AnyMember | None = None) -> Reply:
        """See what a member of the party carries

        Args:
            who: Your character by default
        """
        scene = await call.services.lookup.party_of(call.caller, who, call.at)
        views = pack_views(scene.access(Scope.PARTY), who)
        reply = privately(pack_card(views))
        add_buttons(reply.private, pack_controls(scene.party.number, views))
        return reply

    @app_commands.command()
    @answered
    async def change(
        self, call: Call, item: Item, count: int | None = None, who: Member | None = None
    ) -> Reply:
        """Add something to a pack, or take it away

        Args:
            item: One thing or a list, such as: 6 torches, potion of healing, sword +1
            count: One by default. A negative count takes away
            who: Your character by default
        """
        return await call.play(pack.ChangePack(item, count, who))

    @app_commands.command()
    @answered
    async def give(
        self,
        call: Call,
        item: Item,
        to: AnyMember,
        count: int | None = None,
        who: Member | None = None,
    ) -> Reply:
        """Hand something to another member

        Args:
            item: From the pack, or a weapon on the stat line
            to: Who gets it
            count: One by default
            who: The giver, alive or dead. Your character by default
        """
        return await call.play(pack.Give(item, to, count, who))
