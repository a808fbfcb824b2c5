"""A party in a parent channel, with a thread beside it."""

from tests.support.room import controls_of

BRANN = "Fighter 1, hp 7, sword"


class Where:
    """One channel of a room. Using it makes it the room's present channel."""

    def __init__(self, room, channel):
        self._room, self.channel = room, channel

    def __getattr__(self, name):
        self._room.channel = self.channel
        return getattr(self._room, name)

    async def gm_does(self, command, /, **options):
        return await self.do(self.gm, command, **options)

    async def undo(self):
        return await self.gm_does("encounter undo")

    async def start(self, **options):
        return await self.gm_does(
            "encounter start", **{"monsters": "ogre", "surprised": "nobody"} | options
        )

    async def has(self, name, *keys):
        member = (await self.members())[name]
        return tuple(member[key] for key in keys) if keys[1:] else member[keys[0]]

    async def sheet(self, name):
        return (await self.gm_does("party show", who=name)).private


async def parent_and_thread(room, **characters):
    """Each character is joined by the player of its name."""
    parent, thread = Where(room, room.channel), Where(room, await room.thread())
    await parent.gm_does("party start")
    for name, stats in characters.items():
        await parent.do(getattr(room, name.lower()), "encounter join", name=name, stats=stats)
    return parent, thread


def labels(seen):
    return [each.label for message in seen.messages for each in controls_of(message)]
