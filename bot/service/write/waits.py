"""How long a fight has waited, and when its GM is to be pinged for it.

The engine has no clock, so `Fight.wait` is kept here as each command is stored. A ping that falls
due between commands has a timer, in `cogs/encounter/gm_pings.py`. That ping is stored as an aside
before it is sent, so none is sent twice. A command that changes a fight from outside, in another
thread or by an option, sets the timer off at once.
"""

from collections.abc import Callable
from typing import NamedTuple

from msgspec.structs import replace

from bot.engine.rounds.pace import awaited_characters, newly_hurt
from bot.engine.ruleset import RuleSet
from bot.engine.state import Fight, Wait
from bot.errors import StorageFault
from bot.rules import rules_for
from bot.service.write.channels import Channels
from bot.storage.channels import last_played
from bot.storage.database import Conflict
from bot.storage.history import Revision

GM_AWAY_SECONDS = 10 * 60


class Due(NamedTuple):
    """When the wait of a channel's fight is to be looked at, unless someone acts there first."""

    channel_id: int
    family_id: int
    at: int | None  # None if no ping is to come.
    changed_by: int | None = None  # Whose command changed the fight from outside it.


class Reviewed(NamedTuple):
    """What came of looking at a wait."""

    pinged: list[int]
    next_at: int | None = None
    changes_mentions: bool = False


def note_wait(
    fight: Fight, rules: RuleSet, now: int, is_by_the_gm: bool, is_asked: bool = False
) -> None:
    """Brings a fight's wait up to date, as a command is about to be stored.

    While the tracker mentions a player, a ping is left to the timer, so as not to notify them too.
    """
    old = fight.wait or Wait(fight.step, now, now)
    is_for_the_gm = _waits_for_the_gm(fight, rules)
    wait = old
    if (old.step, old.is_for_the_gm) != (fight.step, is_for_the_gm):
        wait = Wait(fight.step, now, old.gm_acted_at, is_for_the_gm)
    if old.step == fight.step and old.mentions_gm:
        wait = replace(wait, mentions_gm=True)
    wait = replace(wait, is_asked=(old.is_asked or is_asked) and not wait.mentions_gm)
    if is_by_the_gm:
        wait = replace(wait, gm_acted_at=now, mentions_gm=False, is_asked=False)
    fight.wait = wait
    if is_for_the_gm and not any(each.player for each in newly_hurt(fight, rules)):
        _ping_if_due(fight, now)


def start_afresh(fight: Fight) -> None:
    """Forgets that anyone was pinged for a fight's wait, since it has a new GM."""
    if fight.wait:
        fight.wait = replace(fight.wait, mentions_gm=False)


def ping_due_at(fight: Fight) -> int | None:
    """Returns when the GM is to be pinged, or None if the fight's present wait calls for no ping.

    Short of a request, it calls for none if no player is kept waiting, or if the GM has seen the
    fight decided.
    """
    wait = fight.wait
    if not (wait and fight.has_a_gm) or fight.ended:
        return None
    if not wait.is_asked:
        if not wait.is_for_the_gm or wait.mentions_gm:
            return None
        has_players = not all(map(fight.is_run_by, fight.users()))
        if not has_players or (wait.gm_acted_at >= wait.since and fight.is_decided()):
            return None
    return wait.gm_acted_at + GM_AWAY_SECONDS


def _waits_for_the_gm(fight: Fight, rules: RuleSet) -> bool:
    return bool(fight.step) and not fight.ended and not awaited_characters(fight, rules)


def _ping_if_due(fight: Fight, now: int) -> None:
    if (wait := fight.wait) and (due := ping_due_at(fight)) and due <= now:
        fight.wait = replace(wait, mentions_gm=True, is_asked=False)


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

    async def review(self, due: Due, now: int) -> Reviewed:
        """Brings a wait up to date with its party, and stores a ping that is due as given."""
        channels = self._channels
        async with channels.parties.lock(due.family_id), channels.hold(due.channel_id) as channel:
            if not ((head := channel.head) and channel.running):
                return Reviewed([])
            fight = replace(await channels.parties.up_to_date(due.family_id, head.fight))
            options = await channels.options_of_fight(due.family_id, due.channel_id, fight)
            camp = await channels.parties.head(due.family_id, fight.party)
            if fight.wait and not (camp and camp.fight.petitions):
                fight.wait = replace(fight.wait, is_asked=False)
            is_by_the_gm = due.changed_by in fight.gms()
            note_wait(fight, rules_for(options, fight.system), now, is_by_the_gm)
            _ping_if_due(fight, now)
            changes_mentions = fight.mentions_gm != head.fight.mentions_gm
            if fight.wait != head.fight.wait:
                # A timer keeps the time of the last command, from which a fight is abandoned.
                at = now if due.changed_by else head.at
                change = head.aside(replace(head.fight, wait=fight.wait), at)
                await self._store(due.channel_id, head.fight, change)
                channel.head = change
            pinged = fight.gms() if changes_mentions and fight.mentions_gm else []
            return Reviewed(pinged, ping_due_at(fight), changes_mentions)

    async def _store(self, channel_id: int, before: Fight, change: Revision) -> None:
        channels = self._channels
        writes = channels.history.appending(channel_id, None, before, change, [])
        try:
            await channels.database.write(*writes)
        except (Conflict, StorageFault) as error:
            channels.expire(channel_id)  # It may have been stored all the same, so reload.
            raise StorageFault("The wait could not be stored.") from error
