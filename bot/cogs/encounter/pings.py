"""Telling those whom a fight waits for: the mentions above its tracker, and its status."""

from bot.delivery.messages import Message, Reply, note
from bot.service.access import Access
from bot.service.views.encounter import THE_GM, FightView, wait_of
from bot.ui.components import chunks
from bot.ui.markup import mention, names

_PINGS_A_MESSAGE = 80
_NAMES_SHOWN = 12


def pings(view: FightView) -> list[str]:
    """Returns the content of each of a tracker's messages, which mentions those who are awaited.

    Only ids go into the content, which is the one place where a mention pings.
    """
    return [" ".join(map(mention, some)) for some in chunks(view.mentioned, _PINGS_A_MESSAGE)]


def status_reply(access: Access) -> Reply:
    """Returns a reply that reposts the tracker, and says who has been awaited since when.

    The GM's pings the players who are awaited, and is public so that they can see why.
    """
    reply = note("Here is the tracker.")
    if wait := wait_of(access):
        who = names(wait.characters[:_NAMES_SHOWN]) if wait.characters else THE_GM
        if others := wait.characters[_NAMES_SHOWN:]:
            who += f" and {len(others)} more"
        words = f"Waiting for {who} since <t:{wait.since}:R>."
        if access.is_gm and wait.characters:
            reply = Reply(public=[Message(words)], ping=True)
        else:
            reply.private[0].content += f" {words}"
    reply.changed = reply.repost = True
    return reply
