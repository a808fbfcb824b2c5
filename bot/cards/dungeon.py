"""The words for an expedition: its events, and its lines on the party's card."""

from collections.abc import Sequence
from typing import assert_never

from bot.cards import checks
from bot.engine import events
from bot.engine.state import TURNS_BETWEEN_RESTS
from bot.notation.durations import MINUTES_IN_A_TURN
from bot.notation.text import plural
from bot.ui.markup import bold, dotted, faces, names, text

_REST = "😮‍💨 The party should rest for a turn."


def line(event: events.DungeonEvent) -> str:
    """Returns the words for an event of this feature."""
    match event:
        case events.SetOut():
            return f"🧭 {'Catching up' if event.is_late else 'Exploring'}: **{names(event.names)}**"
        case events.TurnsPassed():
            lines = [_clock(event.turn), _light(event.light), event.is_rest_due and _REST]
            return "\n".join(each for each in lines if each)
        case events.WanderingChecked():
            result = "**a wandering monster**" if event.die == 1 else "no wanderer"
            come = f"**{text(event.wanderer)}**" if event.wanderer else result
            return dotted(f"👣 Turn {event.turn}: {come}", f"d6 {faces((event.die,))}", "1 in 6")
        case events.Lit():
            left = event.left is not None and f"{event.left} left"
            lit = f"🔥 {bold(event.name)} lights a {event.source}, for {event.turns} turns"
            return dotted(lit, left)
        case events.Returned():
            counts = plural(event.turns, "turn"), plural(event.fights, "fight")
            takings = f"{event.xp:,} XP", f"{event.gold:,} gp"
            return f"🏠 **The party is home.**\n{dotted(*counts, *takings)}"
        case events.Checked():
            return checks.checked(event)
        case events.RolledBlind():
            return checks.rolled_blind(event)
        case _:
            assert_never(event)


def status(turn: int, light: int) -> list[str]:
    lines = [_clock(turn), _light(light)]
    if turn > 0 and turn % TURNS_BETWEEN_RESTS == 0:
        lines.append(_REST)
    return lines


def missed_rest(happened: Sequence[events.AnyEvent]) -> list[str]:
    """Returns the reminder to rest, if several turns at once went past the one that shows it."""
    passed = (each for each in happened if isinstance(each, events.TurnsPassed))
    return [_REST for each in passed if each.is_rest_due and each.turn % TURNS_BETWEEN_RESTS]


def _clock(turn: int) -> str:
    if not turn:
        return "🧭 **Setting out**"
    hours, minutes = divmod(turn * MINUTES_IN_A_TURN, 60)
    return dotted(
        f"⏱️ **Turn {turn}**", f"{hours} h {minutes:02} min" if hours else f"{minutes} min"
    )


def _light(turns: int) -> str:
    if turns == 1:
        return "⚠️ The light is in its last turn."
    return f"🔥 Light for {turns} turns" if turns else "🌑 It is dark."
