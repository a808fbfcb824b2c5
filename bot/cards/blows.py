"""The lines of a roll card: each pair, and for each roll everything needed to check it by eye."""

from bot.cards import markup
from bot.cards.markup import bold, dotted, text
from bot.engine.events import Attacked, Shielded
from bot.engine.rolls import Confirmation, Outcome, Prowess, Wound
from bot.notation.stats import BLOW

_SIGNS: dict[Outcome, str] = {"miss": "💨", "fumble": "💨", "hit": "💥", "critical": "💥"}


def pair_lines(blows: list[Attacked]) -> list[str]:
    """`blows` are all between the same two combatants."""
    first = blows[0]
    mutual = any(blow.attacker != first.attacker for blow in blows)
    # In a mutual pair the one who started it rolls first, and is named first.
    step = -1 if mutual else 1
    one, other = (first.attacker, first.defender)[::step]
    meets = "⚔️" if first.kind == "melee" else "shoots"
    prowess = first.prowess and prowess_text((one, other), first.prowess[::step])
    several = len(blows) > 1 + mutual
    return [
        f"**{text(one)} {meets} {text(other)}**" + (f" · {prowess}" if prowess else ""),
        *(_blow(blow, several) for blow in blows),
    ]


def prowess_text(fighters: tuple[str, str], both: tuple[Prowess, ...]) -> str:
    sums = [
        f"{text(name)} {markup.number(prowess.base)} {markup.modifiers(prowess.bonuses)}"
        for name, prowess in zip(fighters, both, strict=True)
        if prowess.bonuses
    ]
    totals = " v ".join(markup.number(prowess.total) for prowess in both)
    return f"prowess {totals}" + (f" ({'; '.join(sums)})" if sums else "")


def shield_line(event: Shielded) -> str:
    how = f"{event.use}, spent automatically," if event.automatic else event.use
    opening = f"🛡️ {bold(event.defender)} {how} against {text(event.attacker)}:"
    result = {"hit": "still hit", "critical": "still a critical hit"}.get(event.outcome, "safe")
    if event.restored and event.outcome == "hit":
        result = "now a plain hit"
    if event.dice:
        roll = markup.working(event.dice, event.modifiers, event.total)
        natural = "natural 12, " * (event.outcome == "fumble")
        result = f"{markup.faces(event.old_dice)} → {roll}, {natural}{result}"
    else:
        result = "the hit becomes a miss"
    back = f", **{event.restored}** hp back" if event.restored else ""
    return dotted(f"{opening} {result}{back}", event.health and markup.health(event.health))


def _blow(blow: Attacked, name_weapon: bool) -> str:
    defends = blow.roller == "defender"
    weapon = text(blow.weapon) if blow.weapon != BLOW.name and (name_weapon or not defends) else ""
    who = f"{bold(blow.defender)} {weapon and 'v '}" if defends else f"{bold(blow.attacker)} "
    roll = markup.working(blow.dice, blow.modifiers, blow.total) if blow.dice else "power, no roll"
    slain = blow.health and blow.health.word == "slain"
    parts = [f"{'💀' if slain else _SIGNS[blow.outcome]} {who}{weapon}{weapon and ' '}{roll}"]
    if blow.confirmation:
        parts.append(_confirmation(blow.confirmation))
    parts.append(_result(blow, defends))
    left = blow.health and ("" if defends else f"{text(blow.defender)} ") + markup.health(
        blow.health
    )
    return dotted(", ".join(parts), left)


def _result(blow: Attacked, defends: bool) -> str:
    if blow.wound:
        hit = "critical hit" if blow.outcome == "critical" else "hit"
        natural = "natural 2, " * (defends and blow.outcome == "critical")
        return f"{natural}{hit} for **{blow.damage}** ({_wound(blow.wound)})"
    if blow.outcome == "fumble":
        return f"natural 12, safe: {text(blow.attacker)} fumbles"
    return "safe" if defends else "miss"


def _confirmation(roll: Confirmation) -> str:
    dice = " ".join(filter(None, (markup.faces(roll.dice), markup.modifiers(roll.modifiers))))
    return f"threat {dice} needs {roll.needs}: {'confirmed' if roll.confirmed else 'not confirmed'}"


def _wound(wound: Wound) -> str:
    rolled = ", ".join(map(str, wound.faces))
    if wound.maximum:
        rolled = f"{rolled} is odd, so maximum" if rolled else "maximum"
    dice = f"{wound.dice}: {rolled}" if rolled else wound.dice
    return f"{dice}; {markup.modifiers(wound.modifiers)}" if wound.modifiers else dice
