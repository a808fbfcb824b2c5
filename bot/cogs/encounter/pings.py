"""The mentions above a tracker, which say whom the fight waits for."""

from bot.service.views.encounter import FightView
from bot.ui.components import chunks

_PINGS_A_MESSAGE = 80


def pings(view: FightView) -> list[str]:
    """Returns the content of each of a tracker's messages, which mentions the players to act.

    Only ids go into the content, which is the one place where a mention pings.
    """
    acting = (
        combatant
        for combatant in view.combatants
        if (combatant.acts if view.acting else combatant.casting or combatant.name in view.awaited)
    )
    players = dict.fromkeys(
        combatant.player
        for combatant in acting
        if combatant.player and combatant.able and not view.decided
    )
    return [
        " ".join(f"<@{user}>" for user in some) for some in chunks(list(players), _PINGS_A_MESSAGE)
    ]
