"""The lines of a roll card: each pair, and for each roll everything needed to check it by eye."""

from bot.cards import markup
from bot.cards.markup import bold, dotted, text
from bot.engine.events import Attacked, Shielded
from bot.engine.rolls import Confirmation, Outcome, Prowess, Wound
from bot.engine.ruleset import RuleSet
from bot.notation.stats import BLOW, NO_DAMAGE

_SIGNS: dict[Outcome, str] = {"miss": "💨", "fumble": "💨", "hit": "💥", "critical": "💥"}


def pair_heading(blows: list[Attacked], rules: RuleSet) -> str:
    """`blows` are all between the same two combatants."""
    first = blows[0]
    # In a mutual pair the one who started it rolls first, and is named first.
    order = -1 if _is_mutual(blows) else 1
    one, other = (first.attacker, first.defender)[::order]
    meets = "⚔️" if first.kind == "melee" else "shoots"
    ratings = first.prowess and ratings_text((one, other), first.prowess[::order], rules)
    return dotted(f"**{text(one)} {meets} {text(other)}**", ratings)


def blow_line(blow: Attacked, blows: list[Attacked], rules: RuleSet) -> str:
    return _blow(blow, len(blows) > 1 + _is_mutual(blows), rules)


def _is_mutual(blows: list[Attacked]) -> bool:
    return any(blow.attacker != blows[0].attacker for blow in blows)


def ratings_text(fighters: tuple[str, str], both: tuple[Prowess, ...], rules: RuleSet) -> str:
    sums = [
        f"{text(name)} {markup.number(rating.base)} {markup.modifiers(rating.bonuses)}"
        for name, rating in zip(fighters, both, strict=True)
        if rating.bonuses
    ]
    totals = " v ".join([markup.number(rating.total) for rating in both])
    return f"{rules.words.rating} {totals}" + (f" ({'; '.join(sums)})" if sums else "")


def shield_line(event: Shielded, rules: RuleSet) -> str:
    how = f"{event.use}, spent automatically," if event.automatic else event.use
    opening = f"🛡️ {bold(event.defender)} {how} against {text(event.attacker)}:"
    result = {"hit": "still hit", "critical": "still a critical hit"}.get(event.outcome)
    if event.restored and event.outcome == "hit":
        result = "now a plain hit"
    if event.dice:
        roll = markup.working(event.dice, event.modifiers)
        result = result or _natural(event.dice, rules) + rules.words.miss
        result = f"{markup.faces(event.old_dice)} → {roll}, {result}"
    else:
        result = "the hit becomes a miss"
    back = f", **{event.restored}** hp back" if event.restored else ""
    return dotted(
        f"{opening} {result}{back}",
        event.undoes and "its effect is undone",
        event.saves_spell and "the spell is saved",
        event.health and markup.health(event.health),
    )


def _blow(blow: Attacked, name_weapon: bool, rules: RuleSet) -> str:
    defends = blow.roller == "defender"
    weapon = text(blow.weapon) if blow.weapon != BLOW.name and (name_weapon or not defends) else ""
    who = f"{bold(blow.defender)} {weapon and 'v '}" if defends else f"{bold(blow.attacker)} "
    modifiers, against = rules.shown(blow.modifiers, blow.needed)
    roll = (
        f"{markup.working(blow.dice, modifiers)} {against}" if blow.dice else rules.words.sure_hit
    )
    slain = blow.health and blow.health.word == "slain"
    sign = "💀" if slain else _SIGNS[blow.outcome]
    parts = [f"{sign} {who}{weapon}{weapon and ' '}{roll.rstrip()}"]
    if blow.confirmation:
        parts.append(_confirmation(blow.confirmation))
    parts.append(_natural(blow.dice, rules) + _result(blow, rules))
    victim = "" if defends else f"{text(blow.defender)} "
    return dotted(
        ", ".join(parts),
        blow.health and victim + markup.health(blow.health),
        blow.spoils and "the spell is spoiled",
    )


def _natural(dice: tuple[int, ...], rules: RuleSet) -> str:
    return f"natural {sum(dice)}, " if sum(dice) in rules.words.naturals else ""


def _result(blow: Attacked, rules: RuleSet) -> str:
    if blow.wound:
        hit = "critical hit" if blow.outcome == "critical" else "hit"
        if blow.wound.resisted == "no harm":
            return f"{hit} ({_wound(blow.wound, rules)}), but does **no harm**"
        if blow.wound.resisted:
            return f"{hit} ({_wound(blow.wound, rules)}), but does little harm: **{blow.damage}**"
        if blow.wound.dice == str(NO_DAMAGE):
            return hit
        return f"{hit} for **{blow.damage}** ({_wound(blow.wound, rules)})"
    fumble = f": {text(blow.attacker)} fumbles" if blow.outcome == "fumble" else ""
    return rules.words.miss + fumble


def _confirmation(roll: Confirmation) -> str:
    dice = " ".join(filter(None, (markup.faces(roll.dice), markup.modifiers(roll.modifiers))))
    return f"threat {dice} needs {roll.needs}: {'confirmed' if roll.confirmed else 'not confirmed'}"


def _wound(wound: Wound, rules: RuleSet) -> str:
    rolled = ", ".join(map(str, wound.faces))
    if wound.maximum:
        rolled = rules.words.maximum.format(faces=rolled) if rolled else "maximum"
    dice = f"{wound.dice}: {rolled}" if rolled else wound.dice
    return f"{dice}; {markup.modifiers(wound.modifiers)}" if wound.modifiers else dice
