"""Whose table options a user sets, and which party a GM opens."""

from typing import NamedTuple

from msgspec.structs import replace

from bot.engine.options import Option
from bot.errors import NotAllowed
from bot.rules import Options
from bot.service.access import Expired, Stamp
from bot.service.caller import Caller
from bot.service.scene import Scene
from bot.service.table_options import options_of, with_option
from bot.service.write.channels import Channel, Channels
from bot.service.write.commit import commit_camp
from bot.service.write.plan import one_of
from bot.storage.history import Revision


class OptionSet(NamedTuple):
    """The options as a change has left them."""

    options: Options
    is_in_play: bool  # False for a GM's own party, where another GM's is the table in play.
    fights: list[int]  # The channels in whose running fights the change may count.


async def set_option(
    channels: Channels,
    channel: Channel,
    caller: Caller,
    option: Option,
    value: str,
    at: Stamp | None,
) -> OptionSet:
    """Sets an option of the caller's own party, or with Manage Channels of the table in play.

    Where there is no party, Manage Channels sets what new ones will start with. Someone who could
    mean several is asked, and `at` is their answer.
    """
    in_play = await channels.party_in_play(channel, caller)
    if caller.manages_channel and not (in_play or await channels.run_by(channel, caller)):
        options = (await channels.starting_options(channel, caller)).with_value(option, value)
        await channels.set_starting_options(channel, caller, options)
        return OptionSet(options, is_in_play=True, fights=[])
    parties = await _parties_to_rule(channels, channel, caller, in_play)
    if at and not (parties := [each for each in parties if each.number == at.party]):
        raise Expired
    head = one_of(parties, None, channel, caller)
    camp = with_option(head.fight, caller.channel_id if caller.parent_id else None, option, value)
    if caller.parent_id and channel.starting is None:  # So that its deletion finds the party.
        await channels.set_starting_options(channel, caller, Options())
    revision = head.aside(replace(camp, cause=None), caller.at)
    await commit_camp(channels, Scene(caller, head, head.fight), revision, [])
    is_in_play = not in_play or in_play.number == head.number
    fights = [each for each in camp.seats if each == caller.channel_id or not caller.parent_id]
    return OptionSet(options_of(camp, caller.channel_id), is_in_play, fights)


async def _parties_to_rule(
    channels: Channels, channel: Channel, caller: Caller, in_play: Revision | None
) -> list[Revision]:
    own = []
    if not channel.running or await channels.is_onlooker(channel, caller):
        own = await channels.run_by(channel, caller)
    opened = [head for head in own if not head.fight.is_unopened]
    if in_play and (caller.manages_channel or in_play.fight.is_run_by(caller.user_id)):
        return [in_play, *(head for head in opened if head.number != in_play.number)]
    if own:
        return opened or own
    if in_play:
        raise NotAllowed(
            "Rules here are set by the party's GM, or by someone with Manage Channels. Ask them. "
            "A party that you open with /party start has rules of its own."
        )
    founded = await channels.founded(channel, caller)
    return [founded._replace(fight=replace(founded.fight, is_unopened=True))]
