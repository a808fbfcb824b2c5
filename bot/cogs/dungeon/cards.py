"""The lines and buttons of an expedition and its checks."""

from collections.abc import Sequence
from typing import assert_never

from discord import ButtonStyle

from bot.cogs.tables.cards import row_lines, row_roll
from bot.engine import events
from bot.engine.dungeon.checks import BLIND, Chance
from bot.engine.dungeon.turns import UNFAILING
from bot.engine.events import is_blind
from bot.engine.state import TURNS_BETWEEN_RESTS
from bot.notation.coins import GP, coins_text
from bot.notation.durations import MINUTES_IN_A_TURN
from bot.notation.text import plural, signed
from bot.service.access import Stamp
from bot.service.write.report import Report
from bot.ui import control_ids as ids
from bot.ui.components import Item, button
from bot.ui.markup import bold, dotted, faces, names, number, text, unbroken, working

_REST = "😮‍💨 The party should rest for a turn: press **Next turn**."

_VERDICTS = {None: "", True: "✅ success", False: "❌ failure"}


def dungeon_line(event: events.DungeonEvent) -> str:
    """Returns the words for an event of this feature."""
    match event:
        case events.SetOut():
            return f"🧭 {'Catching up' if event.is_late else 'Exploring'}: **{names(event.names)}**"
        case events.TurnsPassed():
            lines = [_clock(event.turn), _light(event.light), event.is_rest_due and _REST]
            return "\n".join(each for each in lines if each)
        case events.WanderersListed():
            return _wanderers(event)
        case events.WanderingChecked():
            return _wandering_check(event)
        case events.Lit():
            left = event.left is not None and f"{event.left} left"
            lit = f"🔥 {bold(event.name)} lights a {event.source}, for {event.turns} turns"
            return dotted(lit, left)
        case events.Returned():
            counts = plural(event.turns, "turn"), plural(event.fights, "fight")
            takings = f"{event.xp:,} XP", coins_text(event.gold * GP + event.copper)
            return f"🏠 **The party is home.**\n{dotted(*counts, *takings)}"
        case events.Checked():
            return checked(event)
        case events.RolledBlind():
            return rolled_blind(event)
        case _:
            assert_never(event)


def _wanderers(event: events.WanderersListed) -> str:
    """Returns the GM's table with its rows numbered, and with each marked as what it is."""
    table = event.table
    lines = [
        dotted("👣 **Wanderers**", text(table.title), len(table.rows) > 1 and f"`{table.die}`")
    ]
    for place, (numbers, row) in enumerate(table.numbered_rows()):
        mark = "📜 *Omen:*" if place in event.omens else "⚔️"
        lines.append(f"`{numbers}` {mark} {text(row)}")
    return "\n".join(lines)


def _wandering_check(event: events.WanderingChecked) -> str:
    """Returns a check for wandering monsters, and under it the roll on the GM's table."""
    come = "**a wandering monster**" if event.die == 1 else "no wanderer"
    if event.wanderer:
        come = "**an omen**" if event.is_omen else bold(event.wanderer)
    lines = [dotted(f"👣 Turn {event.turn}: {come}", f"d6 {faces((event.die,))}", "1 in 6")]
    if event.roll and event.row:
        roll = event.roll
        lines.append(f"🎲 `{roll.formula}` {row_roll(roll.working, roll.total, event.row)}")
    if event.is_omen and event.row:
        lines += row_lines(event.row)
    return "\n".join(lines)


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
    if turns == UNFAILING:
        return "✨ Continual light"
    if turns == 1:
        return "⚠️ The light is in its last turn."
    return f"🔥 Light for {turns} turns" if turns else "🌑 It is dark."


def checked(event: events.Checked) -> str:
    """Returns a check's verdict, and under it the die, the chance and where that came from."""
    subject = dotted(event.who and bold(event.who), text(event.what))
    if event.success is None:
        verdict = f"🙈 {subject}: for the GM's eyes"
    elif event.success:
        verdict = f"✅ {subject}: **success**"
    else:
        verdict = f"❌ {subject}: **failure**"
    if event.chance is None:
        return verdict
    roll = event.die
    if event.dice:
        roll += f" {working(event.dice, ())}"
    bonus = event.bonus and unbroken(f"bonus {signed(event.bonus)}")
    return f"{verdict}\n{dotted(roll, event.chance, text(event.source or ''), bonus)}"


def rolled_blind(event: events.RolledBlind) -> str:
    roll = f"`{event.formula}` {text(event.comment)}".rstrip()
    subject = dotted(event.who and bold(event.who), roll)
    if event.results is None:
        return f"🙈 {subject}: for the GM's eyes"
    lines = [f"🎲 {subject}"]
    for result in event.results:
        if result.row:
            lines += [row_roll(result.working, result.total, result.row), *row_lines(result.row)]
        else:
            total = f"{text(result.working)} = **{number(result.total)}**"
            lines.append(dotted(total, _VERDICTS[result.success]))
    return "\n".join(lines)


def described(name: str, chance: Chance) -> str:
    words = f"{chance.words} · {chance.source}"
    return f"{words} · blind" if name in BLIND else words


def checks_button(party_number: int) -> Item:
    return button("Check…", ids.Checks(party_number))


def result_buttons(report: Report) -> list[Item]:
    """Returns the Result button, if the report has a blind roll.

    The id says only where the roll is stored, since anyone can read an id.
    """
    if not any(map(is_blind, report.public)):
        return []
    version = report.version if report.fight else report.camp_version
    return [button("Result", ids.BlindResult(report.party, version), Stamp(report.fight, None))]


def next_turn_button(party: int) -> Item:
    return button("Next turn", ids.NextTurn(party), style=ButtonStyle.success)


def turn_buttons(party: int) -> list[Item]:
    return [next_turn_button(party), button("Light", ids.Light(party)), checks_button(party)]
