"""The lines that tell of checks and blind rolls."""

from bot.engine import events
from bot.notation.text import signed
from bot.ui.markup import bold, dotted, number, text, working

_VERDICTS = {None: "", True: "✅ success", False: "❌ failure"}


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
    bonus = event.bonus and f"bonus {signed(event.bonus)}"
    return f"{verdict}\n{dotted(roll, event.chance, text(event.source or ''), bonus)}"


def rolled_blind(event: events.RolledBlind) -> str:
    roll = f"`{event.formula}` {text(event.comment)}".rstrip()
    subject = dotted(event.who and bold(event.who), roll)
    if event.results is None:
        return f"🙈 {subject}: for the GM's eyes"
    lines = [
        dotted(f"{text(result.working)} = **{number(result.total)}**", _VERDICTS[result.success])
        for result in event.results
    ]
    return "\n".join([f"🎲 {subject}", *lines])
