"""Ability scores, and what each class makes of them."""

from typing import Literal, get_args

from bot.notation.dice import Dice
from bot.notation.shipped import Row, shipped_table
from bot.notation.stats import ABILITIES

Class = Literal["Cleric", "Dwarf", "Elf", "Fighter", "Halfling", "Magic-User", "Thief"]
CLASSES: tuple[Class, ...] = get_args(Class)
Scores = dict[str, int]  # The keys are the abilities.
ScoreDice = dict[str, tuple[int, ...]]


def roll_scores(dice: Dice) -> ScoreDice:
    """Rolls 3d6 for each ability, in order."""
    return {ability: dice.pool(3) for ability in ABILITIES}


def totals(rolled: ScoreDice) -> Scores:
    return {ability: sum(faces) for ability, faces in rolled.items()}


def least_scores(calling: Class) -> str:
    """Returns the scores that a class asks for, such as `DEX 9 and CON 9`. Most ask for none."""
    return _row(calling)["least_scores"]


def allowed_classes(scores: Scores) -> list[Class]:
    return [each for each in CLASSES if _reaches(scores, least_scores(each))]


def xp_bonus(calling: Class, scores: Scores) -> int:
    """Returns the percentage that a character's prime requisites add to its XP.

    It is that of the first of the class's steps that the scores reach.
    """
    for step in _row(calling)["xp_bonus"].split("; "):
        least, bonus = step.split(": ")
        if _reaches(scores, least):
            return int(bonus.removesuffix("%"))
    return 0


def first_spell(calling: Class) -> str:
    """Returns the spell that a class starts with, or nothing if it has none at first level."""
    return _row(calling)["first_spell"]


def _row(calling: Class) -> Row:
    rows = shipped_table("bot.engine.rolling_up", "classes.csv")
    return next(row for row in rows if row["class"] == calling)


def _reaches(scores: Scores, least: str) -> bool:
    if not least:
        return True
    needs = (each.split() for each in least.split(" and "))
    return all(scores[ability] >= int(score) for ability, score in needs)
