"""The cards for rolling up a character: its scores, and then what it starts with."""

from bot.engine.rolling_up import classes
from bot.engine.rolling_up.character import RolledUp
from bot.engine.rolling_up.classes import Class, ScoreDice, Scores
from bot.engine.rolling_up.kit import cost
from bot.engine.rolls import Modifier
from bot.engine.ruleset import RuleSet
from bot.ui import control_ids as ids
from bot.ui.components import Item, button
from bot.ui.markup import bold, dotted, faces, mention, modifiers, text, working

TITLE = "A new character"


def roll_button(party: int) -> Item:
    return button("Roll one up", ids.RollUp(party))


def score_lines(roller: int, rolled: ScoreDice) -> list[str]:
    lines = [f"{ability} {working(dice, ())}" for ability, dice in rolled.items()]
    return [f"🎲 {mention(roller)} rolls 3d6 in order.", *lines, ""]


def class_lines(scores: Scores, offered: list[Class], wanted: Class | None) -> list[str]:
    """Returns lines that list the classes to choose from, and say why the rest are not offered."""
    if offered == [wanted]:
        return [f"Press **{wanted}** to give a name, and roll hit points and gold."]
    lines = ["**Pick a class**, and then give a name."]
    if wanted:
        lines.insert(0, f"These scores rule out the {wanted} class.")
    for calling in offered:
        bonus = classes.xp_bonus(calling, scores)
        lines.append(dotted(calling, bonus and f"XP {bonus:+d}%".replace("-", "−")))
    ruled_out = (each for each in classes.CLASSES if each not in offered)
    return lines + [f"~~{each}~~ needs {classes.least_scores(each)}" for each in ruled_out]


def character_lines(roller: int, rolled: RolledUp, rules: RuleSet) -> list[str]:
    sheet = rolled.sheet
    bought = ", ".join(f"{each.name} {each.gp} gp" if each.gp else each.name for each in rolled.kit)
    return [
        f"{bold(sheet.name)} is saved for {mention(roller)}.",
        f"Hit points · {_hit_points(rolled, rules)}",
        f"Gold · 3d6: {faces(rolled.gold_dice)} × 10 = **{rolled.gold} gp**",
        "",
        f"Spends {cost(rolled.kit)} gp, and keeps **{rolled.change} gp**:",
        text(bought),
        "",
        text(rules.line(sheet.stats)),
    ]


def _hit_points(rolled: RolledUp, rules: RuleSet) -> str:
    stats = rolled.sheet.stats
    dice = rules.hit_point_dice(stats)
    added = (Modifier(str(stats.calling), dice.pips), Modifier("CON", dice.per_die))
    shown = f"{faces(rolled.hp_dice)} {modifiers(tuple(each for each in added if each.value))}"
    is_raised = sum(rolled.hp_dice) + dice.per_die < 1
    least = ", the least" if is_raised else ""
    return f"{dice.dice}d{dice.faces}: {shown.strip()} = **{stats.hp}**{least}"
