"""Every stated limit. Below one everything works; past it comes a refusal that names it."""

from typing import NamedTuple

from bot.errors import OverLimit


class Limit(NamedTuple):
    most: int
    what: str

    def check(self, amount: int, advice: str = "") -> None:
        if amount > self.most:
            raise OverLimit(f"The limit is {self.most:,} {self.what}. {advice}".strip())


COMBATANTS = Limit(200, "combatants in a fight")
SIDES = Limit(8, "sides in a fight")
FRONT = Limit(10, "places at a front")
ATTACKS = Limit(20, "attacks per combatant")
CONDITIONS = Limit(20, "conditions on a combatant")
SPELLS = Limit(100, "spells on a stat line")
ATTACK_ROLLS = Limit(1_000, "attack rolls caused by one command")
NAME = Limit(40, "characters in a name")
TITLE = Limit(100, "characters in a title, a spell or an item")
STUNT = Limit(200, "characters in a stunt, or in what follows from it")
STAT_LINE = Limit(1_000, "characters in a stat line")
BLOCK = Limit(4_000, "characters in a pasted block, or in its notes")
HIT_DICE = Limit(100, "hit dice or levels")
HIT_POINTS = Limit(99_999, "hit points")
XP = Limit(99_999_999, "XP")
GOLD = Limit(99_999_999, "gold pieces")
MEMBERS = Limit(200, "members in a party")
CO_GMS = Limit(5, "co-GMs in a party")
THREADS = Limit(100, "threads in which a party has options of their own")
PETITIONS = Limit(20, "waiting requests of one player, and of all newcomers")
ITEMS = Limit(50, "kinds of item in a pack")
GIFTS = Limit(40, "kinds of item that another player's gifts can bring a pack to")
ITEM_COUNT = Limit(9_999, "of one item, or charges in it")
REST = Limit(100, "days in one rest")
TURNS = Limit(144, "turns at once")
WANDERERS = Limit(100, "wanderers on a list")
EXPRESSION = Limit(200, "characters in a dice expression")
DICE = Limit(1_000, "dice in one roll, explosions included")
STEPS = Limit(10_000, "steps of arithmetic in one roll, repeats included")
DAMAGE_DICE = Limit(100, "damage dice in one attack")
FACES = Limit(10_000, "faces on a die")
NESTING = Limit(20, "nested brackets")
ODDS_DAMAGE = Limit(500, "for an attack's highest damage roll in /odds")
FILE_BYTES = Limit(2 * 1024 * 1024, "bytes (2 MB) in an imported file")
FILE_LINES = Limit(100_000, "lines in an imported file")
LOG_BYTES = Limit(200 * 1024 * 1024, "bytes (200 MB) in a log, before it is compressed")
SHEETS = Limit(5_000, "saved monsters or characters per user")
ROOMS = Limit(500, "prepared rooms per user")
MACROS = Limit(100, "macros per user")
TABLES = Limit(100, "tables per user")
TABLE_TEXT = Limit(8_000, "characters in a table")
TABLE_ROWS = Limit(300, "rows in a table")
TABLE_ROW = Limit(1_000, "characters in a row of a table")
ROW_DICE = Limit(100, "dice in a row of a table")
TABLE_REPEATS = Limit(10, "rolls on a table at once")
PREVIEWS = Limit(20, "waiting previews per user")
PREVIEW_DAYS = Limit(7, "days for which a preview waits")
CHECK_BONUS = Limit(100, "for a check's bonus or penalty")
