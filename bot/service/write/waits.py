"""How long a fight has waited, and when its GM is to be pinged for it."""

from collections.abc import Callable
from typing import NamedTuple

from msgspec.structs import replace

from bot.engine.rounds.pace import awaited_characters
from bot.engine.ruleset import RuleSet
from bot.engine.state import Fight, Wait
from bot.errors import StorageFault
from bot.rules import rules_for
from bot.service.write.channels import Channels
from bot.storage.channels import last_played
from bot.storage.database import Conflict

GM_AWAY_SECONDS = 10 * 60


class Due(NamedTuple):
    """When the GM of a channel's fight is to be pinged, unless someone acts first."""

    channel_id: int
    family_id: int
    at: int | None  # None if no ping is to come.


def note_wait(fight: Fight, rules: RuleSet, now: int, is_by_the_gm: bool) -> None:
    """Brings a fight's wait up to date, as a command is about to be stored."""
    old = fight.wait or Wait(fight.step, now, now)
    is_for_the_gm = _waits_for_the_gm(fight, rules)
    wait = old
    if (old.step, old.is_for_the_gm) != (fight.step, is_for_the_gm):
        wait = Wait(fight.step, now, old.gm_acted_at, is_for_the_gm)
    if old.step == fight.step and old.mentions_gm:
        wait = replace(wait, has_pinged_gm=is_for_the_gm, mentions_gm=True)
    fight.wait = replace(wait, gm_acted_at=now, mentions_gm=False) if is_by_the_gm else wait
    if (due := ping_due_at(fight)) and due <= now:
        fight.wait = _pinged(fight.wait)


def ping_due_at(fight: Fight) -> int | None:
    """Returns when the GM is to be pinged, or None if the fight's present wait calls for no ping.

    It calls for none if no player is kept waiting, or if the GM has seen the fight decided.
    """
    wait = fight.wait
    if not (wait and wait.is_for_the_gm and fight.gm) or wait.has_pinged_gm:
        return None
    has_players = not all(map(fight.is_run_by, fight.users()))
    if not has_players or (wait.gm_acted_at >= wait.since and fight.is_decided()):
        return None
    return wait.gm_acted_at + GM_AWAY_SECONDS


def _waits_for_the_gm(fight: Fight, rules: RuleSet) -> bool:
    return bool(fight.step) and not fight.ended and not awaited_characters(fight, rules)


def _pinged(wait: Wait) -> Wait:
    return replace(wait, has_pinged_gm=True, mentions_gm=True)


class Waits:
    """The pings that fall due between commands."""

    def __init__(self, channels: Channels) -> None:
        self._channels = channels

    async def pending(self, is_ours: Callable[[int], bool]) -> list[Due]:
        """Returns the pings that were still to come when the bot stopped, in the servers it runs.

        Such a fight was played within ten minutes of the stop, and so of the last command of all.
        """
        played = await last_played(self._channels.database)
        ours = [each for each in played if is_ours(each.guild_id)]
        since = max((each.at for each in ours), default=0) - GM_AWAY_SECONDS
        found = []
        for channel_id, family_id, _, at in ours:
            fight = (await self._channels.peek(channel_id)).running if at >= since else None
            if fight and (due_at := ping_due_at(fight)):
                found.append(Due(channel_id, family_id, due_at))
        return found

    async def claim(self, due: Due) -> int | None:
        """Stores that a ping is given, and returns whose it is. None means it is no longer due."""
        channels = self._channels
        async with channels.parties.lock(due.family_id), channels.hold(due.channel_id) as channel:
            if not (head := channel.head):
                return None
            fight = await channels.parties.up_to_date(due.family_id, head.fight)
            options = await channels.options_of_fight(due.family_id, due.channel_id, fight)
            is_waiting = _waits_for_the_gm(fight, rules_for(options, fight.system))
            if not (is_waiting and fight.wait and ping_due_at(fight) == due.at):
                return None
            # It keeps the time of the last command, from which a fight counts as abandoned.
            change = head.aside(replace(head.fight, wait=_pinged(fight.wait)), head.at)
            writes = channels.history.appending(due.channel_id, None, head.fight, change, [])
            try:
                await channels.database.write(*writes)
            except (Conflict, StorageFault) as error:
                channels.expire(due.channel_id)  # It may have been stored all the same, so reload.
                raise StorageFault("The ping could not be stored.") from error
            channel.head = change
            return fight.gm
