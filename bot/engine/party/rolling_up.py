"""Rolling up a first-level character by the classic rules: its scores, its class and its kit."""

from typing import Literal, NamedTuple, cast, get_args

from msgspec.structs import replace

from bot.engine.encounter.roster import with_hit_points
from bot.engine.options import SharedOptions
from bot.engine.ruleset import RuleSet
from bot.errors import AgainstTheRules
from bot.notation.belongings import gear_note
from bot.notation.dice import Dice
from bot.notation.items import KINDS, Kind
from bot.notation.sheet import Sheet
from bot.notation.shipped import Row, shipped_table
from bot.notation.stats import ABILITIES, Armor, ArmorKind, Stats, Weapon

Class = Literal["Cleric", "Dwarf", "Elf", "Fighter", "Halfling", "Magic-User", "Thief"]
CLASSES: tuple[Class, ...] = get_args(Class)
Scores = dict[str, int]  # The keys are the abilities.
ScoreDice = dict[str, tuple[int, ...]]
_KEPT = 3  # So many dice make a score.


def roll_scores(dice: Dice, options: SharedOptions) -> ScoreDice:
    """Rolls the table's dice for each ability, in order."""
    count = _KEPT + 1 if options.scores == "4d6" else _KEPT
    return {ability: dice.pool(count) for ability in ABILITIES}


def dropped(faces: tuple[int, ...]) -> int | None:
    """Returns the place of the die that a score leaves out, which is the lowest of four."""
    return faces.index(min(faces)) if len(faces) > _KEPT else None


def totals(rolled: ScoreDice) -> Scores:
    return {ability: sum(sorted(faces)[-_KEPT:]) for ability, faces in rolled.items()}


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
    rows = shipped_table("bot.engine.party", "classes.csv")
    return next(row for row in rows if row["class"] == calling)


def _reaches(scores: Scores, least: str) -> bool:
    if not least:
        return True
    needs = (each.split() for each in least.split(" and "))
    return all(scores[ability] >= int(score) for ability, score in needs)


class Purchase(NamedTuple):
    name: str
    kind: Kind
    gp: int


def buy_kit(calling: Class, gold: int) -> list[Purchase]:
    kit: list[Purchase] = []
    met: set[str] = set()
    for row in shipped_table("bot.engine.party", "kits.csv"):
        is_for_class = row["classes"] == "all" or calling in row["classes"].split()
        if row["need"] in met or not is_for_class or gold < int(row["from_gp"]):
            continue
        wanted = [_priced(key) for key in row["items"].split(" + ")]
        if cost(kit) + cost(wanted) <= gold:
            kit += wanted
            met.add(row["need"])
    return kit


def cost(kit: list[Purchase]) -> int:
    return sum(each.gp for each in kit)


def _priced(key: str) -> Purchase:
    kind = KINDS[key]
    assert kind.gp is not None
    return Purchase(kind.sold_as or key, kind, kind.gp)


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
    unequipped, hp_dice = with_hit_points(_stats(calling, scores), rules, dice)
    gold_dice = dice.pool(3)
    gold = sum(gold_dice) * 10
    kit = buy_kit(calling, gold)
    stats = _equipped(unequipped, [purchase.kind for purchase in kit])
    gear = [each.name for each in kit if each.kind.category not in ("weapon", "armor", "shield")]
    if stats.spells:
        gear.append("spell book")  # The rules give it free.
    notes = [gear_note(gear)]
    if change := gold - cost(kit):
        notes.append(f"Starting gold: {change} gp")
    return RolledUp(Sheet(name, stats, tuple(notes)), hp_dice, gold_dice, gold, kit)


def _stats(calling: Class, scores: Scores) -> Stats:
    spell = first_spell(calling)
    stats = Stats(calling, 1, xp_bonus=xp_bonus(calling, scores), spells=(spell,) if spell else ())
    return replace(stats, **{ABILITIES[ability]: score for ability, score in scores.items()})


def _equipped(stats: Stats, kit: list[Kind]) -> Stats:
    for kind in kit:
        if kind.category == "weapon":
            weapon = Weapon(kind.key, traits=tuple(sorted(kind.traits)), kind=kind.key)
            stats = replace(stats, routines=(*stats.routines, (weapon,)))
        elif kind.category == "armor":
            worn = cast(ArmorKind, kind.traits[0])
            stats = replace(stats, armor=Armor(worn, make="" if worn == kind.key else kind.key))
        elif kind.category == "shield":
            stats = replace(stats, shield=0)
    return stats
