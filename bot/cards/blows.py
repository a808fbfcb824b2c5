"""The lines of a roll card: one for each pair, with everything needed to check its rolls by eye."""

from collections import Counter
from itertools import groupby

from bot.cards import markup
from bot.cards.markup import bold, dotted, text
from bot.engine.events import Attacked, Shielded
from bot.engine.rolls import Confirmation, Modifiers, Prowess, Wound, total_of
from bot.engine.ruleset import RuleSet
from bot.notation.stats import BLOW, NO_DAMAGE
from bot.notation.text import signed, split_number

# A kind of roller and its modifiers, which a card states once if enough rolls have them.
Shared = set[tuple[str, Modifiers]]
_ENOUGH = 3


def shared_by(blows: list[Attacked], rules: RuleSet) -> Shared:
    if len(blows) < _ENOUGH:
        return set()
    keys = Counter(_key(each, rules) for each in blows)
    return {key for key, count in keys.items() if count >= _ENOUGH and key[1]}


def shared_line(shared: Shared) -> str:
    stated = (
        f"{text(kind)} {signed(total_of(parts))} is {markup.modifiers(parts)}"
        for kind, parts in sorted(shared, key=repr)
    )
    return "Modifiers: " + dotted(*stated)


def pair_line(blows: list[Attacked], rules: RuleSet, shared: Shared) -> str:
    """`blows` are all between the same two combatants. Each roll follows the name of its roller."""
    first, halves = blows[0], [list(run) for _, run in groupby(blows, lambda each: each.attacker)]
    meets = "⚔️" if first.kind == "melee" else "shoots"
    told = [_rolls(each, rules, shared) for each in halves]
    order = -1 if halves[1:] else 1  # In a mutual pair the one who started it rolls first.
    if halves[1:]:
        body = f" {meets} ".join(
            f"{bold(_roller(each[0]))} {rolls}" for each, rolls in zip(halves, told, strict=True)
        )
    elif first.roller == "defender":
        body = f"{text(first.attacker)} {meets} {bold(first.defender)} {told[0]}"
    else:
        body = f"{bold(first.attacker)} {meets} {text(first.defender)} {told[0]}"
    fighters = (first.attacker, first.defender)[::order]
    ratings = first.prowess and ratings_text(
        (fighters[0], fighters[1]), first.prowess[::order], rules
    )
    is_fatal = any(each.health and each.health.word == "slain" for each in blows)
    sign = "💀" if is_fatal else "💥" if any(each.wound for each in blows) else "💨"
    return dotted(f"{sign} {body}", ratings)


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


def _roller(blow: Attacked) -> str:
    return blow.defender if blow.roller == "defender" else blow.attacker


def _key(blow: Attacked, rules: RuleSet) -> tuple[str, Modifiers]:
    return split_number(_roller(blow))[0], rules.shown(blow.modifiers, blow.needed)[0]


def _rolls(blows: list[Attacked], rules: RuleSet, shared: Shared) -> str:
    """Those of one attacker, and then what is left of its victim."""
    left = next((each.health for each in reversed(blows) if each.health), None)
    rolls = "; ".join(_roll(each, len(blows) > 1, rules, shared) for each in blows)
    is_spoiled = any(each.spoils for each in blows)
    return dotted(rolls, left and markup.health(left), is_spoiled and "the spell is spoiled")


def _roll(blow: Attacked, is_one_of_several: bool, rules: RuleSet, shared: Shared) -> str:
    defends = blow.roller == "defender"
    is_named = blow.weapon != BLOW.name and (is_one_of_several or blow.merged or not defends)
    weapon = (
        f"{'v ' * defends}{text(blow.weapon)} " * is_named + "(weak attacks merged) " * blow.merged
    )
    modifiers, against = rules.shown(blow.modifiers, blow.needed)
    if not blow.dice:
        roll = rules.words.sure_hit
    elif shared and _key(blow, rules) in shared:
        total = markup.number(sum(blow.dice) + total_of(modifiers))
        roll = f"{markup.faces(blow.dice)} {signed(total_of(modifiers))} = **{total}** {against}"
    else:
        roll = f"{markup.working(blow.dice, modifiers)} {against}"
    threat = [_confirmation(blow.confirmation)] if blow.confirmation else []
    return ", ".join(
        [weapon + roll.rstrip(), *threat, _natural(blow.dice, rules) + _result(blow, rules)]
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
    rolled = " + ".join(map(str, wound.faces))
    if wound.maximum:
        rolled = rules.words.maximum.format(faces=rolled) if rolled else "maximum"
    dice = f"{wound.dice}: {rolled}" if rolled else wound.dice
    return f"{dice}; {markup.modifiers(wound.modifiers)}" if wound.modifiers else dice
