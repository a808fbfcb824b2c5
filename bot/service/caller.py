"""Who is asking, and where."""

from msgspec import Struct
from msgspec.structs import replace


class Caller(Struct, frozen=True):
    user_id: int
    channel_id: int
    interaction_id: int
    at: int  # Seconds since 1970.
    guild_id: int | None = None
    parent_id: int | None = None  # In a thread.
    manages_channel: bool = False
    is_bot_absent: bool = False  # The user has brought their own install. There is no `guild_id`.

    @property
    def family_id(self) -> int:
        """The id that a channel shares with its threads."""
        return self.parent_id or self.channel_id

    def moved_to(self, channel_id: int, parent_id: int | None = None) -> "Caller":
        return replace(self, channel_id=channel_id, parent_id=parent_id)
