"""Turning scores and a class into a character who is ready to play."""

from typing import NamedTuple

from bot.engine.encounter.roster import with_hit_points
from bot.engine.rolling_up.classes import Class, Scores, allowed_classes, first_spell, xp_bonus
from bot.engine.rolling_up.kit import Purchase, buy_kit, cost
from bot.engine.ruleset import RuleSet
from bot.errors import AgainstTheRules
from bot.notation.belongings import gear_note
from bot.notation.dice import Dice
from bot.notation.sheet import Sheet
from bot.notation.statline import read_stats
from bot.notation.stats import Stats


class RolledUp(NamedTuple):
    """A new sheet, with the working behind it."""

    sheet: Sheet
    hp_dice: tuple[int, ...]
    gold_dice: tuple[int, ...]
    gold: int
    kit: list[Purchase]

    @property
    def change(self) -> int:
        return self.gold - cost(self.kit)


def roll_up(name: str, calling: Class, scores: Scores, rules: RuleSet, dice: Dice) -> RolledUp:
    """Makes a first-level character: rolls hit points and then gold, and spends the gold."""
    if calling not in allowed_classes(scores):
        raise AgainstTheRules(f"Those scores rule out the {calling} class. Pick another.")
    unequipped, hp_dice = with_hit_points(_stats(calling, scores, []), rules, dice)
    gold_dice = dice.pool(3)
    gold = sum(gold_dice) * 10
    kit = buy_kit(calling, gold)
    arms = [each.name for each in kit if each.kind != "gear"]
    stats = _stats(calling, scores, [f"hp {unequipped.hp}", *arms])
    gear = [each.name for each in kit if each.kind == "gear"]
    if stats.spells:
        gear.append("spell book")  # The rules give it free.
    notes = [gear_note(gear)]
    if change := gold - cost(kit):
        notes.append(f"Starting gold: {change} gp")
    return RolledUp(Sheet(name, stats, tuple(notes)), hp_dice, gold_dice, gold, kit)


def _stats(calling: Class, scores: Scores, more: list[str]) -> Stats:
    """Returns a first-level character's stats, with the phrases in `more` added.

    They are read from a stat line, so that each weapon has the traits of one that is typed.
    """
    parts = [f"{calling} 1", *(f"{ability} {score}" for ability, score in scores.items()), *more]
    if bonus := xp_bonus(calling, scores):
        parts.append(f"XP {bonus:+d}%")
    if spell := first_spell(calling):
        parts.append(f"spells: {spell}")
    return read_stats(", ".join(parts)).stats
