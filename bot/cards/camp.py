"""The lines that tell of rests, awards and levels."""

from bot.cards import markup
from bot.cards.markup import bold, dotted, faces, names, text
from bot.engine import events


def rested(event: events.Rested) -> list[str]:
    length = f"for {event.days} day{'s' * (event.days > 1)}" if event.days else "until healed"
    return [
        f"🏕️ The party rests {length}. Spells and daily powers return.",
        *(
            dotted(
                f"{bold(each.name)} {faces(each.dice)} **+{each.healed}** hp".replace("  ", " "),
                markup.health(each.health),
            )
            for each in event.recoveries
        ),
    ]


def awarded(event: events.Awarded) -> list[str]:
    halves = sum(2 - each.is_half for each in event.shares)
    count = f"{halves // 2 or ''}{'½' * (halves % 2)} share{'s' * (halves > 2)}"
    pool = _amounts(event.xp, event.gold) + " (1 XP a piece)" * bool(event.gold_xp)
    lines = [dotted(f"🏆 **{pool}**", text(event.reason), count)]
    alike: dict[str, list[str]] = {}
    for each in event.shares:
        why = ", ".join(
            filter(None, ("half" * each.is_half, f"{each.bonus:+d}%" * bool(each.bonus)))
        )
        share = _amounts(each.xp, each.gold) + f" ({why})" * bool(why)
        ready = each.next_level and f"**level {each.next_level} is due**"
        alike.setdefault(dotted(share, ready), []).append(each.name)
    lines += [f"**{names(who)}**: {share}" for share, who in alike.items()]
    over = event.xp_over or event.gold_over
    return lines + [f"Left over: {_amounts(event.xp_over, event.gold_over)}"] * bool(over)


def leveled(event: events.Leveled) -> str:
    rolled = event.dice and f"{text(event.dice)} {faces(event.faces)}".strip()
    gained = event.gained is not None and f"maximum **+{event.gained}**"
    news = f"is now level **{event.level}**" if event.level else "gains a level"
    opening = f"⭐ {bold(event.name)} {news}"
    return dotted(opening, rolled, gained, markup.health(event.health))


def _amounts(xp: int, gold: int) -> str:
    parts = (f"{xp:,} XP" * bool(xp), f"{gold:,} gp" * bool(gold))
    return " and ".join(filter(None, parts)) or "nothing"
