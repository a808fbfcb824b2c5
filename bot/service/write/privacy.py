"""Forgetting a user, and a server that has removed the bot."""

from collections.abc import Callable
from contextlib import suppress

from bot.errors import StorageFault
from bot.service.write.channels import Channels
from bot.storage import erasure
from bot.storage.database import Conflict

GRACE_SECONDS = 30 * 24 * 3600


class Privacy:
    def __init__(self, channels: Channels) -> None:
        self._channels = channels
        self._database = channels.database

    async def forget(self, user_id: int) -> None:
        """If it is cut short, it can be run again."""
        for channel_id, number in await erasure.fights_of(self._database, user_id):
            await self._scrub(user_id, channel_id, number)
        await self._database.write(*erasure.deleting_saved(user_id))

    async def departed(self, guild_id: int, now: int) -> None:
        await self._database.write(erasure.departing(self._database, guild_id, now))

    async def returned(self, guild_id: int) -> None:
        await self._database.write(erasure.returning(guild_id))

    async def sweep(self, is_member: Callable[[int], bool | None], now: int) -> None:
        """Catch up with comings and goings missed while offline, and delete what is due.

        `is_member` is None for a server that another process looks after.
        """
        for guild_id, left in (await erasure.stored_guilds(self._database)).items():
            match is_member(guild_id), left:
                case True, int():
                    await self.returned(guild_id)
                case False, None:
                    await self.departed(guild_id, now)
                case False, int() if now - left >= GRACE_SECONDS:
                    await self._delete(guild_id)

    async def _delete(self, guild_id: int) -> None:
        for channel_id in await erasure.channels_of(self._database, guild_id):
            async with self._channels.hold(channel_id):
                await self._database.write(*erasure.deleting_channel(channel_id))
                self._channels.expire(channel_id)
        await self.returned(guild_id)

    async def _scrub(self, user_id: int, channel_id: int, number: int) -> None:
        """A new version is appended too, so that no process can write its old copy back."""
        history = self._channels.history
        for _ in range(5):
            with suppress(Conflict):
                async with self._channels.parties.lock(channel_id), self._channels.hold(channel_id):
                    self._channels.expire(channel_id)
                    if not (head := await history.latest(channel_id, number)):
                        return
                    change = head._replace(
                        version=head.version + 1, fight=head.fight.without(user_id)
                    )
                    await self._database.write(
                        *await erasure.scrubbing(self._database, user_id, channel_id, number),
                        *history.appending(channel_id, None, head.fight, change, []),
                    )
                    return
        raise StorageFault("One of your fights is too busy to change just now. Try /forget again.")
