"""The lines that tell of rests, awards and levels."""

from bot.engine import events
from bot.notation.text import plural
from bot.ui import markup
from bot.ui.markup import bold, dotted, faces, names, text


def rested(event: events.Rested) -> list[str]:
    length = f"for {plural(event.days, 'day')}" if event.days else "until healed"
    if event.days == 0:
        length = "for a night"
    lines = [f"🏕️ The party rests {length}. Spells and daily powers return."]
    for recovery in event.recoveries:
        healed = f"heals **{recovery.healed}**" if recovery.healed else "heals"
        lines.append(
            dotted(
                f"💚 {bold(recovery.name)} {healed}, {markup.health(recovery.health)}",
                faces(recovery.dice),
            )
        )
    return lines


def awarded(event: events.Awarded) -> list[str]:
    whole, half = divmod(sum(1 if each.is_half else 2 for each in event.shares), 2)
    count = plural(whole, "share")
    if half:
        count = f"{whole}½ shares" if whole else "½ share"
    pool = _amounts(event.xp, event.gold)
    if event.gold_xp:
        pool += " (1 XP a piece)"
    lines = [dotted(f"🏆 **{pool}**", text(event.reason), count)]
    alike: dict[str, list[str]] = {}
    for share in event.shares:
        alike.setdefault(_share(share), []).append(share.name)
    lines += [f"**{names(who)}**: {share}" for share, who in alike.items()]
    if event.xp_over or event.gold_over:
        lines.append(f"Left over: {_amounts(event.xp_over, event.gold_over)}")
    return lines


def leveled(event: events.Leveled) -> str:
    rolled = event.dice and f"{text(event.dice)} {faces(event.faces)}".strip()
    gained = event.gained and f"maximum **+{event.gained}**"
    news = f"is now level **{event.level}**" if event.level else "gains a level"
    opening = f"⭐ {bold(event.name)} {news}"
    return dotted(opening, rolled, gained, markup.health(event.health))


def _share(share: events.Share) -> str:
    reasons = ["half"] if share.is_half else []
    if share.bonus:
        reasons.append(f"{share.bonus:+d}%")
    if share.is_cut:
        reasons.append("cut short of a second level")
    amounts = _amounts(share.xp, share.gold)
    if reasons:
        amounts += f" ({', '.join(reasons)})"
    return dotted(amounts, share.next_level and f"**level {share.next_level} is due**")


def _amounts(xp: int, gold: int) -> str:
    parts = [f"{amount:,} {unit}" for amount, unit in ((xp, "XP"), (gold, "gp")) if amount]
    return " and ".join(parts) or "nothing"
