"""Checks and blind rolls: the chance that a sheet gives in every system, and the roll."""

from itertools import islice
from typing import NamedTuple

from bot import limits
from bot.engine import commands
from bot.engine.dungeon.turns import require_along
from bot.engine.events import BlindResult, Checked, RolledBlind
from bot.engine.figures import table
from bot.engine.play import Play
from bot.errors import AgainstTheRules
from bot.notation.checks import LOYALTY, NAMES, PlainChance
from bot.notation.dice import Dice
from bot.notation.formula.terms import Result
from bot.notation.random_tables.rolling import row_for
from bot.notation.random_tables.table import RandomTable
from bot.notation.stats import ABILITIES, AVERAGE_SCORE, Stats
from bot.notation.tidy import class_text

# Whoever tries one of these can't tell a failure from there being nothing to notice.
BLIND = frozenset({"listen", "secret doors", "traps", "find traps", "hide", "move silently"})
_ANYONES = ("listen", "secret doors", "traps")
_THIEF_COLUMNS = {
    "open locks": "open_locks",
    "find traps": "find_remove_treasure_traps",
    "remove traps": "find_remove_treasure_traps",
    "pick pockets": "pick_pockets",
    "climb": "climb_sheer_surfaces",
    "hide": "hide_in_shadows",
    "move silently": "move_silently",
}
_USUAL_LOYALTY = 7


class Chance(NamedTuple):
    """The chance of passing a check. The dice succeed at or under the target."""

    target: int
    faces: int
    source: str = ""  # What on the sheet gives it.
    pool: int = 1
    has_naturals: bool = False  # A 1 always succeeds, and the top face always fails.

    def with_bonus(self, bonus: int) -> "Chance":
        target = self.target + bonus
        if self.has_naturals:
            target = min(max(target, 1), self.faces - 1)
        return self._replace(target=target)

    @property
    def die(self) -> str:
        return f"d{self.faces}" if self.pool == 1 else f"{self.pool}d{self.faces}"

    @property
    def words(self) -> str:
        """The chance as the books give it, such as `2 in 6` or `15%`."""
        if self.pool == 1 and not self.has_naturals:
            target = max(self.target, 0)
            return f"{target}%" if self.faces == 100 else f"{target} in {self.faces}"
        faces = range(1, self.faces + 1)
        totals = [0]
        for _ in range(self.pool):
            totals = [total + face for total in totals for face in faces]
        share = sum(total <= self.target for total in totals) / len(totals)
        return f"{max(self.target, 0)} or under ({share:.0%})"


def chance_of(what: str | PlainChance, stats: Stats) -> Chance | None:
    """Returns a sheet's chance at a check, or None if it lacks the score or the skill."""
    if isinstance(what, PlainChance):
        return Chance(what.target, what.faces)
    if what in ABILITIES:
        score = getattr(stats, ABILITIES[what])
        return Chance(score, 20, f"{what} {score}", has_naturals=True) if score else None
    if what == LOYALTY:
        return _loyalty(stats)
    if own := next((skill for skill in stats.skills if skill.check == what), None):
        return Chance(own.target, own.faces, "the sheet's own")
    if what == "open doors":
        return _doors(stats.strength)
    chances = [_thiefs(what, stats) if stats.calling == "Thief" else None, _races(what, stats)]
    if known := [chance for chance in chances if chance]:
        return max(known, key=lambda chance: chance.target / chance.faces)
    return Chance(1, 6, "anyone's chance") if what in _ANYONES else None


def chances_of(stats: Stats) -> dict[str, Chance]:
    """Returns a sheet's chance at each check that is worth offering to it."""
    found = {}
    for name in NAMES:
        if name == LOYALTY and not is_follower(stats):
            continue
        if chance := chance_of(name, stats):
            found[name] = chance.with_bonus(0)
    return found


def is_follower(stats: Stats) -> bool:
    return bool(stats.hireling or stats.loyalty or stats.morale)


def why_not(what: str, name: str) -> str:
    """Returns a sentence that says why a sheet gives no chance at a check."""
    if what in ABILITIES:
        return f"{name} has no {what} score. Add one to the stat line, such as {what} 12."
    owners = "thieves and halflings" if what == "hide" else "thieves"
    return f"{name} can't {what}: only {owners} have that skill."


def _loyalty(stats: Stats) -> Chance:
    if stats.loyalty:
        return Chance(stats.loyalty, 6, f"loyalty {stats.loyalty}", pool=2)
    if stats.morale:
        return Chance(stats.morale, 6, f"morale {stats.morale}", pool=2)
    return Chance(_USUAL_LOYALTY, 6, "usual loyalty", pool=2)


def _doors(strength: int | None) -> Chance:
    *rows, last = table("doors.csv")
    score = strength or AVERAGE_SCORE
    row = next((each for each in rows if score <= int(each["up_to_strength"])), last)
    return Chance(int(row["in_six"]), 6, f"STR {strength}" if strength else "average STR")


def _races(what: str, stats: Stats) -> Chance | None:
    race = str(stats.race or stats.calling)
    for row in table("class-chances.csv"):
        if row["check"] == what and race.startswith(row["class"]):
            return Chance(int(row["in_six"]), 6, row["class"])
    return None


def _thiefs(what: str, stats: Stats) -> Chance | None:
    rows = table("thief-skills.csv")
    row, source = rows[min(max(stats.level, 1), len(rows)) - 1], class_text(stats)
    if what == "listen":
        return Chance(int(row["hear_noise"]), 6, source)
    if what in _THIEF_COLUMNS:
        return Chance(int(row[_THIEF_COLUMNS[what]]), 100, source)
    return None


def check(play: Play, command: commands.Check) -> None:
    what, bonus = command.what, command.bonus
    require_along(play.fight, command.who)
    if not command.who:
        play.emit(roll_check(what, "", Stats(), bonus, play.dice))
    for checker in play.fight.by_ids(command.who):
        event = roll_check(what, checker.name, checker.stats, bonus, play.dice)
        event.blind = what in BLIND and play.fight.has_a_gm
        event.secret = checker.player is None and not isinstance(what, PlainChance)
        play.emit(event)


def roll_check(what: str | PlainChance, name: str, stats: Stats, bonus: int, dice: Dice) -> Checked:
    """Rolls an open check, which needs no fight."""
    limits.CHECK_BONUS.check(abs(bonus))
    if not (chance := chance_of(what, stats)):
        raise AgainstTheRules(why_not(str(what), name))
    chance = chance.with_bonus(bonus)
    faces = dice.pool(chance.pool, chance.faces)
    success = sum(faces) <= chance.target
    return Checked(
        name,
        str(what),
        chance.die,
        faces,
        chance.target,
        success,
        chance.words,
        chance.source,
        bonus,
    )


def roll_blind(play: Play, command: commands.RollBlind) -> None:
    name = next((each.name for each in play.fight.by_ids(command.who)), "")
    results = iter(command.expression.roll(play.dice))
    for roll in command.expression.rolls:
        kept = tuple(
            _as_stored(each, command.table, play.dice) for each in islice(results, roll.repeats)
        )
        play.emit(RolledBlind(name, roll.formula, roll.comment, kept))


def _as_stored(result: Result, table: RandomTable | None, dice: Dice) -> BlindResult:
    row = row_for(table, result, dice) if table else None
    return BlindResult(result.written, result.total, result.success, row)
