"""Who may set a table's options."""

from msgspec.structs import replace

from bot.engine.options import Option
from bot.errors import NotAllowed
from bot.service.caller import Caller
from bot.service.scene import Scene
from bot.service.write.channels import Channel, Channels
from bot.storage.history import Revision


async def set_option(
    channels: Channels, channel: Channel, caller: Caller, option: Option, value: str
) -> None:
    """`trust gm` is kept by a party, so that the right to lift it passes on with the party.

    It guards every option, since `secrets` and `death` are worth as much to a cheat.
    """
    old, parties = await channels.table(channel, caller), channels.parties
    ruling = await _ruling(channels, channel, caller)
    keeper = ruling if ruling and ruling.fight.is_strict else None
    if old.trust_party:
        keeper = await parties.head(caller.family_id, old.trust_party)
    ruler = ruling.fight if ruling else None
    is_trust = option.name == "trust"
    if keeper and keeper.fight.gm:
        is_allowed = keeper.fight.gm == caller.user_id
        who = "the GM who turned trust on, or their successor"
    else:
        is_allowed = not ruler or ruler.gm == caller.user_id
        who = "the GM of the latest fight or the party"
    if not (is_allowed or caller.manages_channel):
        raise NotAllowed(
            f"Rules here are set by {who}, or by someone with Manage Channels. Ask them."
        )
    table = old._replace(options=old.options.with_value(option, value))
    is_strict, keeper = table.options.trust == "gm", keeper or ruling
    if is_trust and is_strict and not keeper:
        keeper = (await own_party(channels, channel, caller)).party
    if not (is_trust and keeper):
        await channels.set_table(channel, caller, table)
        return
    table = table._replace(trust_party=keeper.number if is_strict else None)
    change = keeper.aside(replace(keeper.fight, is_strict=is_strict, cause=None), caller.at)
    await channels.set_table(channel, caller, table, parties.appending(caller, keeper, change))
    parties.remember(caller.family_id, change)


async def own_party(channels: Channels, channel: Channel, caller: Caller) -> Scene:
    """The party that the caller runs here, or else a new one."""
    parties, options = channels.parties, await channels.options(channel, caller)
    latest = channel.head.fight if channel.head else None
    head = await parties.run_by(caller, caller.user_id, latest)
    head = head or await parties.founded(caller, caller.user_id, options.system)
    return Scene(caller, options, head, head.fight)


async def _ruling(channels: Channels, channel: Channel, caller: Caller) -> Revision | None:
    """The party whose GM sets the rules. A fight with nobody in it gives its GM no say."""
    latest = channel.head.fight if channel.head else None
    last = await channels.parties.of_fight(caller, latest) if latest else None
    if last and (channel.running or last.fight.combatants):
        return last
    meant = await channels.parties.meant_by(caller, latest)
    with_members = (each for each in meant if each.fight.combatants)
    return next(with_members, last or next(iter(meant), None))
